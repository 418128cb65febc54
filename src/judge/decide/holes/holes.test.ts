import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTranscript, parseTranscript } from "../../../index.js";
import "../../../samples.fixture.js";
import { screenOf, stdoutOf } from "../../../core/transcript/transcript.js";
import { headlineOf } from "../../explain/report.js";
import { compare } from "../../explain/verdict.js";
import { textOutcome } from "../../outcome.js";
import { FLAGS } from "../../text/flags.js";
import { keepHoles } from "./holes.js";

const verdictOn = (expected, text, flags, seen = "stdout") =>
  compare(parseTranscript(expected), textOutcome(text, seen, 0), flags);

/** What a line is to diff under these flags, written apart from the code under test. */
function canonical(text, letters) {
  const has = (letter) => letters.includes(letter);
  const isTrimmed = has("w") || has("b") || has("Z");
  let lines = (isTrimmed ? text.replace(/[^\n]$/, "$&\n") : text).split(/(?<=\n)/);
  if (has("i")) lines = lines.map((line) => line.toLowerCase());
  if (isTrimmed) lines = lines.map((line) => line.replace(/ +\n/, "\n"));
  if (has("b")) lines = lines.map((line) => line.replace(/ +/g, " "));
  if (has("w")) lines = lines.map((line) => line.replaceAll(" ", ""));
  return lines.filter((line) => !has("B") || line !== "\n").join("");
}

/**
 * Whether `source`, in which * is an [[:any]] and ~ a [[:skip]], fits as a regular expression. A space
 * or a line break that the flags may drop is optional there. For -B, the text gets a line "#" after
 * each of its own, which stands for any number of blank lines.
 */
function fitsPlainly(source, actual, letters) {
  const has = (letter) => letters.includes(letter);
  const space = has("b") ? "(?: |(?<= )|(?=\\n))" : has("Z") ? "(?: |(?=\\n))" : " ";
  const lineEnd = has("B") ? "(?:(?<!#)\\n#|(?<=#)(?=\\n))\\n?" : "\\n";
  const SPELLING = {
    " ": has("w") ? "" : space,
    "\n": lineEnd,
    "*": "[^\\n#]*",
    "~": `(?:[^\\n#]*${lineEnd})*`,
  };
  const body = [...source].map((each) => SPELLING[each] ?? `[${each}]`).join("");
  const text = canonical(actual, letters).replaceAll("\n", has("B") ? "\n#\n" : "\n");
  return new RegExp(`^${body}$`, has("i") ? "i" : "").test(text);
}

const SOURCES = {
  "[[:any x]]": "*",
  "\n[[:skip]]\n": "\n~",
  "[[in]]\n": "",
  "[[in]]\n[[:skip]]\n": "~",
};

test.each(["", "i", "w", "b", "Z", "B", "bZ", "wB", "bB", "ZB", "ibB"])(
  "with flags '%s', the verdict is that of a regular expression with the same holes",
  (letters) => {
    const flags = Object.fromEntries(
      Object.entries(FLAGS).map(([name, { letter }]) => [name, letters.includes(letter)]),
    );
    const tokens = fc.array(fc.constantFrom("a", "B", " ", " ", "\n", ...Object.keys(SOURCES)));
    const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 3 });
    const fillings = fc.infiniteStream(
      fc.tuple(text("A", "B", " "), text("a\n", "B\n", " \n", "\n"), fc.nat(14)),
    );
    const verdicts = { true: 0, false: 0 };
    const agrees = (parts, stream) => {
      const pieces = parts.map((part) => {
        const [inLine, lines, luck] = stream.next().value;
        if (luck < 2) return luck === 0 ? inLine + lines : "";
        return (SOURCES[part] ?? part).replace("*", inLine).replace("~", lines);
      });
      const actual = `.${pieces.join("")}\n`;
      const source = `.${parts.map((part) => SOURCES[part] ?? part).join("")}\n`;
      const { passed, mistakes } = verdictOn(`.${parts.join("")}\n`, actual, flags);
      verdicts[passed]++;
      expect(passed).toBe(fitsPlainly(source, actual, letters));
      expect(mistakes.length === 0).toBe(passed);
    };
    fc.assert(fc.property(tokens, fillings, agrees), { numRuns: 400 });
    expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(30);
  },
);

