import { expect, test } from "vitest";
import { parseTranscript } from "../../core/transcript/recording.js";
import { textOutcome } from "../outcome.js";
import { compare } from "./verdict.js";

const judge = (sample, run, flags = {}, more = {}) =>
  compare(
    parseTranscript(sample),
    { transcript: parseTranscript(run), seen: "turns", ...more },
    flags,
  );

test("the same output fails where an input is read at another place", () => {
  const early = judge("A\n[[1]]\nB\n[[2]]\nC\n", "A\n[[1]]\n[[2]]\nB\nC\n");
  expect([early.kind, early.mistakes[0].places[0].line]).toEqual(["differs", 3]);
  expect(judge("A\n[[1]]\nB\n", "[[1]]\nA\nB\n").kind).toBe("differs");
  expect(judge("A\n[[1]]\nB\n", "A\nB\n").kind).toBe("differs");
  // On a screen, a printed line and a typed one look alike.
  expect(judge("[[x]]\n[[1]]\n1\n", "[[x]]\n1\n[[1]]\n").problem).toBe(
    "input 2 is read at another place than in the transcript",
  );
});

test("where the input ends does not count, nor where it is read on pipes", () => {
  expect(judge("A\n[[:eof]]B\n", "A\nB\n").kind).toBe("match");
  expect(judge("A\n[[1]]\nB\n", "[[1]]\nA\nB\n", {}, { seen: "stdout" }).kind).toBe("match");
});

test.each([
  ["A\n", "A\n[[:wait]]\n", "waits for more input"],
  ["A\n[[:wait]]\n", "A\n", "where it should wait"],
  ["A\n", "A\n[[:exit 3]]\n", "exit code 3, where the transcript has 0"],
])("%j does not end as %j does", (sample, run, problem) => {
  expect(judge(sample, run).problem).toContain(problem);
});

test("a failure shows the last nine lines, and stderr", () => {
  const more = { failure: { kind: "crash", message: "crashed" }, stderr: ["oops"] };
  const lines = Array.from({ length: 30_000 }, (_, n) => String(n));
  const { tail, stderr } = judge("A\n", `${lines.join("\n")}\n`, {}, more);
  expect([tail, stderr]).toEqual([lines.slice(-9), ["oops"]]);
  const silent = compare(parseTranscript("A\n"), { ...textOutcome("", "stdout", 1), ...more });
  expect([silent.tail, judge("A\n", "B\n").tail]).toEqual([[], []]);
});

test("a run on a terminal counts only if the piped one fails, and it passes whole", () => {
  const kindOf = (piped, code) =>
    compare(parseTranscript("Bye\n"), {
      ...textOutcome(piped, "stdout", 0),
      onTerminal: textOutcome("Bye\n", "stdout", code),
    });
  expect([kindOf("Bye\n", 0).kind, kindOf("", 0).kind]).toEqual(["match", "unsure"]);
  expect(kindOf("", 1)).toMatchObject({ kind: "differs", problem: undefined });
});

test.each([
  ["numbered", (at) => `row ${at}\n`],
  ["equal", () => "row\n"],
])("a mistake after a skip of 200,000 %s lines is found without aligning them", (_, row) => {
  const skipped = Array.from({ length: 200_000 }, (_, at) => row(at)).join("");
  const sample = parseTranscript("Start\n[[:skip]]\nDone\nTotal: 5\n");
  const outcome = textOutcome(`Start\n${skipped}Done\nTotal: 6\n`, "stdout", 0);
  const { mistakes, rows } = compare(sample, outcome);
  expect(mistakes.map(({ words, places }) => [places[0].line, words])).toEqual([
    [4, '"6" in place of "5"'],
  ]);
  expect(rows.length).toBeLessThan(1000);
});
