import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTranscript } from "../../core/transcript/recording.js";
import { stdoutOf } from "../../core/transcript/transcript.js";
import { withStartMenu } from "../../game/assignment.js";
import { anyTranscript, sampleScreen, sampleStdout, sampleText } from "../../samples.fixture.js";
import { textOutcome } from "../outcome.js";
import { readPaste } from "../paste/pasted.js";
import { report } from "./report.js";
import { compare } from "./verdict.js";

const compareText = (transcript, text, flags, view = "stdout") =>
  compare(transcript, textOutcome(text, view, transcript.ending), flags);
const comparePasted = (transcript, text, flags) =>
  compare(transcript, readPaste(withStartMenu({ transcript }), { text }, flags), flags);
const run1 = parseTranscript(sampleText("sample-run-1"));
const [stdout, screen] = [sampleStdout("sample-run-1"), sampleScreen("sample-run-1")];
const reportOn = (text, transcript = run1, flags = {}) =>
  report("run", compareText(transcript, text, flags));
const headline = (...args) =>
  reportOn(...args)
    .split("\n")[0]
    .replace("FAIL run: ", "");

test.each([
  ["Player 1,", "Player 1 ,", "line 6: an extra space before the comma"],
  ["Choice --> ", "Choice -->", 'line 18: a space is missing after "-->"'],
  ["Menu Options", "Menu\tOptions", 'line 12: a tab in place of a space after "Menu"'],
  ["Menu Options", "  Menu Options", "line 12: 2 extra spaces at the start of the line"],
  ["3) Quit", "3) Quit ", 'line 16: an extra space at the end of the line, after "Quit"'],
  ["3) Quit\n\n", "3) Quit\n", 'line 17: a blank line is missing after "3) Quit"'],
  ["3) Quit\n\n", "3) Quit\n \n", "line 17: an extra space on a blank line"],
  ["Menu Options\n", "Menu Options\n\n", 'line 13: an extra blank line after "Menu Options"'],
  ["name: \n", "name: ", 'line 7: a blank line is missing after "Player 1, enter your name:"'],
  ["Cao!\n", "Cao!", 'line 38: a line break is missing after "Cao!"'],
  ["Menu Options", "Menu\nOptions", 'line 12: an extra line break after "Menu"'],
  ["Options", "options", 'line 12: "options" in place of "Options" (capitals differ)'],
  [
    "Congratulations",
    "Congradulations",
    'line 38: "Congradulations" in place of "Congratulations"',
  ],
  ["draw!", "draw", 'line 30: "!" is missing after "draw"'],
  ["Menu Options", "Menu\u00a0Options", 'line 12: "<U+00A0>" in place of " "'],
  ["3) Quit\n", "", 'line 16: a line is missing: "3) Quit"'],
  ["3) Quit\n", "3) Quit\ndebug\n", 'line 17: an extra line: "debug"'],
])("%j printed as %j is put in words", (right, wrong, words) => {
  expect(headline(stdout.replace(right, wrong))).toBe(words);
});

test("the report shows the inputs, the white space and the place, and names a flag", () => {
  const transcript = parseTranscript("Hello\nName: [[Ada]]\nHi, Ada!\nBye\n");
  expect(reportOn("Hello\nName: Hi , Ada!\nBye\n", transcript)).toBe(
    [
      "FAIL run: line 3: an extra space before the comma",
      "",
      "              1 │ Hello",
      "              2 │ Name: [[Ada]]",
      "  expected    3 │ Hi,·Ada!",
      "  actual        │ Hi·,·Ada!",
      "                │   ^",
      "              4 │ Bye",
      "",
      "  Only a check with -w would overlook this.",
      "\n",
    ].join("\n"),
  );
});

test("repeats are grouped, and a late difference in wording is on the second line", () => {
  const wrong = stdout
    .replaceAll("move: ", "move: \n")
    .replace("This round is a draw", "Rana wins");
  expect(reportOn(wrong).split("\n").slice(0, 2)).toEqual([
    'FAIL run: line 22: an extra blank line after "Rana Makki, enter your move:" (6 times: also at 24, 28, 30, 34, 36)',
    '  The wording differs too, at line 30: "Rana wins" in place of "This round is a draw"',
  ]);
});

test("what the flags accept is not reported", () => {
  const wrong = stdout
    .replace("EECS", "eecs")
    .replace("Quit\n\n", "Quit \n")
    .replace("draw", "tie");
  const flags = { ignoreCase: true, ignoreBlankLines: true, ignoreTrailingSpace: true };
  expect(headline(wrong, run1, flags)).toBe('line 30: "tie" in place of "draw"');
  expect(headline(wrong.replace("name: \n", "name: "), run1, flags)).toMatch(
    /^line 7: a line break is missing/,
  );
});