test("patterns that make a regular expression go back without end get a verdict", () => {
  expect(verdictOn(`${"[[:any]]a".repeat(300)}b\n`, `${"a".repeat(5000)}\n`).passed).toBe(false);
  expect(verdictOn(`${"[[:skip]]\na\n".repeat(200)}b\n`, "a\n".repeat(3000)).passed).toBe(false);
});

const DICE =
  "Sides: [[6]]\nYou rolled [[:any 4]] and [[:any 2]].\n[[:skip]]\n\nAgain?\t[[n]]\nBye\n";
const RUN = parseTranscript("Sides: [[6]]\nYou rolled 11 and 5.\nOne\nTwo\n\nAgain?\t[[n]]\nBye\n");

test("holes hold however the run was seen", () => {
  expect(compare(parseTranscript(DICE), { transcript: RUN, seen: "turns" }).passed).toBe(true);
  const screen = screenOf(RUN).replace("\t", "  ");
  for (const seen of ["screen", "copy"])
    expect(verdictOn(DICE, screen, {}, seen).passed).toBe(true);
});

test.each([
  ["rolled 11 and", "ROLLED  11 AND", { ignoreCase: true }],
  ["You rolled 11 and 5", "Yourolled11and5", { ignoreAllSpace: true }],
  ["You rolled 11 and", "You  rolled sand   and", { ignoreSpaceChange: true }],
  ["5.", "5. ", { ignoreTrailingSpace: true }],
  ["Two\n\n", "Two\n", { ignoreBlankLines: true }],
])("%j printed as %j passes only with %j", (right, wrong, flags) => {
  const text = stdoutOf(RUN).replace(right, wrong);
  expect([verdictOn(DICE, text).passed, verdictOn(DICE, text, flags).passed]).toEqual([
    false,
    true,
  ]);
});

test.each([
  ["Bye", "Ciao", 'line 6: "Ciao" in place of "Bye"'],
  ["rolled", "got", 'line 2: "got" in place of "rolled"'],
  ["Sides", "Hello\nSides", 'line 1: an extra line: "Hello"'],
  ["?\t", "? ", 'line 5: a space in place of a tab after "Again?"'],
])("with %j as %j, only that is blamed, at its line in the file", (right, wrong, words) => {
  const verdict = verdictOn(DICE, stdoutOf(RUN).replace(right, wrong));
  expect([headlineOf(verdict), verdict.mistakes.length]).toEqual([words, 1]);
});

test("no hole reaches across an input", () => {
  const run = { transcript: parseTranscript("a\n[[1]]\nb\nc\n"), seen: "turns" };
  expect(compare(parseTranscript("[[:skip]]\n[[1]]\n[[:skip]]\nc\n"), run).passed).toBe(true);
  expect(compare(parseTranscript("[[:skip]]\nb\n[[1]]\nc\n"), run).passed).toBe(false);
});

test("a new run keeps the holes and their examples, also in a reworded line", () => {
  const change = (text) => text.replace("rolled", "got").replace("Bye", "Ciao");
  const { kept, unsure } = keepHoles(
    parseTranscript(DICE),
    parseTranscript(change(formatTranscript(RUN))),
  );
  expect([formatTranscript(kept), unsure]).toEqual([change(DICE), 2]);
  expect(keepHoles(parseTranscript("a [[:any 1]]\nend\n"), parseTranscript("end\n")).unsure).toBe(
    1,
  );
});

