// A course whose staff have second thoughts.

import { renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { courseWith, DOUBLER, DOUBLER_JS, doubling, fenced, PAGE } from "./course.fixture.js";

const published = (course, name = "twice") =>
  JSON.parse(course.read(`site/run/assignments/${name}.json`));
const allOf = (course) => Object.values(course.all("site")).join();

/** Its build fails for a source with "oops". */
const NATIVE = {
  "sample-run.yaml": `out: site/run
assignments:
  twice:
    pages: docs/a.md
    source: sol/twice.sh
    build: sh make.sh
    run: sh made.sh
    hidden: hidden.txt
    answers: ["7"]
`,
  "make.sh": "if grep oops sol/twice.sh; then exit 1; fi\ncp sol/twice.sh made.sh\n",
  "docs/a.md": PAGE,
  "sol/twice.sh": DOUBLER,
  "hidden.txt": "Number: [[3131]]\nTwice is 6262\n",
};

test("a command's answers are recorded once, and neither it nor a hidden sample is published", async () => {
  const course = courseWith(NATIVE);
  expect(await course.expect(0, "build", "docs")).toMatch(/^twice +2 +recorded answers only/m);
  expect(allOf(course) + course.read("sample-run.lock")).not.toMatch(/secret_name|3131/);
  const before = course.all();
  await course.expect(0, "build");
  expect(course.all()).toEqual(before);

  expect(course.has("made.sh")).toBe(false);
  // A fresh clone has no out.
  course.remove("site");
  expect(await course.expect(0, "check")).toContain("3 passed");
  course.replace("sol/twice.sh", "=2", "=3");
  expect(await course.expect(1, "check")).toContain("3 failed");
});

test("a command that writes a file never writes it in the course's folder", async () => {
  const writer = `${DOUBLER}echo "$n" > grades.csv\n`;
  const course = courseWith({ ...NATIVE, "sol/twice.sh": writer, "grades.csv": "mine" });
  for (const line of ["build", "check"]) await course.expect(0, line);
  expect(course.read("grades.csv")).toBe("mine");
});

test("a submission is not graded by a command that names the solution by its full path", async () => {
  const course = courseWith({ ...NATIVE, "ada/twice.sh": "echo wrong\n" });
  course.replace("sample-run.yaml", "sh made.sh", `sh "${course.at("made.sh")}"`);
  await course.expect(0, "build");
  expect(await course.expect(2, "check --submission ada")).toContain("write it as ./made.sh");
});

test("a renamed assignment keeps its samples through a build that fails", async () => {
  const course = courseWith(NATIVE);
  await course.expect(0, "build");
  course.replace("sample-run.yaml", "twice:", "double:");
  course.put("sol/twice.sh", "oops\n");
  await course.expect(2, "build");
  course.put("sol/twice.sh", DOUBLER.replace("=2", "=3"));
  expect(await course.expect(1, "check")).toContain("FAIL docs/a.md:3");
});

test("the autograder's zip stays out of out, and is not written while the solution fails a test", async () => {
  const course = courseWith({ ...NATIVE, "hidden.txt": "Number: [[1]]\nTwice is 3\n" });
  await course.expect(0, "build");
  symlinkSync(course.at("site/run"), course.at("link"), "junction");
  expect(await course.expect(2, "gradescope -o link/a.zip")).toContain("would publish it");
  const said = await course.expect(2, "gradescope -o _a.zip");
  expect(said).toContain("the solution itself fails Hidden test hidden (hidden.txt)");
  expect(course.has("_a.zip")).toBe(false);
});

test("a solution that does not build leaves the lock and out as they were", async () => {
  const course = courseWith(NATIVE);
  await course.expect(0, "build");
  const before = [course.all("site"), course.read("sample-run.lock"), PAGE];
  course.put("sol/twice.sh", "oops, an error\n");
  for (const line of ["build", "check", "check --update"])
    expect(await course.expect(2, line)).toContain("twice: its build, sh, failed: oops, an error");
  expect([course.all("site"), course.read("sample-run.lock"), course.read("docs/a.md")]).toEqual(
    before,
  );
});

test("a renamed page or assignment keeps its samples, and a removed one leaves out", async () => {
  const course = courseWith(doubling());
  await course.expect(0, "build");
  renameSync(course.at("docs/a.md"), course.at("docs/b.md"));
  course.replace("sample-run.yaml", "twice:", "double:");
  course.replace("sol/twice.mjs", "Number", "Amount");
  expect(await course.expect(1, "build")).toContain("FAIL docs/b.md:3");
  expect(course.read("sample-run.lock")).not.toMatch(/twice|a\.md/);
  expect(Object.keys(course.all("site/run/assignments")).sort()).toEqual([
    "double.json",
    "double/program.mjs",
  ]);
});

const TWO = {
  "sample-run.yaml": `out: site/run
assignments:
  twice: { pages: a.md, source: twice.mjs, live: program }
  thrice: { pages: a.md, source: thrice.mjs, live: program }
`,
  "twice.mjs": DOUBLER_JS,
  "thrice.mjs": DOUBLER_JS.replace("Twice", "Thrice")
    .replace("= 2", "= 3")
    .replaceAll("secretName", "factor"),
  "a.md": `${fenced("Number: 4\nTwice is 8", "Number: 4\nThrice is 12")}
<sample-run><pre>Number: [[5]]
Thrice is 15
</pre></sample-run>
`,
};

test("two assignments share a page, with an element in it", async () => {
  const course = courseWith(TWO);
  expect(await course.expect(0, "build")).not.toContain("no sample");
  expect(published(course, "thrice").samples).toHaveLength(2);
  course.replace("twice.mjs", "Twice is", "One line more.\\nDouble:");
  course.replace("thrice.mjs", "Thrice is", "Triple:");
  expect(await course.expect(0, "check --update")).toContain("3 updated");
  expect(course.read("a.md")).toBe(
    TWO["a.md"].replace("Twice is", "One line more.\nDouble:").replaceAll("Thrice is", "Triple:"),
  );
  const before = course.all();
  await course.expect(0, "build");
  expect(course.all()).toEqual(before);
  course.replace("a.md", "Triple: 15", "Triple: 16");
  expect(await course.expect(1, "check")).toMatch(/FAIL a\.md:12.*"15" in place of "16"/);
});

test("--only leaves the others as they are, unless they may no longer be published", async () => {
  const course = courseWith(TWO);
  await course.expect(0, "build");
  const before = course.all("site");
  course.replace("twice.mjs", "const", "let");
  await course.expect(0, "build --only thrice");
  await course.expect(0, "check --only thrice");
  expect(course.all("site")).toEqual(before);
  course.replace("sample-run.yaml", "live: program", "live: false");
  await course.expect(0, "build --only thrice");
  expect(allOf(course)).not.toContain("secretName");
});

test("a transcript stands for the block that shows it, and the two are updated together", async () => {
  const course = courseWith({
    ...doubling("    samples: 1.txt\n    live: false\n"),
    "docs/a.md": fenced("Number: 4\nTwice is 9"),
    "1.txt": "Number: [[4]]\nTwice is [[:any 9]]\n",
  });
  await course.expect(0, "build");
  expect(published(course).samples.map(({ transcript }) => transcript)).toEqual([
    course.read("1.txt"),
  ]);
  course.replace("sol/twice.mjs", "Number:", "A number:");
  await course.expect(0, "check --update");
  expect(course.read("docs/a.md")).toMatch(/^A number: 4$/m);
  expect(course.read("1.txt")).toMatch(/^A number: \[\[4\]\]\nTwice is \[\[:any/);
  expect(await course.expect(0, "check")).toContain("1 passed");
});

test("a built page is never written", async () => {
  const page = "<h1>T</h1>\n<pre>Number: 4\nTwice is 8</pre>\n";
  const course = courseWith({ ...doubling(), "docs/a.html": page });
  course.replace("sample-run.yaml", "pages: docs/*.md", "built: docs/a.html");
  await course.expect(0, "build");
  course.replace("sol/twice.mjs", "Twice", "Double");
  expect(await course.expect(1, "check --update")).toContain("a generator wrote this page");
  expect(course.read("docs/a.html")).toBe(page);
});

test("a file in out that is not ours is never replaced, nor a lost program left in silence", async () => {
  const course = courseWith({ ...doubling(), "site/run/course.js": "mine" });
  expect(await course.expect(2, "build")).toContain("course.js is not listed as ours");
  expect(course.read("site/run/course.js")).toBe("mine");
  course.remove("site/run/course.js");
  await course.expect(0, "build");
  course.remove("site/run/sample-run-built.json");
  course.replace("sample-run.yaml", "live: program", "live: false");
  expect(await course.expect(2, "build")).toMatch(/program\.mjs is not listed as ours/);
});

test("Python: a helper from elsewhere, a module beside it, data, and the line that differs", async () => {
  const course = courseWith({
    "sample-run.yaml": `out: site/run
assignments:
  twice: { pages: a.md, source: sol/*.py, provide: lib/cs101.py, files: data/factor.txt, live: program }
`,
    "lib/cs101.py": 'def ask():\n    return int(input("Number: "))\n',
    "data/factor.txt": "2\n",
    "sol/arithmetic.py": 'def times(n):\n    return n * int(open("factor.txt").read())\n',
    "sol/twice.py":
      'import arithmetic, cs101\nn = cs101.ask()\nprint("Twice is", arithmetic.times(n))\n',
    "a.md": PAGE,
  });
  await course.expect(0, "build");
  expect(course.has("site/run/sample-run-python")).toBe(true);
  expect(course.has("site/run/sample-run-compiler")).toBe(false);
  course.put("1.txt", "Number: [[3]]\nTwice is 6\n");
  await course.expect(0, "check 1.txt --program site/run/assignments/twice/program.pyz");
  course.put("data/factor.txt", "3\n");
  expect((await course.run("check --reporter json")).stdout).toContain('"source": "twice.py:3"');

  course.put("data/factor.txt", "2\n");
  const lock = course.read("sample-run.lock");
  course.replace("sol/arithmetic.py", "(n):", "(n)");
  expect(await course.expect(2, "build")).toContain("arithmetic.py:1: SyntaxError");
  expect(course.read("sample-run.lock")).toBe(lock);

  course.replace("sol/arithmetic.py", "(n)", "(n):");
  course.replace("sample-run.yaml", "live: program", "self-check: paste");
  await course.expect(0, "build");
  expect(Object.keys(course.all("site")).filter((path) => /python|pyz|factor/.test(path))).toEqual(
    [],
  );
});
