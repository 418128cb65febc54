import { screenOf, stdoutOf, type Transcript } from "../transcript/transcript.js";
import { align, offsetAfter, type Row } from "./align.js";
import { acceptingFlags, type Flags, matches, squeeze } from "./flags.js";
import { actualLines, expectedLines, joinLines, type View } from "./lines.js";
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

export function compare(transcript: Transcript, outcome: Outcome, flags: Flags = {}): Comparison {
  const { view, failure } = outcome;
  const expected = expectedLines(transcript, view);
  const wanted = joinLines(expected, view);
  const text = failure ? outcome.text.slice(0, wanted.length + OVERRUN) : outcome.text;
  const actual = actualLines(text, view);
  const got = joinLines(actual, view);
  const problem = failure ?? wrongEnding(transcript.ending, outcome.ending);

  let aligned: Row[] | undefined;
  const rows = (): Row[] => {
    aligned ??= align(expected, actual, view);
    return aligned;
  };
  if (matches(wanted, got, flags)) {
    return { passed: !problem, problem, mistakes: [], notes: [], rows };
  }

  let mistakes = mistakesIn(rows(), view, flags);
  if (mistakes.length === 0) {
    // Placing the inputs hid the difference, so the bare lines are set side by side.
    aligned = align(actualLines(wanted, view), actual, view);
    mistakes = mistakesIn(aligned, view, flags);
    if (mistakes.length === 0) mistakes = mistakesIn(aligned, view, {});
  }
  const accepting = acceptingFlags(wanted, got);
  const notes = accepting ? [`With ${accepting}, this output would be accepted.`] : [];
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

/**
 * The part of piped output that a transcript speaks for. A pipe ends its input where a
 * transcript waits, and what the program makes of that is no part of the run.
 */
export function untilWait(transcript: Transcript, output: string): string {
  if (transcript.ending !== "wait") return output;
  const expected = stdoutOf(transcript);
  const spaces = expected.length - expected.trimEnd().length;
  const text = output.replaceAll("\r\n", "\n");
  return text.slice(0, offsetAfter(text, squeeze(expected).length, spaces));
}
