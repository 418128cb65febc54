import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { FACTORIAL, factorials, GREET, greetings, marked } from "./marking.fixture.js";

describe.runIf(tool("cpp") && process.platform === "linux")("with gcc", () => {
  test("a long has 64 bits, and the report names the student's own path", async () => {
    const { results, code } = await factorials().mark({
      "hw/Main (1).c": FACTORIAL,
      "hw/t.c": "(",
    });
    expect([code, results]).toMatchObject([
      0,
      [1, 2].map(() => ({ status: "passed", score: 1, max_score: 1, files: ["hw/Main (1).c"] })),
    ]);
  });

  test("a mistake names its line, and a hidden test shows nothing", async () => {
    const { results, said } = await factorials().mark({
      "main.c": FACTORIAL.replace("%ld", "=%ld"),
    });
    expect(results).toMatchObject([
      { score: 0, source: "main.c:6", line: 2 },
      { score: 0, line: null },
    ]);
    expect(said).not.toContain("1307674368000");
  });
});

describe.runIf(tool("python"))("with python3", () => {
  test("a zip is opened, and a test file does no harm", async () => {
    const zip = zipSync({
      a1: { "greet.py": strToU8(GREET), "test_greet.py": strToU8("import greet") },
    });
    expect((await greetings().mark({ "a.zip": zip }, { path: "/a.zip" })).scores).toEqual([1, 1]);
  });

  test("an exception is named, with its line", async () => {
    const { results, code } = await greetings().mark({
      "greet.py": 'name = input("Name: ")\nint(name)\n',
    });
    expect([code, results[0].source, results[0].message]).toEqual([
      1,
      "greet.py:2",
      expect.stringMatching(/^ValueError/),
    ]);
    expect(results[1].message).not.toContain("Zebedee");
  });

  test("two candidates get no mark, and are both named", async () => {
    const { results, code } = await greetings().mark({ "one.py": GREET, "two.py": "print()" });
    expect([code, results[0]]).toMatchObject([
      2,
      { score: null, message: expect.stringMatching(/one\.py, two\.py/) },
    ]);
  });

  test.each([
    ["a test that the solution fails", "Name: [[Zed]]\nHi, Zed!\n", "the solution itself fails"],
    ["a sample that was never updated", "[[Zed]]\n", "has only typed lines"],
  ])("%s is the course's fault", async (_, text, words) => {
    const { code, results, said } = await greetings([], { "_sol/zed.txt": text }).mark({
      "greet.py": GREET,
    });
    expect([code, results, said]).toEqual([2, [], expect.stringContaining(words)]);
  });
});

test("a missing tool is the course's fault", async () => {
  const course = marked(["source: _a.x", "run: no-such-tool _a.x", "samples: 1.txt"], {
    "_a.x": "",
    "1.txt": "Hi\n",
  });
  expect(await course.mark({ "_a.x": "" })).toMatchObject({
    code: 2,
    said: expect.stringMatching(/no-such-tool is not installed/),
    results: [],
  });
});
