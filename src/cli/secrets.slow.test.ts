import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { FACTORIAL, factorials, marked } from "../course/marking/marking.fixture.js";

test("a file that only hidden samples open is in neither the program nor the folder", async () => {
  const course = marked(
    [
      "source: _s/a.py",
      "files: _s/data",
      "provide: lib.py",
      "samples: 1.txt",
      "hidden: _s/h.txt",
      "live: program",
    ],
    {
      "_s/a.py": 'print(len(open(input("File: ")).read().split()))',
      "lib.py": "",
      "_s/data/small.txt": "a b",
      "_s/data/exam.txt": "THE EXAM is",
      "1.txt": "File: [[small.txt]]\n2\n",
      "_s/h.txt": "File: [[exam.txt]]\n3\n",
    },
  );
  expect(await course.expect(0, "build")).toMatch(/anyone can read, and lib\.py, small\.txt$/m);
  const own = course.all("site/run/assignments");
  const packed = Object.keys(unzipSync(Buffer.from(own["a/program.pyz"], "latin1")));
  expect([...Object.entries(own).flat(), ...packed].join()).not.toMatch(/exam\.txt|THE EXAM/);
  expect(await course.expect(0, "check")).toContain("2 passed");

  course.replace("sample-run.yaml", "live: program", "live: false\n    self-check: false");
  expect(await course.expect(0, "build")).toContain("replays only");
  expect(Object.keys(course.all("site/run/assignments"))).toEqual(["a.json"]);
});

test("an update takes a run that would differ from Linux from gcc, and without gcc refuses it", async () => {
  const course = factorials();
  course.put("_sol/main.c", FACTORIAL);
  course.put("_sol/fifteen.txt", "[[15]]\n");
  const { code, said } = await course.run("check --update", ".", { PATH: "" });
  expect([code, said, course.read("_sol/fifteen.txt")]).toEqual([
    1,
    expect.stringContaining("otherwise on Linux"),
    "[[15]]\n",
  ]);
  for (const old of ["[[15]]\n", "n: [[15]]\n2004310016\n"]) {
    course.put("_sol/fifteen.txt", old);
    await course.expect(0, "check --update");
    expect(course.read("_sol/fifteen.txt")).toBe("n: [[15]]\n1307674368000\n");
  }
  expect(await course.expect(0, "check")).toContain("run with the real tools");
}, 120_000);
