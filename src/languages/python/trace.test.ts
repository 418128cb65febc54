// What a traced Python program tells, and what the builder makes of a student's files.

import { expect, test } from "vitest";
import { runThrough } from "../../core/run/run.js";
import { hostOf } from "../../node/host.js";
import build from "./builder.js";
import runtime from "./runtime.js";

const host = { ...hostOf("python"), onProgress() {}, remember: (_job, _inputs, make) => make() };

function built(sources, options = { isTraced: true, isSubmission: true }) {
  const files = new Map(Object.entries(sources).map(([path, text]) => [path, Buffer.from(text)]));
  return build({ files, sources: [Object.keys(sources)[0]], ...options }, host);
}

async function run(sources, inputs = [], options = undefined) {
  const files = new Map([["a.pyz", (await built(sources, options)).bytes]]);
  const program = runtime({ kind: "script", main: "a.pyz", files }, host);
  const seen = { news: [], printed: {}, output: "" };
  let place = "";
  const { failure } = await runThrough(program, {
    inputs,
    onNews(news) {
      seen.news.push(news);
      if ("printing" in news) place = `${news.printing?.file}:${news.printing?.line}`;
    },
    onOutput(text) {
      seen.output += text;
      seen.printed[place] = (seen.printed[place] ?? "") + text;
    },
  });
  return { ...seen, failure, told: (kind) => seen.news.flatMap((news) => news[kind] ?? []) };
}

test("each write has the innermost line of the program's own, and so has an exception", async () => {
  const { printed, told } = await run(
    {
      "main.py":
        'import csv, sys, żółw\nname = input("Name: ")\ncsv.writer(sys.stdout).writerow([1])\nżółw.greet(name)',
      "żółw.py": 'def greet(name):\n    print("Hi", name)\n    int(name)',
    },
    ["Ada"],
  );
  expect(printed).toMatchObject({
    "main.py:2": "Name: ",
    "main.py:3": "1\r\n",
    "żółw.py:2": "Hi Ada\n",
  });
  expect(told("uncaught")).toEqual([
    {
      message: "ValueError: invalid literal for int() with base 10: 'Ada'",
      source: { file: "żółw.py", line: 3 },
    },
  ]);
});

test("what happens in a file that the course gave has the line that called it", async () => {
  const sources = {
    "main.py": 'import lib\nlib.ask("N: ")',
    "lib.py": "def ask(text): int(input(text))",
  };
  const { printed, told } = await run(sources, ["x"], { isTraced: true, provided: ["lib.py"] });
  expect(printed["main.py:2"]).toBe("N: ");
  expect(told("uncaught")[0].source).toEqual({ file: "main.py", line: 2 });
});

const FLOOD = 'print("y" * 999)';

test.each([
  [
    "inside a menu",
    `while input():\n    n = 1\n    while n:\n        # stays\n        ${FLOOD}`,
    3,
  ],
  ["around a finite one", `while True:\n    for _ in range(50):\n        ${FLOOD}`, 1],
  [
    "around a call",
    `def show():\n    ${FLOOD}\nfor _ in range(9999): pass\nwhile True:\n    show()`,
    4,
  ],
  [
    "past the end of input",
    `x = 1\nwhile True:\n    try: input()\n    except EOFError: ${FLOOD}`,
    2,
  ],
])("an endless loop %s is named by its first line", async (_, code, line) => {
  const { failure } = await run({ "main.py": code }, ["go", null]);
  expect(failure).toMatchObject({ kind: "flood", source: { file: "main.py", line } });
});

test("a crash of Python itself has its line", async () => {
  const { failure } = await run({ "main.py": "x = 1\nbytearray(2**30 + 9)" });
  expect(failure).toMatchObject({ kind: "crash", source: { file: "main.py", line: 2 } });
});

test("a syntax error is one refusal, unless its file may never be imported", async () => {
  const helper = "x = 1\nif x\n";
  expect(await built({ "main.py": "import helper", "helper.py": helper })).toEqual({
    error: "helper.py:2: SyntaxError: expected ':'",
    messages: "helper.py:2:5: error: SyntaxError: expected ':'\nif x\n    ^\n",
  });
  const main = 'if input(): import helper\nprint("fine")';
  expect((await run({ "main.py": main, "helper.py": helper }, [""])).output).toBe("fine\n");
  expect((await run({ "main.py": main, "helper.py": helper }, ["y"])).told("uncaught")).toEqual([
    { message: "SyntaxError: expected ':'", source: { file: "helper.py", line: 2 } },
  ]);
});

test("bytecode is made of a .PY with a __future__, and of no file that it does not import", async () => {
  const sources = {
    "TEA.PY": '"""Tea."""\nfrom __future__ import annotations\nprint(__doc__)  # import other',
    "other.py": "not Python",
  };
  expect((await run(sources, [], {})).output).toBe("None\n");
});

test("a program's objects lie where they do whatever Python ran before", async () => {
  const sources = {
    "main.py": "import random\nprint(object(), [object() for _ in range(999)][-1])",
  };
  const { output } = await run(sources);
  await run({ "main.py": "import random\nrandom.left = [1] * 99" });
  expect((await run(sources)).output).toBe(output);
  await run({ "main.py": "import csv" });
  expect((await run(sources)).output).toBe(output);
});
