import { expect, test } from "vitest";
import { parseTranscript } from "../core/transcript/recording.js";
import { chooseMain } from "../languages/start.js";
import { takeIn } from "./intake.js";
import { judge } from "./judge.js";
import { programTarget } from "./target.js";

const sample = (text) => ({ file: "s.txt", name: "s", transcript: parseTranscript(text) });
const filesOf = (texts) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, new TextEncoder().encode(text)]));
const resultOf = async (text, program, options) =>
  (await judge(sample(text), programTarget(program, options), {})).result;

test("stderr counts on a terminal, and on pipes only makes a doubt", async () => {
  const program = async (io) => {
    io.write("oops\n", "stderr");
    io.write("Bye\n");
  };
  expect((await resultOf("Bye\n", program, {})).status).toBe("failed");
  expect((await resultOf("Bye\n", program, { piped: true })).verdict.kind).toBe("match");
  expect((await resultOf("oops\nBye\n", program, {})).verdict.kind).toBe("match");
  expect((await resultOf("oops\nBye\n", program, { piped: true })).verdict.kind).toBe("unsure");
});

test("on pipes the input ends after the sample's, and on a terminal the program waits", async () => {
  const program = async (io) => {
    io.write("Bye\n");
    await io.readLine();
  };
  expect((await resultOf("Bye\n", program, { piped: true })).status).toBe("passed");
  expect((await resultOf("Bye\n", program, {})).message).toContain("more input");
});

for (const piped of [false, true]) {
  test(`a mistake is blamed on the line that printed it (piped: ${piped})`, async () => {
    const program = async (io) => {
      const print = (line, text, stream) => {
        io.tell({ printing: { file: "a.py", line } });
        io.write(text, stream);
      };
      if (piped) print(1, "a long line that is no part of stdout\n", "stderr");
      print(2, "Name: ");
      await io.readLine();
      print(3, "Hi\n");
      print(4, "Bey\n");
      print(5, "End\n");
    };
    const result = await resultOf("Name: [[Ada]]\nHi\nBye\nEnd\n", program, { piped });
    expect(result.source).toBe("a.py:4");
  });
}

test("what the build or the run does otherwise than Linux is a doubt, once", async () => {
  const program = async (io) => {
    for (const _ of [1, 2]) io.tell({ difference: "Seen." });
    io.write("Bye\n");
  };
  const { doubts } = await resultOf("Bye\n", program, { differences: ["Built."] });
  expect(doubts).toEqual(["Built.", "Seen."]);
});

test("the course's code alone is no submission", () => {
  const expected = { names: [], provided: filesOf({ "cs101.py": "" }), data: new Map() };
  const { error } = takeIn(filesOf({ "cs101.py": "", "a.txt": "" }), expected);
  expect(error).toContain("no source file");
});

test.each([
  [{ "a.py": "import b", "b.py": "" }, {}, "a.py"],
  [{ "a.py": "", "cs101.py": "" }, { provided: ["cs101.py"] }, "a.py"],
  [{ "a.py": "", "run.py": "from a import *" }, { provided: ["run.py"] }, "run.py"],
  [{ "a.py": "", "tests/t.py": "" }, {}, "a.py"],
  [{ "a.py": "", "main.py": "" }, {}, "main.py"],
  [{ "a.py": "", "main.py": "" }, { preferred: ["a.py"] }, "a.py"],
  [{ "a.py": "", "b.py": "" }, {}, undefined],
])("of the Python files %j, with %j, %s is started", (texts, more, main) => {
  const chosen = chooseMain({ files: filesOf(texts), sources: Object.keys(texts), ...more });
  expect(chosen.main).toBe(main);
});