test("a differing line is whole, and no control character reaches the terminal", () => {
  const long = "x".repeat(5000);
  const text = reportOn(`${long}\x1b]0;title\x07\r!\n`, parseTranscript(`${long}!\n`));
  expect(text).toContain(`${long}␛]0;title␇␍!`);
  expect(text).not.toMatch(/[\0-\t\v-\x1f]/);
});

test("only the style of line ends is ignored", () => {
  expect(reportOn(stdout.replaceAll("\n", "\r\n"))).toBe("ok   run\n");
  expect(headline("a", parseTranscript("a\n"))).toContain(
    "a line break is missing at the very end",
  );
});

test("two large, wholly different outputs get a short report", () => {
  const lines = (word) =>
    Array.from({ length: 100_000 }, (_, n) => `${word} ${n * word.length}\n`).join("");
  const text = reportOn(lines("right"), parseTranscript(lines("left")));
  expect(text).toMatch(/^FAIL run: line 1: "right" in place of "left"/);
  expect(text.split("\n").length).toBeLessThan(100);
});

test("every failure names a mistake, and a transcript's own output passes", () => {
  const edits = [fc.nat(), fc.nat(3), fc.constantFrom("", " ", "\n", "\t", "x", "\n\n", "\r")];
  const anyFlags = fc.record({ ignoreBlankLines: fc.boolean(), ignoreTrailingSpace: fc.boolean() });
  const sources = fc.oneof(anyTranscript, fc.constant(run1));
  const property = fc.property(sources, anyFlags, ...edits, (transcript, flags, at, cut, added) => {
    const right = stdoutOf(transcript);
    const place = at % (right.length + 1);
    const text = right.slice(0, place) + added + right.slice(place + cut);
    const comparison = compareText(transcript, text, flags);
    expect(comparison.passed).toBe(comparison.mistakes.length === 0);
    expect(report("run", comparison)).toMatch(
      comparison.passed ? /^ok/ : /^FAIL run: line \d+: \S/,
    );
    if (!right.includes("\r")) expect(compareText(transcript, right).passed).toBe(true);
  });
  fc.assert(property, { numRuns: 3000 });
});

const LAUNCHER = `${"-".repeat(31)}\nEECS 183 Project 2 Menu Options\n${"-".repeat(31)}\nChoice --> 2\n`;
const pasted = (text, transcript = run1) => report("run", comparePasted(transcript, text, {}));

test.each([
  ["redirected", stdout],
  ["redirected on Windows", `\ufeff${stdout.replaceAll("\n", "\r\n")}`],
  ["a screen", screen],
  ["a screen without trailing spaces or last blank lines", screen.replace(/ +$/gm, "").trimEnd()],
  ["a screen padded to its width", screen.replace(/^.*$/gm, (line) => line.padEnd(80))],
  ["a screen from a web page", screen.replaceAll(" ", "\u00a0")],
  ["a screen with piped input", `ada@laptop:~/p2$ ./rps < in.txt\n${stdout}ada@laptop:~/p2$ `],
])("right output passes as %s", (_, text) => {
  expect(pasted(text)).toMatch(/^ok/);
});

test("what stands around a screen copy is set aside and listed", () => {
  const text = pasted(`${LAUNCHER}${screen}\nrps.exe exited with code 0.\n`);
  expect(text).toMatch(/^ok/);
  expect(text).toMatch(/Unsure: .* set aside: "-+", .*"Choice --> 2"\./);
  expect(text).toContain("If your program printed any of that");
  expect(text).not.toMatch(/PS C:|exited with code/);
});

test.each([
  ["", "the output is empty"],
  [" \n\n", "the output is empty"],
  ["$ ./rps\n$ ", "line 1"],
  [`debug\n${stdout}`, 'line 1: an extra line: "debug"'],
  [stdout.replace("183   ", "183"), "line 2: 3 spaces are missing at the end of the line"],
  [screen.replace("--> 1", "-->1"), 'line 18: a space is missing after "-->"'],
  [
    screen.replace("name: Rana Makki", "name: Bob"),
    'you typed "Bob", where this run types "Rana Makki"',
  ],
  [LAUNCHER + screen.slice(1), 'line 1: "-" appears 39 times here, but should appear 40 times'],
  [`${screen.trimEnd()}\n$ `, "a blank line is missing"],
  [
    screen.slice(0, screen.indexOf("Congratulations")),
    'line 38: the output ends early, before "Congratulations',
  ],
  [screen + screen.replace("Congrat", "Congrad"), "line 56: 33 extra lines"],
  [stdout.slice(0, -1), "line 55: a blank line is missing at the very end"],
])("wrong output fails: %#", (text, words) => {
  expect(pasted(text).split("\n")[0]).toMatch(/^FAIL/);
  expect(pasted(text).split("\n")[0]).toContain(words);
});

