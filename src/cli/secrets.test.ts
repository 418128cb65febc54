// Nothing leaks, is lost or stays stale, under the defaults.

import { cpSync, renameSync, symlinkSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { courseWith, DOUBLER, DOUBLER_JS, doubling, PAGE } from "./course.fixture.js";

const jekyll = (keys, files) =>
  courseWith({
    "sample-run.yaml": `out: run\nassignments:\n  a: { pages: a.md, ${keys} }\n`,
    "a.md": PAGE,
    ...files,
  });

test("a solution that the site publishes fails every build and check, until it is excluded", async () => {
  const course = jekyll("source: sol/a.mjs, live: false", { "sol/a.mjs": DOUBLER_JS });
  for (const line of ["build", "check"])
    expect(await course.expect(2, line)).toMatch(
      /sol.a\.mjs is a solution, and your site would publish it/,
    );
  expect(course.has("run")).toBe(false);
  course.put("_config.yml", "exclude: [sol]");
  await course.expect(0, "build");
  symlinkSync("sol", course.at("open"), "junction");
  expect(await course.expect(2, "check")).toContain("open is a link to a solution");
});

test("an autograder's zip is neither written nor left among the pages", async () => {
  const course = jekyll("source: _a.sh, run: sh _a.sh, live: false", { "_a.sh": DOUBLER });
  await course.expect(0, "build");
  expect(await course.expect(2, "gradescope -o a.zip")).toContain("would publish it");
  await course.expect(0, "gradescope -o _a.zip");
  renameSync(course.at("_a.zip"), course.at("starter.zip"));
  expect(await course.expect(2, "check")).toContain("starter.zip is an autograder");
});

test("what was written in a former out is removed, but not a generator's copy of it", async () => {
  const course = courseWith({ ...doubling(), "site/run/mine.txt": "mine" });
  await course.expect(0, "build");
  cpSync(course.at("site/run"), course.at("built/run"), { recursive: true });
  course.replace("sample-run.yaml", "site/run", "site/live");
  const fresh = { XDG_CACHE_HOME: course.at("cache") };
  expect((await course.run("check", ".", fresh)).said).toMatch(
    /FAIL site.run: .*out is another folder now/,
  );
  await course.run("build", ".", fresh);
  expect([Object.keys(course.all("site/run")), course.has("built/run/course.js")]).toEqual([
    ["mine.txt"],
    true,
  ]);
});

test("recorded answers have what a command prints on stderr, in its place", async () => {
  const refusing =
    'printf "Number: "; read n; [ $n -lt 0 ] && echo "Not below 0" >&2; echo "Twice is $((2 * n))"';
  const course = jekyll('source: _a.sh, run: sh _a.sh, answers: ["-5"]', { "_a.sh": refusing });
  await course.expect(0, "build");
  const [packed] = Object.values(course.all("run/assignments/a"));
  expect(JSON.parse(gunzipSync(Buffer.from(packed, "latin1"))).texts).toContain(
    "Not below 0\nTwice is -10\n",
  );
});

test("import leaves the files that its command writes", async () => {
  const course = courseWith({
    "a.sh": `${DOUBLER}echo $n > .list; echo $n > list`,
    list: "mine",
    ".list": "mine",
    "a.md": PAGE,
  });
  const before = course.all();
  expect(await course.expect(0, "import a.md -- sh a.sh")).toContain("Found 2 samples");
  expect(course.all()).toEqual(before);
});

test("an annotation names its file from the repository's root", async () => {
  const course = courseWith({ ".git/HEAD": "", "in/1.txt": "Hi\n" });
  expect(await course.expect(1, "check 1.txt --reporter github -- echo Ho", "in")).toContain(
    "file=in/1.txt,",
  );
});

test("a run without input is recorded so that it can be updated, and data is never replaced", async () => {
  const course = courseWith({
    "none.txt": "",
    "scores.txt": "alice 90\n",
    "grid.txt": "[[1, 2], [3, 4]]\n",
  });
  await course.expect(0, "record run.txt --input none.txt -- echo Hi");
  expect(course.read("run.txt")).toBe("Hi\n[[:exit 0]]\n");
  const said = await course.expect(2, "check run.txt scores.txt grid.txt --update -- echo Ho");
  expect(said).toContain("add the last line [[:exit 0]]");
  expect(["run.txt", "scores.txt", "grid.txt"].map(course.read)).toEqual([
    "Ho\n[[:exit 0]]\n",
    "alice 90\n",
    "[[1, 2], [3, 4]]\n",
  ]);
});
