import { screenOf, type Transcript } from "../../core/transcript/transcript.js";
import {
  doubtsOn,
  doubtsOnBlankLines,
  ONLY_AS_SCREEN,
  ONLY_ON_TERMINAL,
} from "../decide/doubts.js";
import {
  abridged,
  fillHoles,
  fits,
  fitsHoles,
  hasHoles,
  openEnded,
} from "../decide/holes/holes.js";
import { mediumOf, type Outcome, textOf } from "../outcome.js";
import { align, type Row } from "../text/align.js";
import { type Flags, matches } from "../text/flags.js";
import {
  actualText,
  expectedLines,
  joinLines,
  type Line,
  MAX_EXTRA_LINES,
  numberedLines,
  renumbered,
} from "../text/lines.js";
import { adviceOnRun, adviceOnText, isReadPast, mayBeChance } from "./advice.js";
import type { Rules } from "./findings.js";
import { type Differences, mistakesIn } from "./mistakes.js";
import { type Cited, cite } from "./source.js";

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
  /** Of a run that differs, the last lines of stderr. */
  readonly stderr: readonly string[];
  /** Where there is a problem, the last lines of the output. */
  readonly tail: readonly string[];
}

const NO_DIFFERENCES: Differences = { mistakes: [], rows: [], advice: [] };

/** The end of the output that a report shows: lines, and the characters that they are sought in. */
const [TAIL_LINES, TAIL_LENGTH] = [9, 20_000];
/** Of a run that would not end, this much more than the sample has is looked at: enough to see a loop. */
const OVERRUN = 30_000;

/** `lineOf` gives the file's line for one of the transcript, where that is part of a page. */
export function compare(
  sample: Transcript,
  outcome: Outcome,
  flags: Flags = {},
  lineOf: Rules["lineOf"] = (line) => line,
): Verdict {
  const verdict = verdictOn(sample, outcome, { medium: mediumOf(outcome), flags, lineOf });
  const other = outcome.onTerminal ?? outcome.asScreen;
  if (verdict.passed || !other || !isAccepted(sample, other, flags)) return verdict;
  const second = compare(sample, other, flags, lineOf);
  const doubts = [outcome.onTerminal ? ONLY_ON_TERMINAL : ONLY_AS_SCREEN, ...verdict.doubts];
  if (!second.passed) return verdict;
  return { ...second, kind: "unsure", doubts: [...new Set([...doubts, ...second.doubts])] };
}

function verdictOn(sample: Transcript, outcome: Outcome, rules: Rules): Verdict {
  const { transcript: actual, seen, failure, paste } = outcome;
  const isEndless = failure?.kind === "flood" || failure?.kind === "timeout";
  const output = actual.output.slice(0, isEndless ? screenOf(sample).length + OVERRUN : undefined);
  const start = { ...outcome, transcript: { ...actual, output } };
  // Of a loop whose start has scrolled away, no line can be set beside the sample's.
  let differences =
    isEndless && paste?.isHeadless ? NO_DIFFERENCES : differencesIn(sample, start, rules);

  const ending = wrongEnding(sample.ending, actual.ending);
  const crash = failure ?? (ending ? outcome.uncaught : undefined);
  let problem = crash?.message ?? ending;
  const misread =
    !problem && !differences && seen === "turns" && misreadAt(sample, actual, rules.flags);
  if (misread) {
    // Only a screen shows where the inputs fell.
    differences = differencesIn(
      sample,
      { ...outcome, seen: "screen" },
      { ...rules, medium: "screen" },
    );
    if (!differences) problem = `input ${misread} is read at another place than in the transcript`;
  }
  const { mistakes, rows, advice } = differences ?? NO_DIFFERENCES;
  if (crash && isReadPast(sample, actual) && mayBeChance(sample, mistakes))
    problem =
      "the program goes on after the sample's last input; it may have drawn other random numbers";

  const passed = !problem && !differences;
  const doubts = [
    ...(differences ? [] : doubtsOnBlankLines(sample, start, rules)),
    ...doubtsOn(outcome),
  ];
  const loop = isEndless ? mistakes.find(({ isLoop }) => isLoop) : undefined;
  return {
    kind: !passed ? "differs" : doubts.length > 0 ? "unsure" : "match",
    passed,
    problem,
    source: cite(crash?.source, outcome, isEndless ? "loops" : "failed") ?? loop?.source,
    tail: problem ? tailOf(textOf(outcome)) : [],
    stderr: passed ? [] : (outcome.stderr ?? []),
    mistakes,
    rows,
    doubts,
    advice: [...advice, ...adviceOnRun(sample, outcome, mistakes, rules)],
  };
}

/** A file of inputs ends where a sample waits. What the program made of that does not count. */
function asCompared(sample: Transcript, { paste, seen }: Outcome): Transcript {
  return paste && seen === "stdout" && sample.ending === "wait" ? openEnded(sample) : sample;
}

/** The sample's lines with their holes filled, and the output. */
type Sides = { expected: Line[]; got: string; isAbridged: boolean };

/** Undefined if the output is right. */
function unlike(given: Transcript, outcome: Outcome, flags: Flags): Sides | undefined {
  const [sample, medium] = [asCompared(given, outcome), mediumOf(outcome)];
  if (hasHoles(sample) && fitsHoles(sample, outcome, flags)) return undefined;
  const ifUnlike = (filled: Transcript, got: string, isAbridged: boolean): Sides | undefined => {
    const expected = expectedLines(filled, medium);
    const isSame = matches(joinLines(expected, medium), got, flags);
    return isSame ? undefined : { expected, got, isAbridged };
  };
  // On a screen, the width of a tab is known only once the holes before it are filled.
  const [filled, got] = [fillHoles(sample, outcome, flags), actualText(textOf(outcome), medium)];
  const short = medium === "stdout" && hasHoles(sample) && abridged(filled, got);
  // Only the whole texts can pass.
  return (short && ifUnlike(...short, true)) || ifUnlike(filled, got, false);
}

/** Whether the text alone passes. That costs far less than a verdict. */
export function isAccepted(sample: Transcript, outcome: Outcome, flags: Flags): boolean {
  return !unlike(sample, outcome, flags);
}

/** Both sides, line by line, whether or not they differ. */
export function sideBySide(sample: Transcript, outcome: Outcome): Row[] {
  const medium = mediumOf(outcome);
  const lines = expectedLines(fillHoles(asCompared(sample, outcome), outcome, {}), medium);
  const got = actualText(textOf(outcome), medium);
  return align(lines, numberedLines(got, lines.length + MAX_EXTRA_LINES), medium);
}

function differencesIn(
  sample: Transcript,
  outcome: Outcome,
  rules: Rules,
): Differences | undefined {
  const sides = unlike(sample, outcome, rules.flags);
  if (!sides) return undefined;
  const [expected, got] = [renumbered(sides.expected, rules.lineOf), sides.got];
  const hasOffsets = rules.medium === "stdout" && !sides.isAbridged;
  const traced = outcome.origins?.[0] && hasOffsets ? outcome : undefined;
  const found = mistakesIn(expected, got, rules, traced);
  const advice = outcome.failure ? [] : adviceOnText(expected, got, found.rows, rules);
  return { ...found, advice: [...advice, ...found.advice] };
}

/** The number of the first input that the program read after other output than it should. */
function misreadAt(sample: Transcript, actual: Transcript, flags: Flags): number | undefined {
  const index = sample.turns.findIndex((turn, index) => {
    const printed = actual.turns[index]?.output;
    if (turn.input === null || printed === turn.output) return false;
    return printed === undefined || !fits([[turn], printed], "stdout", flags);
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
