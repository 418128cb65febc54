import type { Transcript } from "../transcript/transcript.js";
import { align, type Row } from "./align.js";
import { acceptingFlags, type Flags, matches } from "./flags.js";
import { fillHoles } from "./holes.js";
import { actualText, expectedLines, joinLines, numberedLines } from "./lines.js";
import { type Mistake, mistakesIn } from "./mistakes.js";
import { type Outcome, textOf, viewOf } from "./outcome.js";

/** The judgement on an Outcome, as plain data. */
export interface Verdict {
  readonly passed: boolean;
  /** The outcome's failure, or a wrong ending. */
  readonly problem?: string | undefined;
  /** Where there is a problem, the last lines of the output. */
  readonly tail: readonly string[];
  readonly mistakes: readonly Mistake[];
  /** Both sides, line by line, where there are mistakes to point into them. */
  readonly rows: readonly Row[];
  readonly notes: readonly string[];
}

type Differences = Pick<Verdict, "mistakes" | "rows" | "notes">;

const NONE: Differences = { mistakes: [], rows: [], notes: [] };
const TAIL_LINES = 9;
/** Of a run that was cut short, this much beyond the expected length is looked at. */
const OVERRUN = 2000;
/** Of any other, the verdict takes in all, but the report only so many lines more than expected. */
const MAX_EXTRA_LINES = 20_000;

export interface CompareOptions {
  /** The file's line on which the transcript starts, where it is part of a page. */
  readonly firstLine?: number | undefined;
}

export function compare(
  sample: Transcript,
  outcome: Outcome,
  flags: Flags = {},
  { firstLine = 1 }: CompareOptions = {},
): Verdict {
  const expected = fillHoles(sample, outcome, flags);
  const { transcript: actual, seen, failure } = outcome;
  let problem = failure?.message ?? wrongEnding(expected.ending, actual.ending);
  let found = differences(expected, outcome, flags, firstLine);
  const misread = !problem && !found && seen === "turns" && misreadAt(expected, actual, flags);
  if (misread) {
    // Only a screen shows where the inputs fell.
    found = differences(expected, { ...outcome, seen: "screen" }, flags, firstLine);
    if (!found) problem = `input ${misread} is read at another place than in the transcript`;
  }
  const { mistakes, rows, notes } = found ?? NONE;
  const passed = !problem && !found;
  const stderr = passed ? [] : (outcome.stderr ?? []).map((line) => `stderr: ${line}`);
  return {
    passed,
    problem,
    tail: problem ? tailOf(textOf(outcome)) : [],
    mistakes,
    rows,
    notes: [...stderr, ...notes, ...(outcome.notes ?? [])],
  };
}

/** Both sides, line by line, whether or not they differ. */
export function sideBySide(expected: Transcript, outcome: Outcome): Row[] {
  const view = viewOf(outcome);
  const lines = expectedLines(fillHoles(expected, outcome, {}), view);
  const got = actualText(textOf(outcome), view);
  return align(lines, numberedLines(got, lines.length + MAX_EXTRA_LINES), view);
}

function differences(
  transcript: Transcript,
  outcome: Outcome,
  flags: Flags,
  firstLine: number,
): Differences | undefined {
  const view = viewOf(outcome);
  const expected = expectedLines(transcript, view, firstLine);
  const wanted = joinLines(expected, view);
  const text = textOf(outcome);
  const isCut = outcome.failure && text.length > wanted.length + OVERRUN;
  const got = actualText(isCut ? `${text.slice(0, wanted.length + OVERRUN)}\n` : text, view);
  if (matches(wanted, got, flags)) return undefined;

  const maxLines = expected.length + MAX_EXTRA_LINES;
  const actual = numberedLines(got, maxLines);
  let rows = align(expected, actual, view);
  let mistakes = mistakesIn(rows, view, flags, firstLine);
  if (mistakes.length === 0) {
    // Placing the inputs hid the difference, so the bare lines are set side by side.
    const bare = numberedLines(wanted).map((line) => ({
      ...line,
      number: line.number + firstLine - 1,
    }));
    rows = align(bare, actual, view);
    mistakes = mistakesIn(rows, view, flags, firstLine);
    if (mistakes.length === 0) mistakes = mistakesIn(rows, view, {}, firstLine);
  }
  const accepting = acceptingFlags(wanted, got);
  const notes = accepting ? [`With ${accepting}, this output would be accepted.`] : [];
  if (actual.length > maxLines) {
    notes.push(`Only the first ${maxLines} lines of the output are described.`);
  }
  return { mistakes, rows, notes };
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
  const end = text.slice(-TAIL_LINES * OVERRUN).replace(/\r?\n$/, "");
  return end === "" ? [] : end.split(/\r?\n/).slice(-TAIL_LINES);
}