test("a run without prompts is read as a screen or as stdout, whichever it is", () => {
  const sum = parseTranscript("[[1]]\n[[2]]\n3\n");
  expect(
    [pasted("3\n", sum), pasted("$ ./sum\n1\n2\n3\n$ ", sum)].map((text) => text.slice(0, 2)),
  ).toEqual(["ok", "ok"]);
  expect(pasted("4\n", sum)).toMatch(/^FAIL run: line 3: "4" in place of "3"/);
});

test("only a real copy of a screen gets a screen's leniency, and a crash on it fails", () => {
  const total = parseTranscript("Total: 3\n");
  expect(pasted("Total: 3  \n", total)).toMatch(/^FAIL.*2 extra spaces/);
  expect(pasted("$ ./total\nTotal: 3  \n$ ", total)).toMatch(/^ok/);
  expect(pasted(`$ ./rps < in\n${stdout}DEBUG\n$ `)).toMatch(/Unsure: .*"DEBUG"/);
  expect(pasted(`${screen}Segmentation fault (core dumped)\n$ `)).toMatch(
    /^FAIL run: the program crashed/,
  );
});

test("millions of extra lines get the verdict, and a report on their start", () => {
  const flood = stdout + "\n".repeat(4e6);
  expect(reportOn(flood)).toMatch(
    /extra blank lines[\s\S]*with -B[\s\S]*Only the first 20\d{3} lines/,
  );
  expect(reportOn(`${flood}x\n`, run1, { ignoreBlankLines: true })).toMatch(/^FAIL/);
});

test("on a screen, a tab after wide characters reaches the same stop", () => {
  expect(compareText(parseTranscript("名前\tx\n"), "名前    x\n", {}, "screen").passed).toBe(true);
});

test("a copy that is cut short has one mistake", () => {
  const cut = screen.split("\n").slice(0, 24).join("\n");
  expect(comparePasted(run1, cut, {}).mistakes).toHaveLength(1);
});

test("lines count from the file's line on which the transcript starts", () => {
  const transcript = parseTranscript("[[:seed 1]]\nName: [[Ada]]\nHi\n");
  const outcome = textOutcome("Name: Ho\n", "stdout", 0);
  const text = report(
    "page.md",
    compare(transcript, outcome, {}, (line) => line + 39),
  );
  expect(text).toMatch(/^FAIL page.md: line 42: [\s\S]* 41 │ Name[\s\S]* 42 │ Hi/);
});

test("a reworded prompt in stdout is one mistake", () => {
  const transcript = parseTranscript("Again?\t[[y]]\nOK\nName: [[Ada]]\nHello there\n");
  const words = (text) => compareText(transcript, text).mistakes.map(({ words }) => words);
  expect(words("Again!\tOK\nName: Hello there\n")).toEqual(['"!" in place of "?"']);
  expect(words("Again?\tOK\nWho? Hello there\n")).toEqual(['"Who?" in place of "Name:"']);
});

test("printed brackets that were read as input get their escape", () => {
  const text = reportOn(
    "Size: [[1, 0], [0, 1]]\n",
    parseTranscript("Size: [[2]]\n[[1, 0], [0, 1]]\n"),
  );
  expect(text).toMatch(/At line 2, \[\[ was read as typed input.*\[\[:u\+005B\]\]\[/);
});

test("-w leaves the spaces in a message", () => {
  const wrong = stdout.replace("Player 1, enter", "Player 1,\nenter");
  expect(headline(wrong, run1, { ignoreAllSpace: true })).toBe(
    'line 6: an extra line break after "1,"',
  );
});

test("extra text without a last line break lacks no blank line", () => {
  const { mistakes } = compareText(parseTranscript("a\n[[x]]\n"), "a\nfoo\nbar");
  expect(mistakes.map(({ words }) => words)).toEqual([
    '2 extra lines (blank ones aside), from "foo"',
  ]);
});

test.each([
  ["3.00", "3.0"],
  ["3.0", "3"],
  ["1,250.5", "1,250.25"],
])("the number %s printed as %s is cited whole", (right, wrong) => {
  expect(headline(`Sum: ${wrong} kg\n`, parseTranscript(`Sum: ${right} kg\n`))).toBe(
    `line 1: "${wrong}" in place of "${right}"`,
  );
});
