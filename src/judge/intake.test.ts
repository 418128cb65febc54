import fc from "fast-check";
import { expect, test } from "vitest";
import { c } from "../languages/c/language.js";
import { python } from "../languages/python/language.js";
import { chooseMain } from "../languages/start.js";
import { takeIn } from "./intake.js";

const filesOf = (texts) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
const take = (texts, names, more = {}) =>
  takeIn(filesOf(texts), {
    language: python,
    names,
    provided: new Map(),
    data: new Map(),
    ...more,
  });

/** The student's own paths of the program, or why there is none. */
function used(texts, names = ["calc.py"], more = {}) {
  const taken = take(texts, names, more);
  const chosen = taken.error ? taken : chooseMain(taken.project);
  return chosen.error ?? taken.ownPaths(chosen.used).join();
}

test.each([
  [{ "a/b/Calc.py": "", "a/b/test_calc.py": "import calc" }, "a/b/Calc.py"],
  [{ "calc (1).py": "", "notes.py": "" }, "calc (1).py"],
  [{ "calc-2.py": "", "calc_old.py": "" }, "calc-2.py"],
  [{ "calc.py": "1", "calc (1).py": "2", "old/calc.py": "3" }, "calc.py"],
  [{ "mine.py": "import util", "util.py": "", "test_mine.py": "import mine" }, "mine.py,util.py"],
  [
    { "src/calc.py": "from pkg.a import b", "src/pkg/a.py": "", "tests/t.py": "" },
    "src/calc.py,src/pkg/a.py",
  ],
  [{ "calc.py": "", "venv/lib/calc.py": "", "__MACOSX/._calc.py": "" }, "calc.py"],
  [{ "v1/calc.py": "1", "v2/calc.py": "2" }, /each of v1\/calc.py, v2\/calc.py could be/],
  [{ "a.py": "", "b.py": "" }, /each of a.py, b.py could be/],
  [{ "calc.c": "" }, /no source file.*calc\.py/],
])("of %j, the program is %s", (texts, wanted) => {
  expect(used(texts)).toEqual(typeof wanted === "string" ? wanted : expect.stringMatching(wanted));
});

test("a module or a header from a second download is found by its plain name", () => {
  expect(used({ "calc.py": "import util", "util (1).py": "" }, ["calc.py", "util.py"])).toBe(
    "calc.py,util (1).py",
  );
  const { project } = take({ "a.c": "", "a-1.h": "" }, ["a.c", "a.h"], { language: c });
  expect([...project.files.keys()]).toEqual(["a.c", "a.h"]);
});

test("what the course provides wins, also over a package", () => {
  const provided = filesOf({ "cs101.py": "ours" });
  const { project, notes } = take({ "calc.py": "", "cs101/__init__.py": "mine" }, ["calc.py"], {
    provided,
  });
  expect([project.sources, notes]).toEqual([
    ["calc.py", "cs101.py"],
    [expect.stringContaining("cs101/__init__.py")],
  ]);
});

test("a command gets the file under the name that it asks for", () => {
  const { project } = take({ "hw/bank-1.java": "", "hw/data.txt": "" }, ["Bank.java"], {
    needsNames: true,
  });
  expect([...project.files.keys()].sort()).toEqual(["Bank.java", "data.txt"]);
});

test("folders around the code, and clutter, change nothing", () => {
  const folders = fc.array(fc.stringMatching(/^[a-z][a-z ]{0,5}1$/), { maxLength: 3 });
  const clutter = fc.subarray([
    ".git/x.py",
    "__pycache__/calc.pyc",
    "a.out",
    "node_modules/calc.py",
  ]);
  fc.assert(
    fc.property(folders, clutter, (names, more) => {
      const paths = ["calc.py", "data/in.txt", ...more].map((path) => [
        [...names, path].join("/"),
        "",
      ]);
      const { project } = take(Object.fromEntries(paths), ["calc.py"]);
      expect([project.sources, [...project.data.keys()]]).toEqual([["calc.py"], ["data/in.txt"]]);
    }),
    { seed: 1 },
  );
});
