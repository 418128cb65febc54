import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { marked } from "../marking/marking.fixture.js";

const fare = (test = "age >= 65") =>
  `age = int(input("Age: "))\nprint("Senior" if ${test} else "Child" if age < 12 else "Adult")\n`;
const fares = (keys = []) =>
  marked(["source: _sol/fare.py", "samples: adult.txt", ...keys], {
    "_sol/fare.py": fare(),
    "adult.txt": "Age: [[30]]\nAdult\n",
  });
const LONG = { timeout: 120_000 };

test(
  "saved runs catch what the sample misses, replace no file, and are never published",
  LONG,
  async () => {
    const course = fares(["hidden: _hidden", "counterexamples: true"]);
    course.put("_hidden/suggested-01.txt", "Age: [[40]]\nAdult\n");
    expect((await course.mark({ "fare.py": fare("age > 65") })).code).toBe(0);
    expect(await course.expect(0, "suggest --write")).toContain("at the limit 65");
    expect(course.read("_hidden/suggested-01.txt")).toBe("Age: [[40]]\nAdult\n");
    expect((await course.mark({ "fare.py": fare("age > 65") })).code).toBe(1);
    expect((await course.mark({ "fare.py": fare("age > 64") })).code).toBe(0);

    await course.expect(0, "build");
    const published = JSON.parse(course.read("site/run/assignments/a/beyond.json"));
    const hidden = Object.values(course.all("_hidden"));
    expect([published.length > 0, published.filter((text) => hidden.includes(text))]).toEqual([
      true,
      [],
    ]);
    await course.expect(0, "check");
  },
);

test(
  "given a class, it proposes the fewest runs that catch it, and saves none unasked",
  LONG,
  async () => {
    const course = fares();
    const faults = { ada: "age >= 65", bo: "age > 65", cy: "age >= 66", dee: "age > 20" };
    for (const [name, test] of Object.entries(faults)) course.put(`_class/${name}.py`, fare(test));
    const before = course.all();
    const said = await course.expect(0, "suggest _class --trust");
    expect(said).toMatch(
      /^1\. catches 2 students \(bo, cy\).*\n +Age: \[\[65\]\]\n +Senior\n\nPrograms that pass every test: 3\./,
    );
    expect(course.all()).toEqual(before);
  },
);

test("a counterexample types no line that it does not need", LONG, async () => {
  const again = `while not 0 <= (age := int(input("Age: "))) <= 120:\n    print("No age")\n`;
  const course = fares(["counterexamples: true"]);
  course.put("_sol/fare.py", fare().replace(/.*\n/, again));
  course.put("adult.txt", "Age: [[200]]\nNo age\nAge: [[30]]\nAdult\n");
  await course.expect(0, "build");
  const published = JSON.parse(course.read("site/run/assignments/a/beyond.json"));
  const firstWith = (age) => published.find((text) => text.includes(`[[${age}]]`));
  expect([11, 12, 64, 65].map(firstWith)).toEqual([
    "Age: [[11]]\nChild\n",
    "Age: [[12]]\nAdult\n",
    "Age: [[64]]\nAdult\n",
    "Age: [[65]]\nSenior\n",
  ]);
});

test("what cannot work is refused with its cause", async () => {
  expect(await fares().expect(2, "suggest --write")).toContain(
    "--write needs a folder under hidden",
  );
  expect(await fares(["counterexamples: true", "live: false"]).expect(2, "build")).toContain(
    "live: false",
  );
});

test(
  "recorded answers offer what leads somewhere new, and no secret of the source",
  LONG,
  async () => {
    const course = marked(["source: _sol/door.py", "samples: door.txt"], {
      "_sol/door.py":
        'word = input("Open or shut? ")\nprint({"open": "Come in", "shut": "Bye", "sesame": "Treasure"}.get(word, "What?"))\n',
      "door.txt": "Open or shut? [[open]]\nCome in\n",
    });
    await course.expect(0, "build");
    const tree = String(
      gunzipSync(readFileSync(course.at("site/run/assignments/a/program.answers"))),
    );
    expect(["Bye", "What?", "sesame"].map((text) => tree.includes(text))).toEqual([
      true,
      true,
      false,
    ]);
  },
);
