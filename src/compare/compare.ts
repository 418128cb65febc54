import { screenOf, stdoutOf, type Transcript } from "../transcript/transcript.js";
import { align, type Row } from "./align.js";
import { acceptingFlags, type Flags, matches } from "./flags.js";
import { actualText, expectedLines, joinLines, numberedLines, type View } from "./lines.js";
import { type Mistake, mistakesIn } from "./mistakes.js";

/** What a target gave for a transcript's inputs. */
export interface Outcome {
  readonly text: string;
  readonly view: View;
  /** How it ended, where that is known. */
  readonly ending?: Transcript["ending"] | undefined;
  /** What cut it short: a crash, a time-out, endless output. */
  readonly failure?: string | undefined;
}

export interface Comparison {
  readonly passed: boolean;
  /** The outcome's failure, or a wrong ending. */
  readonly problem?: string | undefined;
  readonly mistakes: readonly Mistake[];
  readonly notes: readonly string[];
  /** Both sides, line by line. Worked out on demand, since a pass seldom needs it. */
  rows(): readonly Row[];
}

/** Of a run that was cut short, this much beyond the expected length is looked at. */
const OVERRUN = 2000;
/** Of any other, the verdict takes in all, but the report only so many lines more than expected. */
const MAX_EXTRA_LINES = 20_000;

export function compare(transcript: Transcript, outcome: Outcome, flags: Flags = {}): Comparison {
  const { view, failure } = outcome;
  const expected = expectedLines(transcript, view);
  const wanted = joinLines(expected, view);
  const text = failure ? outcome.text.slice(0, wanted.length + OVERRUN) : outcome.text;
  const got = actualText(text, view);
  const maxLines = expected.length + MAX_EXTRA_LINES;
  const problem = failure ?? wrongEnding(transcript.ending, outcome.ending);

  let aligned: Row[] | undefined;
  const rows = (): Row[] => {
    aligned ??= align(expected, numberedLines(got, maxLines), view);
    return aligned;
  };
  if (matches(wanted, got, flags)) {
    return { passed: !problem, problem, mistakes: [], notes: [], rows };
  }

  let mistakes = mistakesIn(rows(), view, flags);
  if (mistakes.length === 0) {
    // Placing the inputs hid the difference, so the bare lines are set side by side.
    aligned = align(numberedLines(wanted), numberedLines(got, maxLines), view);
    mistakes = mistakesIn(aligned, view, flags);
    if (mistakes.length === 0) mistakes = mistakesIn(aligned, view, {});
  }
  const accepting = acceptingFlags(wanted, got);
  const notes = accepting ? [`With ${accepting}, this output would be accepted.`] : [];
  if (got.split("\n", maxLines + 1).length > maxLines) {
    notes.push(`Only the first ${maxLines} lines of the output are described.`);
  }
  return { passed: false, problem, mistakes, notes, rows };
}

function wrongEnding(expected: Outcome["ending"], actual: Outcome["ending"]): string | undefined {
  if (actual === undefined || actual === expected) return undefined;
  if (actual === "wait") return "the program waits for more input, where the transcript ends";
  if (expected === "wait") return `the program ends (exit code ${actual}), where it should wait`;
  return `exit code ${actual}, where the transcript has ${expected}`;
}

/** Compares a run whose turns are known: its stdout, and then where the inputs fell. */
export function compareRun(
  transcript: Transcript,
  run: Transcript,
  failure: string | undefined,
  flags: Flags,
): Comparison {
  const outcome = { ending: run.ending, failure };
  const printed = compare(transcript, { ...outcome, text: stdoutOf(run), view: "stdout" }, flags);
  if (!printed.passed || Object.values(flags).includes(true)) return printed;
  return compare(transcript, { ...outcome, text: screenOf(run), view: "screen" });
}
