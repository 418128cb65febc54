import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTranscript, parseTranscript, record } from "../../index.js";
import { anyRichTranscript } from "../../samples.fixture.js";
import { argvOf } from "./argv.js";
import { FORMATS } from "./formats.js";
import { parseRecording } from "./recording.js";

test("the command line, holes and hidden input are read, in either order at the top", () => {
  const body = "Dice: [[:any 4]] and [[:any]]\n[[:skip]]\nPassword: [[:hidden s3]]\nIn\n";
  const expected = {
    seed: 5,
    argv: './roll "two words"',
    turns: [
      {
        output: "Dice: 4 and \n...\nPassword: ",
        holes: [
          { kind: "any", at: 6, length: 1 },
          { kind: "any", at: 12, length: 0 },
          { kind: "skip", at: 13, length: 4 },
        ],
        input: "s3",
        hidden: true,
      },
    ],
    output: "\nIn\n",
    ending: 0,
  };
  const top = ["[[:seed 5]]\n", '[[:argv ./roll "two words"]]\n'];
  expect(parseTranscript(top.toReversed().join("") + body)).toEqual(expected);
  expect(formatTranscript(expected)).toBe(top.join("") + body);
});

test.each(["transcript", "cast", "cast3"])("they survive the %s format", (format) => {
  const survives = (transcript) =>
    expect(parseTranscript(FORMATS[format]({ transcript }))).toEqual(transcript);
  fc.assert(fc.property(anyRichTranscript, (transcript) => void survives(transcript)));
});

test.each([
  ["a\n[[:argv ./x]]\n", "line 2: [[:argv ./x]] must hold the command line and stand alone"],
  ['[[:argv ./x "a]]\n', 'line 1: the command line has a " that is not closed'],
  ["[[:argv  ]]\n", "line 1: the command line must start with the program's name"],
  ["a [[:skip]]\n", "line 1: [[:skip]] must stand alone"],
  ["[[:skip]] a\n", "line 1: [[:skip]] must stand alone"],
  ["a\n[[:any 4\n]]\n", "line 2: [[:any must end with ]]"],
])("%j is refused", (text, message) => {
  expect(() => parseTranscript(text)).toThrow(message);
});

test.each([
  ['./caesar 13 "two words"', ["./caesar", "13", "two words"]],
  [`x '' a'b c'"d \\"e" f\\ g $HOME;`, ["x", "", 'ab cd "e', "f g", "$HOME;"]],
  [".\\a.exe C:\\in.txt", [".\\a.exe", "C:\\in.txt"]],
  ["python3 -u tip.py 20 -v", ["tip.py", "20", "-v"]],
  ["java -cp . Tip 20", ["Tip", "20"]],
  ["node tip.js 20", ["tip.js", "20"]],
])("%s is split as a shell would", (line, words) => {
  expect(argvOf(line)).toEqual(words);
});

test("a sleep is a pause in the run and in its cast, and a check does not wait for it", async () => {
  const countdown = async (io) => {
    for (const count of io.argv.slice(1)) {
      io.write(`${count}\n`);
      await io.sleep(3600);
    }
    io.write("Go\n");
  };
  const transcript = await record(countdown, [], { argv: "./count 2 1" });
  const cast = FORMATS.cast({ transcript });
  expect(cast.trim().split("\n").slice(1).map(JSON.parse)).toEqual([
    [0, "o", "$ ./count 2 1\r\n"],
    [0, "o", "2\r\n"],
    [3600, "o", "1\r\n"],
    [7200, "o", "Go\r\n"],
  ]);
  expect(parseTranscript(cast)).toEqual(transcript);
});

test("a cast of no size opens as 80x24, and version 3 gets no null in env", () => {
  const text = '{"version":2,"width":0,"height":0,"env":{"SHELL":null,"TERM":"xterm"}}\n';
  const header = JSON.parse(FORMATS.cast3(parseRecording(text)));
  expect(header).toEqual({ version: 3, term: { cols: 80, rows: 24 }, env: { TERM: "xterm" } });
});
