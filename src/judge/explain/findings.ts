// Each difference in aligned rows, in order and in words.

import { quote } from "../../core/text/visible.js";
import type { Row } from "../text/align.js";
import { type Flags, hasText, lineKey, squeeze } from "../text/flags.js";
import { contentOf, type Line, type Medium } from "../text/lines.js";
import { isSimilar, nearDifferences } from "../text/pair.js";
import { counted, describeLines, missing, type Words } from "./words.js";

/** Rows `from` up to `to`, at this line of the transcript. */
export interface Occurrence {
  readonly from: number;
  readonly to: number;
  readonly line: number;
}

interface Description extends Words {
  /** What repeats share, where that is less than their words. */
  readonly kind?: string;
  /** The program takes another course here, or stops, or prints on long after the sample's end. */
  readonly course?: "parts" | "stops" | "runs on";
}

export type Finding = Description & { readonly place: Occurrence };

export interface Rules {
  readonly medium: Medium;
  readonly flags: Flags;
  /** From a line of the transcript to that of its file. */
  readonly lineOf: (line: number) => number;
}

/** Where a difference stands among the rows. */
interface Setting extends Rules {
  readonly before: Row | undefined;
  readonly after: Row | undefined;
  /** The last expected line with text before it. */
  readonly previous: Line | undefined;
  /** Whether the output has no text after it. */
  readonly isLast: boolean;
}

/** More extra lines than a screen holds are no stray print, but a program that did not stop. */
const MIN_RUNNING_ON = 20;

/** Leaves out what the flags accept. */
export function findingsIn(rows: readonly Row[], rules: Rules): Finding[] {
  const findings: Finding[] = [];
  const lastActual = rows.findLastIndex(({ actual }) => actual && hasText(actual.text));
  let previous: Line | undefined;
  let line = rules.lineOf(1);

  for (let from = 0, to = 1; from < rows.length; from = to++) {
    const { expected, actual } = rows[from] ?? {};
    const side = expected ? "expected" : "actual";
    const isAlone = (row?: Row): boolean => !!row?.[side] && !(row.expected && row.actual);
    if (isAlone(rows[from])) while (isAlone(rows[to])) to++;
    const lines = rows.slice(from, to).flatMap((row) => row[side] ?? []);
    const [before, after] = [rows[from - 1], rows[to]];
    const setting = { ...rules, before, after, previous, isLast: to > lastActual };
    const found =
      expected && actual ? inPair(expected, actual, setting) : inLoneLines(lines, side, setting);

    line = (expected ?? after?.expected)?.number ?? line;
    if (found) findings.push({ ...found, place: { from, to, line } });
    if (found?.course === "stops") break;
    if (!expected) continue;
    line = (lines.at(-1) ?? expected).number + 1;
    previous = lines.findLast(({ text }) => hasText(text)) ?? previous;
  }
  return findings;
}

function inPair(expected: Line, actual: Line, setting: Setting): Description | undefined {
  const { medium, flags, after, isLast } = setting;
  const [wanted, got] = [contentOf(expected, medium), contentOf(actual, medium)];
  // Where more follows in the same line, a prompt's last space is not a trailing one.
  const goesOn = expected.typed !== undefined && (medium !== "stdout" || after?.expected?.text);
  const key = (text: string): string => lineKey(goesOn ? `${text}|` : text, flags);
  const near = nearDifferences(wanted, got);
  if (wanted === got || key(near[0]) === key(near[1])) return undefined;

  const isInputOff = medium !== "stdout" && expected.typed !== actual.typed;
  const prompt = expected.text.trimEnd();
  if (isInputOff && expected.typed !== undefined && got.startsWith(prompt)) {
    const [typed, cited] = [got.slice(prompt.length).trim(), quote(expected.typed)];
    const parting = (words: string): Description => ({ words, isWording: true, course: "parts" });
    if (!typed && isLast) {
      return { ...parting(`the output ends early, before ${cited} is typed`), course: "stops" };
    }
    if (!typed) return parting(`${cited} is not typed here; did the program wait for it?`);
    if (got.startsWith(expected.text) && squeeze(typed) !== squeeze(expected.typed)) {
      return parting(`you typed ${quote(typed)}, where this run types ${cited}`);
    }
  }
  const cursor = expected.typed === undefined ? "" : "|";
  const words = isInputOff
    ? describeLines(...near, flags)
    : describeLines(
        ...nearDifferences(expected.text + cursor, actual.text + cursor),
        flags,
        cursor,
      );
  const isOther = words.isWording && !isSimilar(near[0].toLowerCase(), near[1].toLowerCase());
  return isOther ? { ...words, course: "parts" } : words;
}

function inLoneLines(lines: Line[], side: keyof Row, setting: Setting): Description | undefined {
  const { medium, flags, before, after, previous } = setting;
  // Without this blank line, stdout has two lines run together, which -B does not accept.
  const joins = side === "expected" && medium === "stdout" && before?.expected?.typed !== undefined;
  const isAccepted = (line: Line): boolean =>
    !!flags.ignoreBlankLines && !joins && lineKey(contentOf(line, medium), flags) === "";
  if (lines.every(isAccepted)) return undefined;
  const filled = lines.map((line) => (line.text || (line.typed ?? "")).trim()).filter(Boolean);
  if (filled.length > 0) return inLoneText(filled, side, setting);

  const text = previous?.text.trim();
  if (text === undefined) {
    return { words: `${amount(side, lines.length, "blank line")} at the start`, isWording: false };
  }
  const endsLine = !after && before?.expected === previous && !joins;
  const what =
    joins && flags.ignoreBlankLines
      ? missing(1, "line break")
      : amount(side, lines.length, endsLine ? "line break" : "blank line");
  // Prompts that differ only in a name come from one statement of the program.
  const kind = `${what} ${text.slice(-100).split(" ").slice(-2).join(" ")}`;
  const end = after?.expected || after?.actual ? "" : " at the very end,";
  return { words: `${what}${end} after ${quote(text)}`, kind, isWording: false };
}

function inLoneText(texts: string[], side: keyof Row, { before, isLast }: Setting): Description {
  const cited = quote(texts[0] ?? "");
  // A last line that is too long may have swallowed those that seem to be missing.
  const isSwallowed =
    !!before?.actual?.text.includes(texts[0] ?? "") &&
    !before.expected?.text.includes(texts[0] ?? "");
  if (side === "expected" && isLast && !isSwallowed) {
    return { words: `the output ends early, before ${cited}`, isWording: true, course: "stops" };
  }
  const from = texts.length > 1 ? " (blank ones aside), from" : ":";
  const course = isLast && texts.length >= MIN_RUNNING_ON ? "runs on" : "parts";
  return {
    words: `${amount(side, texts.length, "line")}${from} ${cited}`,
    isWording: true,
    course,
  };
}

function amount(side: keyof Row, count: number, noun: string): string {
  return side === "expected" ? missing(count, noun) : counted(count, `extra ${noun}`);
}
