import type { Transcript } from "../../core/transcript/transcript.js";
import type { Rules } from "../explain/findings.js";
import { type Differences, MAX_EXTRA_LINES, mistakesIn } from "../explain/mistakes.js";
import { type Cited, cite } from "../explain/source.js";
import { fillHoles } from "../holes/holes.js";
import { align, type Row } from "./align.js";
import { doubtsAbout, hopeFor } from "./doubts.js";
import { acceptingFlags, type Flags, matches } from "./flags.js";
import { actualText, expectedLines, joinLines, numberedLines, renumbered } from "./lines.js";
import { type Outcome, textOf, viewOf } from "./outcome.js";

/** The judgement on an Outcome, as plain data. */
export interface Verdict extends Differences {
  /** "unsure": no mistake was found, but an autograder may find one. `doubts` say why. */
  readonly kind: "match" | "differs" | "unsure";
  /** Whether the command line exits with 0, as it does unless the run differs. */
  readonly passed: boolean;
  /** The outcome's failure, or a wrong ending. */
  readonly problem?: string | undefined;
  /** The line of the program that the problem comes from. */
  readonly source?: Cited | undefined;
  /** Why an autograder may fail a run in which no mistake is found, as sentences. */
  readonly doubts: readonly string[];
  /** What else the reader should know, as sentences. It decides nothing. */
  readonly advice: readonly string[];
  /** Of a run that differs, the last lines of stderr. */
  readonly stderr: readonly string[];
  /** Where there is a problem, the last lines of the output. */
  readonly tail: readonly string[];
}

/** Without differences, the text is accepted. */
type Judgement = { differences?: Differences; doubts?: readonly string[] };

const TAIL_LINES = 9;
const TAIL_LENGTH = 20_000;
/** Of a run that was cut short, this much beyond the expected length is looked at: enough to see a loop. */
const OVERRUN = 30_000;
const NEEDS_TERMINAL =
  'this matches on a terminal, but an autograder has none. It may not read what you print to stderr, it has no system("pause") or system("cls"), and isatty() is false there. Ask your course what counts.';

/** `lineOf` gives the file's line for one of the transcript, where that is part of a page. */
export function compare(
  sample: Transcript,
  outcome: Outcome,
  flags: Flags = {},
  lineOf: Rules["lineOf"] = (line) => line,
): Verdict {
  const expected = fillHoles(sample, outcome, flags);
  const { transcript: actual, seen, failure } = outcome;
  const rules = { view: viewOf(outcome), flags, lineOf };
  const ending = wrongEnding(expected.ending, actual.ending);
  const crash = failure ?? (ending ? outcome.uncaught : undefined);
  let problem = crash?.message ?? ending;
  let { differences, doubts = [] } = judge(expected, outcome, rules);
  const { onTerminal } = outcome;
  if ((differences || problem) && onTerminal && isAccepted(sample, onTerminal, flags)) {
    const verdict = compare(sample, { ...onTerminal, doubts: [NEEDS_TERMINAL] }, flags, lineOf);
    if (verdict.passed) return verdict;
  }
  const misread =
    !problem && !differences && seen === "turns" && misreadAt(expected, actual, flags);
  if (misread) {
    // Only a screen shows where the inputs fell.
    ({ differences } = judge(
      expected,
      { ...outcome, seen: "screen" },
      { ...rules, view: "screen" },
    ));
    if (!differences) problem = `input ${misread} is read at another place than in the transcript`;
  }
  const passed = !problem && !differences;
  doubts = [...doubts, ...(outcome.differences ?? []), ...(outcome.doubts ?? [])];
  const unsure = doubts.map((doubt) => `${passed ? "Unsure" : "Also"}: ${doubt}`);
  const stderr = passed ? [] : (outcome.stderr ?? []).map((line) => `stderr: ${line}`);
  return {
    kind: !passed ? "differs" : unsure.length > 0 ? "unsure" : "match",
    passed,
    problem,
    source: cite(crash?.source, outcome),
    doubts,
    advice: [...(differences?.notes ?? []), ...(outcome.notes ?? [])],
    stderr: passed ? [] : (outcome.stderr ?? []),
    tail: problem ? tailOf(textOf(outcome)) : [],
    mistakes: differences?.mistakes ?? [],
    rows: differences?.rows ?? [],
    notes: [...stderr, ...(differences?.notes ?? []), ...unsure, ...(outcome.notes ?? [])],
  };
}

/** Whether the text alone passes. That costs far less than a verdict. */
export function isAccepted(sample: Transcript, outcome: Outcome, flags: Flags): boolean {
  const view = viewOf(outcome);
  const wanted = joinLines(expectedLines(fillHoles(sample, outcome, flags), view), view);
  return matches(wanted, actualText(textOf(outcome), view), flags);
}

/** Both sides, line by line, whether or not they differ. */
export function sideBySide(expected: Transcript, outcome: Outcome): Row[] {
  const view = viewOf(outcome);
  const lines = expectedLines(fillHoles(expected, outcome, {}), view);
  const got = actualText(textOf(outcome), view);
  return align(lines, numberedLines(got, lines.length + MAX_EXTRA_LINES), view);
}

function judge(transcript: Transcript, outcome: Outcome, rules: Rules): Judgement {
  const { view, flags, lineOf } = rules;
  const expected = renumbered(expectedLines(transcript, view), lineOf);
  const wanted = joinLines(expected, view);
  const length = outcome.failure ? wanted.length + OVERRUN : undefined;
  const got = actualText(textOf(outcome).slice(0, length), view);
  if (matches(wanted, got, flags)) return { doubts: doubtsAbout(expected, got, rules) };

  const found = mistakesIn(expected, got, rules);
  const accepting = !outcome.failure && acceptingFlags(wanted, got);
  const hints = accepting
    ? [`This check ignores that with ${accepting}; an autograder may not.`]
    : [];
  const notes = [...hopeFor(expected, found.rows, rules), ...hints, ...found.notes];
  return { differences: { ...found, notes } };
}

/** The number of the first input that the program read after other output than it should. */
function misreadAt(expected: Transcript, actual: Transcript, flags: Flags): number | undefined {
  const index = expected.turns.findIndex(({ output, input }, index) => {
    const printed = actual.turns[index]?.output;
    if (input === null) return false;
    if (printed === undefined) return true;
    return !matches(actualText(output, "stdout"), actualText(printed, "stdout"), flags);
  });
  return index < 0 ? undefined : index + 1;
}

function wrongEnding(
  expected: Transcript["ending"],
  actual: Transcript["ending"],
): string | undefined {
  if (actual === expected) return undefined;
  if (actual === "wait") return "the program waits for more input, where the transcript ends";
  if (expected === "wait") return `the program ends (exit code ${actual}), where it should wait`;
  return `exit code ${actual}, where the transcript has ${expected}`;
}

function tailOf(text: string): string[] {
  const end = text.slice(-TAIL_LENGTH).replace(/\r?\n$/, "");
  return end === "" ? [] : end.split(/\r?\n/).slice(-TAIL_LINES);
}
