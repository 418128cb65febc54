import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { GREET, greetings, marked } from "./marking.fixture.js";

const saving = (text = "name") =>
  `name = input("Name: ")\nopen("out.txt", "w").write(${text} + "\\n")\nprint("Saved")\n`;
const savings = (keys, sample = "") =>
  marked(["source: _sol/save.py", "samples: ada.txt", "hidden: _sol/zed.txt", ...keys], {
    "_sol/save.py": saving(),
    "ada.txt": `Name: [[Ada]]\nSaved\n${sample}`,
    "_sol/zed.txt": "Name: [[Zed]]\nSaved\n",
  });

test("a file that one sample shows counts in all, and --update keeps it true", async () => {
  const course = savings([], "[[:file out.txt]]\nBob\n");
  expect((await course.run("check")).said).toContain('in out.txt, "Ada" in place of "Bob"');
  await course.run("check --update");
  expect(course.read("ada.txt")).toBe("Name: [[Ada]]\nSaved\n[[:file out.txt]]\nAda\n");
  expect((await course.mark({ "save.py": saving() })).scores).toEqual([1, 1]);
  expect((await course.mark({ "save.py": saving('"Ada"') })).scores).toEqual([1, 0]);
  const { results } = await course.mark({ "save.py": saving().replace("out.txt", "o.txt") });
  expect(results[0].message).toContain("did not write out.txt; it wrote o.txt");
});

test("a link is no file, so it cannot bring a secret into a report", async () => {
  const course = savings(["writes: out.txt"]);
  const link = `import os\ninput("Name: ")\nos.symlink(${JSON.stringify(course.at("_sol/zed.txt"))}, "out.txt")\nprint("Saved")\n`;
  const { results } = await course.mark({ "save.py": link });
  expect(results[0].message).toContain("did not write out.txt");
});

test("no mark is given until the course says whether a written file counts", async () => {
  const wrong = { "save.py": saving('"x"') };
  expect(await savings([]).mark(wrong)).toMatchObject({
    code: 2,
    said: expect.stringContaining("writes out.txt, which no sample shows"),
  });
  expect((await savings(["writes: []"]).mark(wrong)).scores).toEqual([1, 1]);
  expect((await savings(["writes: out.txt"]).mark(wrong)).scores).toEqual([0, 0]);
  expect((await savings(["writes: uot.txt"]).mark(wrong)).said).toContain("writes names uot.txt");
});

test("students see the files of public samples, and of no hidden one", async () => {
  const course = savings(["writes: out.txt", "ignore: prompts", "timeout: 3"]);
  await course.run("build");
  const published = JSON.parse(course.read("site/run/assignments/a.json"));
  expect(published).toMatchObject({ flags: "Z", free: { ignorePrompts: true }, timeout: 3 });
  expect(published.samples.map(({ transcript }) => transcript)).toEqual([
    "Name: [[Ada]]\nSaved\n[[:file out.txt]]\nAda\n",
  ]);
  expect((await course.run("check")).code).toBe(0);
});

test("points, free prompts and a time limit come from the course file", async () => {
  const course = greetings(["points: 2.5", "ignore: [prompts, exit-code]", "timeout: 1"]);
  const other = 'print("Who are you?")\nprint("Hello, " + input() + "!")\nexit(3)\n';
  expect((await course.mark({ "greet.py": other })).scores).toEqual([2.5, 2.5]);
  const slow = await course.mark({ "greet.py": "while True: pass" });
  expect(slow.results[0].message).toContain(" 1 s");
});

test("prompts are free for a run command too", async () => {
  const course = greetings(["run: python3 _sol/greet.py", "ignore: prompts"]);
  const hello = (greeting) => ({ "greet.py": `print("${greeting}, " + input("Who? ") + "!")\n` });
  expect((await course.mark(hello("Hello"))).scores).toEqual([1, 1]);
  expect((await course.mark(hello("Oh Hello"))).scores).toEqual([0, 0]);
});

test("a hidden test keeps its name when another is added", async () => {
  const course = marked(["source: _sol/greet.py", "hidden: _sol/tests"], {
    "_sol/greet.py": GREET,
    "_sol/tests/m.txt": "Name: [[M]]\nHello, M!\n",
  });
  const names = async () =>
    (await course.mark({ "greet.py": GREET })).results.map(({ name }) => name);
  const before = await names();
  course.put("_sol/tests/a.txt", "Name: [[A]]\nHello, A!\n");
  expect((await names()).slice(1)).toEqual(before);
});

const GROUPS = {
  py: [
    (body) =>
      `def twice(n):\n    return ${body}\nif __name__ == "__main__":\n    print(twice(int(input("n: "))))\n`,
    'from calc import twice\nprint("SECRET", twice(int(open("exam.txt").read())))\n',
  ],
  c: [
    (body) =>
      `#include <stdio.h>\nint twice(int n) { return ${body}; }\nint main(void) { int n; printf("n: "); scanf("%d", &n); printf("%d\\n", twice(n)); }\n`,
    '#include <stdio.h>\nint twice(int);\nint main(void) { int n; fscanf(fopen("exam.txt", "r"), "%d", &n); printf("SECRET %d\\n", twice(n)); }\n',
  ],
};

test.skipIf(!tool("cpp")).each(Object.keys(GROUPS))(
  "a hidden group has its own points, data and driver: %s",
  async (ending) => {
    const [calc, driver] = GROUPS[ending];
    const group = `{ samples: _sol/unit.txt, provide: _sol/drive.${ending}, files: _sol/exam.txt, points: 3 }`;
    const course = marked(
      [`source: _sol/calc.${ending}`, "samples: two.txt", `hidden: [${group}]`],
      {
        [`_sol/calc.${ending}`]: calc("2 * n"),
        [`_sol/drive.${ending}`]: driver,
        "_sol/exam.txt": "21\n",
        "_sol/unit.txt": "SECRET 42\n[[:exit 0]]\n",
        "two.txt": "n: [[2]]\n4\n",
      },
    );
    await course.run("build");
    expect(await course.run("check")).toMatchObject({ code: 0 });
    expect(course.read("site/run/assignments/a.json")).not.toMatch(/drive|exam/);
    const mark = (code) => course.mark({ [`calc.${ending}`]: code });
    expect((await mark(calc("n + n"))).scores).toEqual([1, 3]);
    expect((await mark(calc("n * n"))).scores).toEqual([1, 0]);
    const renamed = await mark(calc("2 * n").replaceAll("twice", "dbl"));
    expect(renamed.scores).toEqual([1, 0]);
    expect(JSON.stringify(renamed)).not.toMatch(/SECRET|drive|exam/);
  },
);
