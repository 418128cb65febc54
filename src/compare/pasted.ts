// Output as a student brings it: redirected to a file, or copied from a screen.

import { normalizeText } from "../text/decode.js";
import { quote } from "../text/visible.js";
import { stdinOf, type Transcript } from "../transcript/transcript.js";
import type { Row } from "./align.js";
import { type Comparison, compare, untilWait } from "./compare.js";
import { type Flags, squeeze } from "./flags.js";
import { contentOf, type Line, type View } from "./lines.js";
import { sharedEnds } from "./pair.js";

/** A command at the prompt of a Unix shell, PowerShell or cmd. */
const SHELL_COMMAND = /^(?:[$%❯➜] |\S.{0,80}[$%#] \S*[./]|(?:PS )?[A-Z]:\\.{0,200}>)/;
const MAX_LISTED = 12;

export function comparePasted(transcript: Transcript, paste: string, flags: Flags): Comparison {
  const text = normalizeText(paste);
  const failure = squeeze(text) === "" ? "the output is empty" : undefined;
  const piped = untilWait(transcript, text);
  const asStdout = compare(transcript, { text: piped, view: "stdout", failure }, flags);
  if (asStdout.passed || failure) return asStdout;

  const asCopy = compare(transcript, { text, view: "copy" }, flags);
  const lead = distance(asStdout.rows(), "stdout") - distance(asCopy.rows(), "copy");
  // A tie with inputs to account for means that they were found, at the very start or end.
  const isCopy = asCopy.passed || lead > 0 || (lead === 0 && stdinOf(transcript).trim() !== "");
  const [view, whole] = isCopy ? (["copy", asCopy] as const) : (["stdout", asStdout] as const);
  const lines = text.split("\n");
  if (!isCopy && !SHELL_COMMAND.test(lines.find(squeeze) ?? "")) return asStdout;

  const { run, before, after } = findRun(whole.rows(), lines);
  const comparison = compare(transcript, { text: run.join("\n"), view }, flags);
  const notes = [
    ...(isCopy ? ["Read as a copy of the screen, so trailing spaces do not count."] : []),
    ...listed("before", before),
    ...listed("after", after),
  ];
  return { ...comparison, notes: [...comparison.notes, ...notes] };
}

/** How many characters of the transcript go unmatched, or how many inputs are not there. */
function distance(rows: readonly Row[], view: View): number {
  let total = 0;
  for (const { expected, actual } of rows) {
    if (!expected) continue;
    const [wanted = "", got = ""] = [expected, actual].map(
      (line) => line && squeeze(contentOf(line, view)),
    );
    const { start, end } = sharedEnds(wanted, got);
    total += Math.max(wanted.length, got.length) - start - end;
    // Nothing shows that Enter alone was typed, except the line that it ends.
    if (!actual && !wanted) total += 0.5;
  }
  const firstExpected = rows.findIndex(({ expected }) => expected?.text);
  const lastExpected = rows.findLastIndex(({ expected }) => expected?.text || expected?.typed);
  for (const { expected, actual } of rows.slice(firstExpected, lastExpected)) {
    if (actual && !expected) total += squeeze(actual.text).length || 0.5;
  }
  return total;
}

/** Splits off what stands before the first line and after the last that the transcript has. */
function findRun(
  rows: readonly Row[],
  lines: string[],
): Record<"run" | "before" | "after", string[]> {
  const isFilled = (line?: Line): boolean => !!line && squeeze(contentOf(line, "copy")) !== "";
  const isPaired = ({ expected, actual }: Row): boolean => isFilled(expected) && isFilled(actual);
  const [first, last] = [rows.find(isPaired)?.actual, rows.findLast(isPaired)?.actual];
  if (!first || !last) return { run: lines, before: [], after: [] };
  const end = last.number + last.text.split("\n").length - 1;
  const [before, after] = [lines.slice(0, first.number - 1), lines.slice(end)];

  // A blank line at either end can be missed only where other text shows the run's edge.
  const expected = rows.flatMap((row) => row.expected ?? []);
  const blanks = (wanted: number, outside: string[], own: number): string[] => {
    const present = outside.findIndex(squeeze);
    return Array(present < 0 ? wanted : Math.min(wanted, present + own)).fill("");
  };
  const leading = blanks(expected.findIndex(isFilled), before.toReversed(), 0);
  const trailing = blanks(expected.length - 1 - expected.findLastIndex(isFilled), after, 1);
  return { run: [...leading, ...lines.slice(first.number - 1, end), ...trailing], before, after };
}

function listed(side: "before" | "after", lines: string[]): string[] {
  const filled = lines.filter(squeeze);
  if (filled.length === 0) return [];
  const cited = filled.slice(0, MAX_LISTED).map((line) => quote(line.trim()));
  const more = filled.length > MAX_LISTED ? ` and ${filled.length - MAX_LISTED} more lines` : "";
  return [`Set aside ${side} the run: ${cited.join(", ")}${more}.`];
}
