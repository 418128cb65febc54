// A Decision in words: the mistakes, their lines of source, and advice.

import { visible } from "../../core/text/visible.js";
import { catLineOf, type Transcript } from "../../core/transcript/transcript.js";
import {
  asCompared,
  type Decision,
  type DifferingTexts,
  decide,
  differingTexts,
  isEndless,
  startOf,
} from "../decide/decision.js";
import { type Doubt, listed } from "../decide/doubts.js";
import { lineOfFile } from "../decide/files.js";
import { fillHoles } from "../decide/holes/holes.js";
import { mediumOf, type Outcome, textOf, writtenNames } from "../outcome.js";
import { align, type Row } from "../text/align.js";
import type { Flags } from "../text/flags.js";
import { actualText, expectedLines, MAX_EXTRA_LINES, numberedLines } from "../text/lines.js";
import { adviceOnRun, adviceOnText, isReadPast, mayBeChance } from "./advice.js";
import type { Rules } from "./findings.js";
import { type Differences, type Mistake, mistakesIn } from "./mistakes.js";
import { type Cited, cite } from "./source.js";

/** A Decision and all that explains it, as plain data. */
export interface Verdict extends Pick<Decision, "kind" | "passed">, Differences {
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

/** Decides, and then explains. `lineOf` gives the file's line for a line of the transcript. */
export function compare(
  sample: Transcript,
  outcome: Outcome,
  flags: Flags = {},
  lineOf: Rules["lineOf"] = (line) => line,
): Verdict {
  const decision = decide(sample, outcome, flags);
  return explain(sample, decision, { medium: mediumOf(decision.outcome), flags, lineOf });
}

function explain(sample: Transcript, decision: Decision, rules: Rules): Verdict {
  const { kind, passed, outcome, misread } = decision;
  const { transcript: run, failure, paste } = outcome;
  const differences = differencesBehind(sample, decision, rules);
  const { mistakes, rows, advice } = differences ?? NO_DIFFERENCES;

  const ending = wrongEnding(sample.ending, run.ending);
  const crash = failure ?? (ending ? outcome.uncaught : undefined);
  let problem = paste?.notStarted ?? crash?.message ?? ending;
  if (misread && !differences)
    problem = `input ${misread} is read at another place than in the transcript`;
  if (crash && isReadPast(sample, run) && mayBeChance(sample, mistakes))
    problem =
      "the program goes on after the sample's last input; it may have drawn other random numbers";

  const loop = isEndless(outcome) ? mistakes.find(({ isLoop }) => isLoop) : undefined;
  return {
    kind,
    passed,
    problem,
    source: cite(crash?.source, outcome, isEndless(outcome) ? "loops" : "failed") ?? loop?.source,
    tail: problem ? tailOf(textOf(outcome)) : [],
    stderr: passed ? [] : (outcome.stderr ?? []),
    mistakes,
    rows,
    doubts: decision.doubts.map((doubt) => wordDoubt(doubt, rules)),
    advice: decision.file ? advice : [...advice, ...adviceOnRun(sample, outcome, mistakes, rules)],
  };
}

function differencesBehind(
  sample: Transcript,
  { outcome, texts, misread, file }: Decision,
  rules: Rules,
): Differences | undefined {
  if (file) return differencesInFile(file, lineOfFile(sample, file.name), outcome, rules);
  // Of a loop whose start has scrolled away, no line can be set beside the sample's.
  if (isEndless(outcome) && outcome.paste?.isHeadless) return undefined;
  if (texts) return differencesIn(texts, startOf(sample, outcome), rules);
  // Only a screen shows where the inputs fell.
  const screen: Outcome = { ...outcome, seen: "screen" };
  const onScreen = misread && differingTexts(sample, screen, rules.flags);
  return onScreen ? differencesIn(onScreen, screen, { ...rules, medium: "screen" }) : undefined;
}

/** `line` is the sample's line that names the file. */
function differencesInFile(
  { name, decision }: NonNullable<Decision["file"]>,
  line: number,
  run: Outcome,
  { flags, lineOf }: Rules,
): Differences {
  const head = { text: catLineOf({ name }).trim(), number: lineOf(line) };
  if (!decision?.texts) {
    const written = writtenNames(run);
    const others = written[0]
      ? `it wrote ${listed(written.map((each) => visible(each)))}`
      : "it wrote no file";
    const words = `the program did not write ${visible(name)}; ${others}`;
    const places: Mistake["places"] = [{ from: 0, to: 1, line: head.number }];
    return {
      mistakes: [{ words, isWording: true, places }],
      rows: [{ expected: head }],
      advice: [],
    };
  }
  const rules: Rules = { flags, medium: "stdout", lineOf: (own) => lineOf(line + own) };
  const { expected, got } = decision.texts;
  const found = mistakesIn(expected, got, rules);
  const mistakes = found.mistakes.map((mistake) => ({
    ...mistake,
    words: `in ${visible(name)}, ${mistake.words.replace("the output", "the file")}`,
  }));
  return { ...found, mistakes };
}

function differencesIn(texts: DifferingTexts, outcome: Outcome, rules: Rules): Differences {
  const { expected, got } = texts;
  const hasOffsets = rules.medium === "stdout" && !texts.isAbridged;
  const traced = outcome.origins?.[0] && hasOffsets ? outcome : undefined;
  const found = mistakesIn(expected, got, rules, traced);
  const advice = outcome.failure ? [] : adviceOnText(expected, got, found.rows, rules);
  return { ...found, advice: [...advice, ...found.advice] };
}

function wordDoubt(doubt: Doubt, rules: Rules): string {
  if (typeof doubt === "string") return doubt;
  if ("blankLineAt" in doubt)
    return `A blank line is on the other side of line ${rules.lineOf(doubt.blankLineAt)}. GNU diff -B, which autograders use, may reject that.`;
  const { expected, stdout, flags } = doubt.brokenOtherwise;
  const [first] = mistakesIn(expected, stdout, { ...rules, flags, medium: "stdout" }).mistakes;
  const where = first ? `At line ${first.places[0].line}, ${first.words}` : "Lines break elsewhere";
  return `${where}. An autograder sees no typed input and no Enter, so for it this changes where a line ends, and it may reject that even with -B.`;
}

/** Both sides, line by line, whether or not they differ. */
export function sideBySide(sample: Transcript, outcome: Outcome): Row[] {
  const medium = mediumOf(outcome);
  const lines = expectedLines(fillHoles(asCompared(sample, outcome), outcome, {}), medium);
  const got = actualText(textOf(outcome), medium);
  return align(lines, numberedLines(got, lines.length + MAX_EXTRA_LINES), medium);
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
