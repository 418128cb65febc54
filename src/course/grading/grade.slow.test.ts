import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { GREET, greetings } from "../marking/marking.fixture.js";

const GRADE = "grade _class -o _marks --trust --timeout 1";
const zipOf = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );
const scoresIn = (course) =>
  course
    .read("_marks/marks.csv")
    .split("\r\n")
    .slice(1, -1)
    .map((row) => row.split(",").slice(0, 3).join());

test("every student has a row, and none can stop the run", { timeout: 60_000 }, async () => {
  const course = greetings([], {
    "_class/ada/greet.py": GREET,
    "_class/bomb.zip": zipOf({ "greet.py": Buffer.alloc(40e6, " ") }),
    "_class/broken.zip": "PK",
    "_class/flood.py": "while True: print('x' * 99)",
    "_class/long.zip": zipOf({ [`${"x".repeat(300)}.py`]: GREET }),
    "_class/loop.py": "while True: pass",
    "_class/nested.zip": zipOf({ "inner.zip": zipOf({ "greet.py": GREET }) }),
    "_class/shown.zip": zipOf({ "p/greet.py": 'input("Name: ")\nprint("Hello, Ada!")' }),
    "_class/two/a.py": GREET,
    "_class/two/b.py": GREET,
    "_class/notes.txt": "",
  });
  expect(await course.expect(0, GRADE)).toContain("notes.txt belongs to no student");
  expect(scoresIn(course)).toEqual(
    "ada,,2 bomb,, broken,, flood,,0 long,, loop,,0 nested,, shown,,1 two,,".split(" "),
  );
  expect(course.read("_marks/marks.csv")).toMatch(/^bomb,.*larger than the limit of 32 MB/m);
  expect(course.read("_marks/feedback/shown.txt")).toContain("shown: 1 of 2 points");
  expect(JSON.stringify(course.all("_marks/feedback"))).not.toContain("Zebedee");
  expect(course.read("_marks/index.html")).toContain("Zebedee");
});

test("a second run does only what is new, and replaces only its own files", async () => {
  const course = greetings([], {
    "_class/ada.py": GREET,
    "_class/bo.py": "print()",
    "_class/cy.py": "",
  });
  await course.expect(0, GRADE);
  course.put("_class/bo.py", `${GREET}# again\n`);
  course.remove("_class/cy.py");
  course.put("_marks/mine.txt", "kept");
  expect(await course.expect(0, GRADE)).toContain("The files of 1 had been marked before");
  expect(scoresIn(course)).toEqual(["ada,,2", "bo,,2"]);
  expect([course.has("_marks/feedback/cy.txt"), course.has("_marks/mine.txt")]).toEqual([
    false,
    true,
  ]);

  course.put("_marks/marks.csv", "adjusted by hand");
  expect(await course.expect(2, GRADE)).toContain("marks.csv has been changed");
  expect(course.read("_marks/marks.csv")).toBe("adjusted by hand");
  course.put("_other/index.html", "mine");
  expect(await course.expect(2, GRADE.replace("_marks", "_other"))).toContain(
    "not written by grade",
  );
});

test("nothing is written where the site publishes, or for a solution that fails", async () => {
  const course = greetings([], { "_class/ada.py": GREET });
  expect(await course.expect(2, GRADE.replace("_marks", "site/marks"))).toContain(
    "would publish it",
  );
  course.put("_sol/greet.py", "print(1)");
  expect(await course.expect(2, GRADE)).toContain("the solution itself fails");
  expect([course.has("site/marks"), course.has("_marks")]).toEqual([false, false]);
});
