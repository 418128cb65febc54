import { describe, expect, test } from "vitest";
import { parseText } from "../../../core/transcript/text.js";
import { stdoutOf } from "../../../core/transcript/transcript.js";
import { headlineOf } from "../../explain/report.js";
import { compare } from "../../explain/verdict.js";
import { judgeSeen } from "../../judge.js";

const ran = (text, more) => ({
  transcript: parseText(text),
  seen: "stdout",
  hasTurns: true,
  files: [],
  ...more,
});
const said = (sample, run, flags, more) => {
  const verdict = compare(parseText(sample), ran(run, more), flags);
  return headlineOf(verdict) || verdict.kind;
};
const pasted = (text, paste, flags) =>
  judgeSeen({ file: "", name: "", transcript: parseText(text) }, paste, flags).result.verdict.kind;

describe("free prompts", () => {
  const FREE = { ignorePrompts: true, ignoreTrailingSpace: true };
  const SUM = "Adder\nFirst: [[1]]\nSecond: [[2]]\nSum 3\n";

  test.each([
    ["other words", "Adder\nGive a> [[1]]\nb? [[2]]\nSum 3\n"],
    ["a line of their own", "Adder\nFirst number\n[[1]]\nSecond:\n> [[2]]\nSum 3\n"],
    ["none", "Adder\n[[1]]\n[[2]]\nSum 3\n"],
    ["a blank line above", "Adder\n\nFirst: [[1]]\nSecond: [[2]]\nSum 3\n"],
  ])("may have %s", (_, run) => {
    expect(said(SUM, run, FREE)).toBe("match");
    expect(said(SUM, run, {})).not.toBe("match");
  });

  test.each([
    ["Adder\na: [[1]]\nb: [[2]]\nSum 4\n", 'line 4: "4" in place of "3"'],
    ["Adder\na: [[1]]\nb: [[2]]\nThe Sum 3\n", "line 4: "],
    ["Addr\na: [[1]]\nb: [[2]]\nSum 3\n", 'line 1: "Addr" in place of "Adder"'],
    ["Adder\na: [[1]]\ndebug\nx=1\nb: [[2]]\nSum 3\n", "line 3: "],
  ])("leave the rest as strict: %j", (run, words) => {
    expect(said(SUM, run, FREE)).toContain(words);
  });

  test("a result before a read without a prompt is no prompt", () => {
    const sample = "[[2]]\nSquare 4\n[[3]]\nSquare 9\n";
    expect(said(sample, "[[2]]\nSquare 5\n[[3]]\nSquare 9\n", FREE)).toContain(
      '"5" in place of "4"',
    );
    expect(said("Enter n\n[[2]]\n4\n", "n = [[2]]\n4\n", FREE)).toBe("match");
  });

  test("a mistake after a longer prompt is traced to its own line", () => {
    const run = "Adder\nA much longer prompt: [[1]]\nb: [[2]]\nSum 4\n";
    const at = (text) => stdoutOf(parseText(run)).indexOf(text);
    const origins = ["Adder", "A much", "b: ", "Sum"].map((text, index) => ({
      at: at(text),
      source: { file: "a.c", line: index + 1 },
    }));
    expect(compare(parseText(SUM), ran(run, { origins }), FREE).mistakes[0].source.line).toBe(4);
  });

  test("in a copy of the screen they end at what was typed, and in a file that is unsure", () => {
    expect(pasted(SUM, { text: "Adder\na? 1\nb? 2\nSum 3\n" }, FREE)).toBe("match");
    expect(pasted(SUM, { text: "Adder\na? 1\nb? 2\nSum 4\n" }, FREE)).toBe("differs");
    expect(pasted(SUM, { text: "Adder\na?\n1\nb?\n2\nSum 3\n" }, FREE)).toBe("unsure");
    expect(pasted(SUM, { text: "Adder\na? b? Sum 3\n", isFile: true }, FREE)).toBe("unsure");
    expect(pasted(SUM, { text: "Adder\na? b? Sum 4\n", isFile: true }, FREE)).toBe("differs");
  });
});

