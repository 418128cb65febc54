// From two texts that differ to the few mistakes that a reader should mend.

import { STRAY_BYTE } from "../../core/text/output.js";
import { quote } from "../../core/text/visible.js";
import { align, type Row } from "../verdict/align.js";
import { joinLines, type Line, numberedLines, renumbered } from "../verdict/lines.js";
import { type Finding, findingsIn, type Rules, type Span } from "./findings.js";
import { type Loop, loopIn } from "./loop.js";
import type { Cited } from "./source.js";
import type { Words } from "./words.js";

/** A difference in words, and every place that has it. */
export interface Mistake extends Words {
  readonly places: [Span, ...Span[]];
  /** It stands for all that follows the mistake before it. */
  readonly isLoop?: true;
  /** The line that printed its first place or, where output is missing, the last line that printed. */
  readonly source?: Cited | undefined;
}

export interface Differences {
  /** The first difference, then all in wording, then the rest. */
  readonly mistakes: readonly Mistake[];
  /** Both sides, line by line, where there are mistakes to point into them. */
  readonly rows: readonly Row[];
  readonly notes: readonly string[];
}

/** The verdict takes in all of the output, but the report only so many lines more than expected. */
export const MAX_EXTRA_LINES = 20_000;

const MIN_OTHER_LINES = 5;

export function mistakesIn(expected: Line[], output: string, rules: Rules): Differences {
  const wanted = joinLines(expected, rules.view);
  const loop = loopIn(output, wanted);
  const maxLines = expected.length + MAX_EXTRA_LINES;
  const actual = numberedLines(loop?.before ?? output, maxLines);
  let rows = align(expected, actual, rules.view);
  let findings = findingsIn(rows, rules);
  if (findings.length === 0) {
    // Placing the inputs hid the difference, so the bare lines are set side by side.
    rows = align(renumbered(numberedLines(wanted), rules.lineOf), actual, rules.view);
    findings = findingsIn(rows, rules);
    if (findings.length === 0) findings = findingsIn(rows, { ...rules, flags: {} });
  }
  const notes = [...misreadBrackets(expected, actual), ...strayByte(rows, findings)];
  if (actual.length > maxLines) {
    notes.push(`Only the first ${maxLines} lines of the output are described.`);
  }
  if (loop) return { ...endedByLoop(findings, rows, loop, wanted), notes };
  const end =
    findings.find(({ course }) => course === "stops" || course === "runs on") ??
    mostlyOther(findings, rows);
  if (end)
    findings = [...untilParting(findings.filter(({ place }) => place.from < end.place.from)), end];
  return { mistakes: grouped(findings), rows, notes };
}

/** One finding for all the rest, if after the first wrong turn most lines are wholly different. */
function mostlyOther(findings: Finding[], rows: readonly Row[]): Finding | undefined {
  const [, second, ...rest] = findings.filter(({ course }) => course);
  if (!second || rest.length < MIN_OTHER_LINES) return undefined;
  const left = rows.slice(second.place.from).filter(({ expected }) => expected?.text).length;
  return rest.length > left / 2
    ? { ...second, words: "from here on, most lines differ" }
    : undefined;
}

/** Of a run that never finds its way back, what follows the first wrong turn is only its effect. */
function untilParting(findings: Finding[]): Finding[] {
  return findings.slice(0, findings.findIndex(({ course }) => course) + 1 || undefined);
}

/** The rows up to the first wrong turn, and then one round of the loop. */
function endedByLoop(
  findings: Finding[],
  rows: Row[],
  { round }: Loop,
  wanted: string,
): Omit<Differences, "notes"> {
  const kept = untilParting(findings).filter(({ course }) => course !== "stops");
  const { to: from = 0, line = 1 } = (kept.at(-1) ?? findings[0])?.place ?? {};
  const lines = numberedLines(round.trim());
  const telling = lines.find(({ text }) => !wanted.includes(text.trim())) ?? lines[0];
  const words = `a loop follows, which prints ${quote(telling?.text.trim() ?? "")} again and again`;
  const place = { from, to: from + lines.length, line };
  return {
    mistakes: [...grouped(kept), { words, isWording: true, isLoop: true, places: [place] }],
    rows: [...rows.slice(0, from), ...lines.map((actual) => ({ actual }))],
  };
}

function grouped(findings: readonly Finding[]): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const { words, isWording, kind = words, place } of findings) {
    const known = mistakes.get(kind);
    if (known) known.places.push(place);
    else mistakes.set(kind, { words, isWording, places: [place] });
  }
  const [first, ...rest] = mistakes.values();
  const byWording = (left: Mistake, right: Mistake): number => +right.isWording - +left.isWording;
  return first ? [first, ...rest.sort(byWording)] : [];
}

/** Says so where the program prints the very text that the transcript has as typed input. */
function misreadBrackets(expected: readonly Line[], actual: readonly Line[]): string[] {
  const printed = new Set(
    actual.flatMap(({ text }) =>
      text.includes("[[") ? text.slice(text.indexOf("[[")).trim() : [],
    ),
  );
  const line = expected.find(({ typed }) => typed !== undefined && printed.has(`[[${typed}]]`));
  if (!line) return [];
  return [
    `At line ${line.number}, [[ was read as typed input, but the program prints that text. In a transcript, write a printed [[ as [[:u+005B]][`,
  ];
}

function strayByte(rows: readonly Row[], findings: readonly Finding[]): string[] {
  for (const { place } of findings) {
    for (const { actual } of rows.slice(place.from, place.to)) {
      const code = STRAY_BYTE.exec(actual?.text ?? "")?.[0].charCodeAt(0);
      if (!code) continue;
      const byte = `0x${(code & 0xff).toString(16).toUpperCase()}`;
      return [
        `At line ${place.line} the output has the byte ${byte}, so it is not UTF-8 text (likely Latin-1).`,
      ];
    }
  }
  return [];
}
