import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { pathFrom, readGiven } from "./assignment.js";
import { readCourse } from "./file.js";

const root = mkdtempSync(join(tmpdir(), "course file "));
afterAll(() => rmSync(root, { recursive: true }));
const NAMES = `docs/a2.md docs/a10.md docs/[x].md docs/logo.png sol/a.py sol/cs101.py sol/b.cpp sol/B.java sol/data/n.txt
  sol/data/sub/m.txt lib/pkg/__init__.py starter/a.py t/1.txt t/secret-1.txt`;
for (const name of NAMES.split(/\s+/)) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), name);
}

function read(content, options) {
  writeFileSync(join(root, "sample-run.yaml"), content);
  return readCourse(options, join(root, "sample-run.yaml"));
}
const withKeys = (...keys) =>
  `out: site\nassignments:\n  a:\n${keys.map((key) => `    ${key}\n`).join("")}`;
const one = (...keys) => read(withKeys(...keys)).assignments[0];
const inRoot = (paths) => paths.map((path) => pathFrom(root, path));

test.each([
  [["source: sol/b.cpp"], "program", "source"],
  [["source: sol/a.py"], "answers", "source"],
  [["source: sol/B.java", "run: java B"], "answers", "paste"],
  [["source: sol/B.java"], "answers", "paste"],
  [["source: sol/b.cpp", "build: make", "run: ./b"], "answers", "paste"],
  [["source: sol/b.cpp", "live: false", "self-check: false"], false, false],
])("%j is live: %s, with self-check: %s", (keys, live, selfCheck) => {
  expect(one(...keys)).toMatchObject({ live, selfCheck });
});

test("files are named by a path, a pattern, a folder or a list", () => {
  const { pages, samples, hidden, files, provide } = one(
    "source: sol/a.py",
    'pages: [docs/a*.md, "docs/[x].md"]',
    "samples: t",
    "hidden: t/secret-*.txt",
    "files: sol\\data",
    "provide: [sol/cs101.py, lib/**/*.py]",
  );
  expect(inRoot(pages)).toEqual(["docs/a2.md", "docs/a10.md", "docs/[x].md"]);
  expect(inRoot(samples)).toEqual(["t/1.txt"]);
  expect(inRoot(hidden)).toEqual(["t/secret-1.txt"]);
  expect([...readGiven(files).keys()]).toEqual(["n.txt", "sub/", "sub/m.txt"]);
  expect([...readGiven(provide).keys()]).toEqual(["cs101.py", "pkg/__init__.py"]);
});

test("values stay as they are written", () => {
  const { answers, title, run, flags } = one(
    "source: sol/B.java",
    "title: 1.50",
    'answers: [007, 1.50, no, null, ""]',
    'run: java -cp "my classes" B',
    "flags: -w -B",
  );
  expect(answers).toEqual(["007", "1.50", "no", "null", ""]);
  expect(title).toBe("1.50");
  expect(run).toEqual(["java", "-cp", "my classes", "B"]);
  expect(flags).toEqual({ ignoreAllSpace: true, ignoreBlankLines: true });
});

test("a script that run names is the source", () => {
  expect(inRoot(one(`run: "'${process.execPath.replaceAll("\\", "/")}' sol/a.py"`).source)).toEqual(
    ["sol/a.py"],
  );
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["no last line break", (text) => text.trimEnd()],
])("a file with %s reads the same", (_, saved) => {
  const text = withKeys("source: sol/a.py", "title: Café", "flags: wB");
  expect(read(saved(text))).toEqual(read(text));
});

test.each([
  [["source: sol/a.py", "page: docs/a2.md"], "line 5: page: no such key"],
  [["source: sol/a.py", "pages: docs/a3.md"], "line 5: pages: no file is called docs/a3.md"],
  [["source: sol/a.py", "pages:"], "line 5: pages: it has no value"],
  [["source: sol/a.py", "pages: *.md"], "line 5: put a pattern that starts with * in quotes"],
  [["source: sol/a.py", "source: sol/b.cpp"], "line 5: source: sol/b.cpp: Map keys must be unique"],
  [["source: sol/a.py", "live: true"], "line 5: live: use program, answers or false, not true"],
  [["source: sol/a.py", "flags: wx"], "line 5: flags: use diff's letters"],
  [["source: sol/a.py", "title: [a]"], "line 5: title: give one value"],
  [["source: sol/a.py", "answers: [{a: b}]"], "line 5: answers: give a value or a list"],
  [["source: sol/data/n.txt"], "line 4: source: a page cannot run"],
  [["source: sol/B.java", "live: program"], "line 5: live: a page cannot run Java"],
  [["pages: docs/a2.md"], "line 3: a: add source"],
  [["source: sol/B.java", "build: javac B.java"], "line 5: build: add run"],
  [["source: sol/B.java", "run: cd x && java B"], "line 5: run: it is one command"],
  [["source: sol/B.java", "run: java 'B"], "line 5: run: the command line has a '"],
  [["source: sol/B.java", "run: java B", "live: program"], "line 6: live: a page cannot start"],
  [
    ["source: sol/B.java", "run: java B", "self-check: source"],
    "line 6: self-check: a page cannot",
  ],
  [
    ["source: sol/a.py", "files: sol"],
    "line 5: files: it is published, so it must not hold sol/a.py",
  ],
  [
    ["source: sol/a.py", "provide: sol/*.py"],
    "line 5: provide: it is published, so it must not hold sol/a.py",
  ],
  [["source: sol/a.py", "provide: starter"], "line 5: provide: it would replace sol/a.py"],
  [["source: sol/a.py", "provide: starter/a.py"], "line 5: provide: it would replace sol/a.py"],
  [["source: sol/a.py", "provide: sol/a.py"], "line 4: source: all of it is in provide"],
  [
    ["source: sol/a.py", "files: t", "hidden: t/1.txt"],
    "line 5: files: it is published, so it must not hold t/1.txt",
  ],
])("%j is refused with its key and line", (keys, message) => {
  expect(() => one(...keys)).toThrow(`sample-run.yaml: ${message}`);
});

test.each([
  ["", "line 1: out: name the folder"],
  ["- a\n", "line 1: it must hold keys"],
  ["out: site\nassignments:\n  - a\n", "line 2: assignments: write its keys"],
  ["out: site\nassignments: {}\n", "line 2: assignments: it has none"],
  ["out: site\nassignments:\n  ../a: {}\n", "line 3: ../a: name it with letters"],
  ["out: .\nassignments:\n  a: { source: sol/a.py }\n", "line 1: out: it is published"],
])("%j is refused", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("a folder of pages stands for its pages alone", () => {
  const { pages } = one("source: sol/a.py", "pages: docs");
  expect(inRoot(pages).sort()).toEqual(["docs/[x].md", "docs/a10.md", "docs/a2.md"]);
});

test("a link to the solution's folder is not published", () => {
  symlinkSync(join(root, "sol"), join(root, "link"), "junction");
  expect(() => one("source: sol/a.py", "files: link")).toThrow("must not hold sol/a.py");
});

test("--only picks assignments, and minds no file that the others lack", () => {
  const text = `${withKeys("source: sol/a.py")}  b:\n    source: sol/gone.py\n`;
  expect(read(text, { only: ["a"] }).assignments.map(({ name }) => name)).toEqual(["a"]);
  expect(() => read(text, { only: ["c"] })).toThrow("--only c: its assignments are a, b");
  expect(() => read(text)).toThrow("line 6: source: no file is called sol/gone.py");
});