test.each([
  ["3.14", "3.145", true],
  ["3.14", "3.1451", false],
  ["0.1", "0.105", true],
  ["2.50", "2.5", true],
  ["0.00", "-0.00", true],
  ["1,234.50", "1234.5", true],
  ["1500", "1.5e3", true],
  ["   2.50", "    2.5", true],
  ["5", "-5", false],
  ["2432902008176640000", "2432902008176640001", false],
  ["1 2", "1", false],
  ["1 apple", "1.0 pear", false],
])("with a tolerance of 0.005, %s and %s: %s", (wanted, got, isEqual) => {
  const [sample, run] = [wanted, got].map((number) => `x: [[1]]\nIt is ${number}.\n`);
  expect(said(sample, run, { tolerance: 0.005 }) === "match").toBe(isEqual);
});

test("a number within the tolerance is not listed beside a real mistake", () => {
  const verdict = compare(parseText("a 1.00\nb 2.00\n"), ran("a 1.001\nb 2.1\n"), {
    tolerance: 0.01,
  });
  expect(verdict.mistakes.map(({ words }) => words)).toEqual(['"2.1" in place of "2.00"']);
});

test("with a free exit code, any ending but a crash will do", () => {
  const FREE = { ignoreExitCode: true };
  expect(said("Bye\n", "Bye\n[[:exit 3]]", FREE)).toBe("match");
  expect(said("Bye\n", "Bye\n[[:exit 139]]", FREE)).toContain("exit code 139");
  expect(said("Bye\n", "Bye\n[[:exit 1]]", FREE, { uncaught: { message: "KeyError" } })).toBe(
    "KeyError",
  );
});

test("-Z frees the spaces after a prompt at which nothing is seen to be typed", () => {
  const Z = { ignoreTrailingSpace: true };
  expect(said("Press Enter [[]]\nGo\n", "Press Enter[[]]\nGo\n", Z)).toBe("match");
  expect(said("Name: [[Al]]\nGo\n", "Name:[[Al]]\nGo\n", Z)).toContain("a space is missing");
});

test("under -B, two lines that run together are not called a missing blank line", () => {
  const words = said("n: [[1]]\n\nDone\n", "n: [[1]]\nDone\n", { ignoreBlankLines: true });
  expect(words).toBe('line 2: a line break is missing after "n:"');
});

describe("a file that a sample shows", () => {
  const SAMPLE = "Name: [[Ada]]\nSaved\n[[:file out.txt]]\nReport\nAda [[:any 7]]\n";
  const leaving = (files) =>
    said(
      SAMPLE,
      "Name: [[Ada]]\nSaved\n",
      {},
      {
        files: Object.entries(files).map(([path, text]) => ({
          path,
          bytes: Buffer.from(text),
          isWritten: true,
        })),
      },
    );

  test("is compared as output is", () => {
    expect(leaving({ "out.txt": "Report\r\nAda 99\r\n" })).toBe("match");
    expect(leaving({ "out.txt": "report\nAda 7\n" })).toBe(
      'line 4: in out.txt, "report" in place of "Report" (capitals differ)',
    );
  });

  test("is named if it is missing, with those that were written", () => {
    expect(leaving({ "Out.txt": "" })).toBe(
      "line 3: the program did not write out.txt; it wrote Out.txt",
    );
    expect(leaving({})).toBe("line 3: the program did not write out.txt; it wrote no file");
  });

  test("makes a paste unsure", () => {
    expect(pasted(SAMPLE, { text: "Name: Ada\nSaved\n" }, {})).toBe("unsure");
  });
});

test.each([
  ["a wrong letter", (lines) => lines.with(7000, "lime 7000"), [7002]],
  ["two far apart", (lines) => lines.with(3, "lime 3").with(9990, "lime 9990"), [5, 9992]],
  ["a missing line", (lines) => lines.toSpliced(5000, 1), [5002]],
  [
    "an extra line, and a slip",
    (lines) => lines.with(9000, "lime 9000").toSpliced(9, 0, "x"),
    [11, 9002],
  ],
])("in a long run, %s is reported at its line", (_, change, numbers) => {
  const lines = Array.from({ length: 10_000 }, (_, index) => `line ${index}`);
  const [sample, run] = [lines, change(lines)].map((each) => `n: [[1]]\n${each.join("\n")}\n`);
  const { mistakes } = compare(parseText(sample), ran(run));
  expect(mistakes.flatMap(({ places }) => places.map(({ line }) => line))).toEqual(numbers);
});
