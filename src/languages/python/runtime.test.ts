// Node 20 has no JSPI, so here each line repeats the run. e2e/jspi.slow.spec.ts has both ways.

import { describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { Run } from "../../core/run/run.js";
import { screenOf } from "../../core/transcript/transcript.js";
import { hostOf } from "../../node/host.js";
import { AS_NATIVE, FILES, inputsOf, native } from "./cases.fixture.js";
import runtime from "./runtime.js";

const files = new Map(Object.entries(FILES).map(([path, text]) => [path, Buffer.from(text)]));
const program = runtime({ kind: "script", main: "main.py", files }, hostOf("python"));

/** Types each line only once the program waits for it. */
async function play(inputs, options = {}) {
  const news = [];
  const run = new Run(program, { ...options, onNews: (item) => news.push(item) });
  await run.settled();
  for (const input of inputs) {
    run.send(input);
    await run.settled();
  }
  const { transcript, failure } = run;
  run.stop();
  return { ...transcript, screen: screenOf(transcript), failure, news };
}

describe.runIf(tool("python"))("does as python3 does", () => {
  test.each([...Object.keys(AS_NATIVE), "leftovers"])("%s", async (name) => {
    const { screen, ending } = await play(inputsOf(name));
    expect({ screen, code: ending }).toEqual(native(tool("python"), name));
  });
});

test("the seed fixes the dice, the clock and the order of a set, whatever ran before", async () => {
  const inputs = ["chance", "", ""];
  const { screen } = await play(inputs, { seed: 7 });
  await play(["traceback", "x"]);
  expect((await play([], { seed: 7, inputs })).screen).toBe(screen);
  const dice = (text) => /0\.\d{9,}/.exec(text)[0];
  expect(dice((await play(inputs, { seed: 8 })).screen)).not.toBe(dice(screen));
  // date -u -d @1700000000
  expect((await play(["date"], { seed: 1_700_000_000 })).output).toBe(
    "2023-11-14 22:13:20 22 UTC\n",
  );
});

test("getpass hides its line, and only that", async () => {
  const { screen } = await play(["password", "secret", "Ada"]);
  expect(screen).toBe("Case: password\nPassword: \nName: Ada\n6 Ada\n");
});

test("a sleep is a pause, and the shell knows clear, cls and pause", async () => {
  const { turns, output } = await play(["screens", ""]);
  expect(turns[1].pauses).toEqual([{ at: 2, seconds: 1.5 }]);
  expect(turns[1].output).toBe(
    `1\n${"\x1b[H\x1b[2J\x1b[3J".repeat(2)}Press any key to continue . . . `,
  );
  expect(output).toBe("sh: 1: dir: not found\n32512\n");
});

test("argparse gets the command line, or only the file's name", async () => {
  const { output } = await play(["arguments"], { argv: 'python3 main.py 3 --word "é b"' });
  expect(output).toBe("['3', '--word', 'é b'] Namespace(n=3, word='é b')\n");
  expect(await play(["arguments"])).toMatchObject({
    ending: 2,
    output: expect.stringMatching(/^usage: main.py /),
  });
});

test("a traceback has only the program's own frames, and is no part of stdout", async () => {
  const { output, ending } = await play(["traceback", "x"]);
  expect(output.match(/File "[^"]*"/g)).toEqual(['File "main.py"', 'File "helper.py"']);
  expect(output).toMatch(/return json.loads.*JSONDecodeError: Expecting value/s);
  expect(ending).toBe(1);
  const quiet = await play(["traceback", null], { piped: true });
  expect(quiet).toMatchObject({ screen: "Case: traceback\n", ending: 1 });
});

test("a file is told of, also if the program forgets to close it", async () => {
  const [file, ...others] = (await play(["unclosed"])).news.at(-1).files;
  expect([file.path, String(Buffer.from(file.bytes)), file.isWritten, others]).toEqual([
    "notes.txt",
    "kept",
    true,
    [],
  ]);
});

test.each([
  ["tkinter", "tkinter cannot be used here: it needs a screen"],
  ["turtle", "turtle cannot be used here: it needs a screen"],
  ["numpy", "numpy cannot be used here: there are only"],
  ["js", "No module named 'js'"],
])("import %s is explained", async (name, words) => {
  expect((await play(["missing", name])).output).toContain(words);
});

test("endless recursion is Python's own error, in a few lines", async () => {
  const { output } = await play(["recursion"]);
  expect(output).toMatch(/repeated \d+ more times\]\nRecursionError/);
  expect(output.length).toBeLessThan(1000);
});

test.each([
  ["flood", "flood", "endless output"],
  ["memory", "crash", "out of memory"],
  ["disk", "crash", "larger than the limit of 32 MB"],
])("%s ends with a message, and the next run is whole", async (name, kind, words) => {
  const { failure } = await play([name]);
  expect([failure.kind, failure.message]).toEqual([kind, expect.stringContaining(words)]);
  expect((await play(["sibling", "Ada"])).output).toBe("Hello, Ada! 1\n");
});
