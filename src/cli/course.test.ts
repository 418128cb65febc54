// A course through a term, with a solution in JavaScript, which starts at once.

import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "./cli.fixture.js";
import { courseWith, doubling, fenced, PAGE } from "./course.fixture.js";

const publishedIn = (course) => JSON.parse(course.read("site/run/assignments/twice.json"));

test("build publishes the samples, touches no page, and has nothing to do a second time", async () => {
  const course = courseWith({ ...doubling(), "site/run/mine.txt": "mine" });
  expect(await course.expect(0, "build")).toMatch(/^twice +2 +the program, whose code/m);
  expect(course.read("docs/a.md")).toBe(PAGE);
  expect(course.read("sample-run.lock")).toContain("Number: [[21]]\n");
  expect(publishedIn(course)).toMatchObject({ title: "Doubling", samples: { length: 2 } });
  const names = Object.keys(course.all("site/run"));
  expect(names).toEqual(expect.arrayContaining(["course.js", "compare.html", "mine.txt"]));
  expect(names.filter((name) => /game|python|compiler|index|wasm/.test(name))).toEqual([]);

  const times = () => course.all(".", (path) => statSync(path).mtimeMs);
  const before = times();
  await course.expect(0, "build", "docs");
  expect(await course.expect(0, "check", "docs")).toBe("ok   a.md:3\nok   a.md:12\n2 passed\n");
  expect(times()).toEqual(before);
});

test("a sample stays one however the program changes, and an update brings all along", async () => {
  const course = courseWith(doubling());
  await course.expect(0, "build");
  course.replace("sol/twice.mjs", "Twice is", "Double:");
  const { code, stdout } = await course.run("check --reporter json");
  expect(code).toBe(1);
  expect(stdout).toMatch(/"line": 5\b[\s\S]*"line": 14\b/);
  expect(await course.expect(1, "build")).toMatch(/^twice +2 \(2 failed\)/m);

  course.put("docs/a.md", `${PAGE}\n1. More:\n\n   \`\`\`\n   [[60]]\n   \`\`\`\n`);
  await course.expect(0, "check --update");
  const more = "\n1. More:\n\n   ```\n   Number: 60\n   Double: 120\n   ```\n";
  expect(course.read("docs/a.md")).toBe(PAGE.replaceAll("Twice is", "Double:") + more);
  expect(await course.expect(0, "check")).toContain("3 passed");
});

test("an out that is behind fails the check, and a solution made private leaves it", async () => {
  const course = courseWith({ ...doubling(), "site/run/assignments/twice/mine.txt": "mine" });
  await course.expect(0, "build");
  course.replace("sol/twice.mjs", "const", "let");
  expect(await course.expect(1, "check")).toMatch(/site.run: it is out of date/);
  course.replace("sample-run.yaml", "live: program", "live: false");
  expect(await course.expect(0, "build")).toContain("replays only");
  expect(Object.values(course.all("site")).join()).not.toContain("secretName");
  expect(course.read("site/run/assignments/twice/mine.txt")).toBe("mine");
});

test("a slip in an edited sample fails until it is mended", async () => {
  const course = courseWith(doubling());
  await course.expect(0, "build");
  course.replace("docs/a.md", "Twice is 42", "Twice is 43");
  expect(await course.expect(1, "build")).toMatch(/a\.md:1[2-4]: since it was edited/);
  expect(publishedIn(course).samples).toHaveLength(1);
  expect(await course.expect(1, "check")).toContain("since it was edited");
});

test("a run that the program follows fails until plain names it, and costs no other", async () => {
  const block = fenced("$ ./twice\nNumber: 1\nTwice is 2\n$ ./twice\nNumber: 3\nTwice is 7");
  const course = courseWith({ ...doubling(), "docs/b.md": block });
  for (const command of ["build", "check"])
    expect(await course.expect(1, command)).toContain("b.md:7: this run is no sample");
  expect(publishedIn(course).samples).toHaveLength(3);
  course.put(
    "sample-run.yaml",
    doubling("    live: program\n    plain: Twice is 7\n")["sample-run.yaml"],
  );
  expect(await course.expect(0, "build")).not.toContain("b.md");
  expect(publishedIn(course).samples).toHaveLength(2);
});

test("a slip in the first prompt fails, even as the assignment is renamed", async () => {
  const course = courseWith(doubling());
  await course.expect(0, "build");
  course.replace("sample-run.yaml", "twice:", "double:");
  course.replace("docs/a.md", "Number: 21", "Nmber: 21");
  expect(await course.expect(1, "build")).toContain("since it was edited");
});

test("a run goes only to the program that it names, and a stale one is reported once", async () => {
  const { "sample-run.yaml": yaml, "sol/twice.mjs": code } = doubling();
  const runs = ["twice.mjs\nNumber: 1\nTwice is 2", "other.mjs\nNumber: 2\nTwice is 4"];
  const course = courseWith({
    "sample-run.yaml": `${yaml}  b:\n    pages: docs/a.md\n    source: sol/other.mjs\n    live: false\n`,
    "docs/a.md": fenced(...runs.map((run) => `$ node ${run}`), "Number: 3\nTwice is 7"),
    "sol/twice.mjs": code,
    "sol/other.mjs": code,
  });
  expect((await course.expect(1, "build")).match(/is no sample/g)).toHaveLength(1);
  expect(publishedIn(course).samples).toHaveLength(1);
});

test("an assignment without samples is an error", async () => {
  const course = courseWith({ ...doubling(), "docs/a.md": fenced("some = code()") });
  expect(await course.expect(2, "check")).toContain("twice: it has no sample");
});

test("a comment in the solution leaves the lock as it is, with or without the cache", async () => {
  const course = courseWith({ ...doubling(), "docs/b.md": fenced("Number (0-9): 4\nTwice is 8") });
  await course.expect(0, "build");
  const lock = course.read("sample-run.lock");
  expect(lock).not.toMatch(/tried|listings|misses|coverage/);
  course.replace("sol/twice.mjs", "export", "// A comment.\nexport");
  const hint = /b\.md:\d is no sample/;
  for (const _ of ["searched", "cached"]) expect(await course.expect(0, "build")).toMatch(hint);
  expect(course.read("sample-run.lock")).toBe(lock);
});

test("with no course file, the message has one to copy", async () => {
  const { code, stderr } = await cli(["build"]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/sample-run\.yaml.*\n\nout: .*\nassignments:\n/);
});

test("a command line with its own files works in a course's folder, even a broken one", async () => {
  const files = { ...doubling(), "sample-run.yaml": "[", "1.txt": "Number: [[1]]\nTwice is 2\n" };
  await courseWith(files).expect(0, "check 1.txt --program sol/twice.mjs");
});