test.each([
  ["[[:any 4]]\nTotal\n", "Welcome\n7\nTotal\n", 1],
  ["Start\n[[:skip]]\nEnd\n", "Start\n1\nFinished\nScore\n", 1],
  ["You rolled [[:any 4]] of 6\n", "Now you rolled 2 of 6\n", 0],
  ["Hi\nRoll [[:any 4]]\n[[:skip]]\nEnd\n", "Hello\nRoll 55\n1\nEnd\nBye\n", 0],
])("from %j to %j, the places of %i holes are in doubt", (old, run, count) => {
  expect(keepHoles(parseTranscript(old), parseTranscript(run)).unsure).toBe(count);
});

test("a last skip takes a line that has no break, and no other does", () => {
  expect(verdictOn("Start\n[[:skip]]\n", "Start\nfoo\nbar").passed).toBe(true);
  expect(verdictOn("N: [[1]]\n[[:skip]]\n", "N: ").passed).toBe(true);
  expect(verdictOn("Start\n[[:skip]]\n", "Start").passed).toBe(false);
  expect(verdictOn("Start\n[[:skip]]\nar\n", "Start\nbar\n").passed).toBe(false);
});

const B = { ignoreBlankLines: true };
test.each([
  ["a [[:any]] b [[:any]] b\n", "a x b\n", {}, false],
  ["[[:any]]: end\n", "x: and\n", {}, false],
  ["[[:skip]]\nx [[:any]]\ny [[:any]]\n", "x 0\nx 1\n\n\ny 2\n\n", B, true],
  ["[[:skip]]\nx [[:any]]\n", "x 0\nx 1\n\n\n", B, true],
  ["a  [[:any 1]]  b [[:any 2]] \n", "a 55 b\t66\n", { ignoreSpaceChange: true }, true],
  ["a[[in]]\n[[:skip]]\nb[[in]]\n[[:skip]]\nb\nc\n", "ab\nb\nb\nc\n", {}, true],
])("%j against %j with %j: %s", (expected, text, flags, passed) => {
  expect(verdictOn(expected, text, flags).passed).toBe(passed);
});

test.each([
  ["a 7\nc 9\nd 5\n", 'line 2: a line is missing: "b 1"'],
  ["a 7\nnew\nnewer\nb 8\nc 9\nd 5\n", "line 2: 2 extra lines"],
])("after a lost or an added line, holes are found again: %#", (text, words) => {
  const verdict = verdictOn("a [[:any 1]]\nb [[:any 1]]\nc [[:any 1]]\nd [[:any 1]]\n", text);
  expect([headlineOf(verdict), verdict.mistakes.length]).toEqual([
    expect.stringContaining(words),
    1,
  ]);
});

test("a failing check does not search the text again for each skip", () => {
  const rows = Array.from({ length: 2000 }, (_, n) => n);
  for (const end of ["\n", "[[x]]\n"]) {
    const sample = `${rows.map((n) => `row ${n}: ${end}[[:skip]]\n`).join("")}Bye\n`;
    const text = rows.map((n) => `row ${n}: \nx\n`).join("");
    expect(verdictOn(sample, `${text}Bye\n`).passed).toBe(true);
    expect(verdictOn(sample, `${text}Bye!\n`).mistakes.map(({ words }) => words)).toEqual([
      'an extra "!" after "Bye"',
    ]);
  }
});

test("of endless output, only the start is set against the holes", () => {
  const outcome = {
    ...textOutcome("Invalid choice\n".repeat(1e6), "stdout", 0),
    failure: { kind: "flood", message: "endless output" },
  };
  const { problem, rows } = compare(parseTranscript(DICE), outcome);
  expect(problem).toBe("endless output");
  expect(rows.length).toBeLessThan(3000);
});

test("after a skip that is too long for the aligner, the last line is blamed", () => {
  const text = `Start\n${Array.from({ length: 3000 }, (_, n) => `${n}\n`).join("")}Bye\n`;
  expect(headlineOf(verdictOn("Start\n[[:skip]]\nCiao\n", text))).toBe(
    'line 3: "Bye" in place of "Ciao"',
  );
});
