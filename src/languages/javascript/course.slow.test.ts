import { expect, test } from "vitest";
import { courseWith, PAGE } from "../../cli/course.fixture.js";

const doubler = (word) => `import { createInterface } from "node:readline/promises";
const rl = createInterface({ input: process.stdin, output: process.stdout });
const n: number = Number(await rl.question("Number: "));
console.log("${word} is", 2 * n);
rl.close();`;

test("a course records a TypeScript solution, publishes it on request, and marks with node", async () => {
  const course = courseWith({
    "sample-run.yaml": "out: out\nassignments:\n  a:\n    pages: a.md\n    source: _sol/twice.ts\n",
    "a.md": PAGE,
    "_sol/twice.ts": doubler("Twice"),
    "_right/twice (1).ts": doubler("Twice"),
    "_wrong/twice.ts": doubler("Double"),
  });
  await course.expect(0, "build");
  expect(Object.keys(course.all("out/assignments/a"))).toContain("program.answers");
  await course.expect(0, "check --only a --submission _right --trust");
  expect(await course.expect(1, "check --only a --submission _wrong --trust")).toMatch(
    /twice\.ts:4/,
  );
  course.replace("sample-run.yaml", "    source", "    live: program\n    source");
  await course.expect(0, "build");
  expect(Object.keys(course.all("out/assignments/a"))).toContain("program.mjs");
});
