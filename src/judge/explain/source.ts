// Which line of the program's source is behind a mistake.

import type { SourceLine } from "../../core/stdio/stdio.js";
import { encodingOf, LINE_END } from "../../core/text/decode.js";
import { type Outcome, textOf } from "../outcome.js";
import type { Row } from "../text/align.js";
import { type Flags, lineKey, offsetAfter, squeeze } from "../text/flags.js";
import type { Line } from "../text/lines.js";
import { sharedEnds } from "../text/pair.js";

/** What a line of source has to do with a mistake, as the words that lead up to it. */
export const ROLES = {
  printed: "Printed by",
  last: "The last line that printed is",
  failed: "It stopped at",
  loops: "The loop is at",
};

/** A line of the program's source, with its text if that is at hand. */
export interface Cited extends SourceLine {
  readonly role: keyof typeof ROLES;
  readonly text?: string | undefined;
}

const linesByFile = new WeakMap<Uint8Array, string[]>();

export function cite(
  source: SourceLine | undefined,
  { code }: Pick<Outcome, "code">,
  role: Cited["role"] = "failed",
): Cited | undefined {
  const bytes = source && code?.get(source.file);
  if (!bytes) return source && { ...source, role };
  const lines =
    linesByFile.get(bytes) ?? new TextDecoder(encodingOf(bytes)).decode(bytes).split(LINE_END);
  linesByFile.set(bytes, lines);
  return { ...source, role, text: lines[source.line - 1]?.trim() };
}

/** As "grades.py:14". */
export function nameOf({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}

/** The line that printed the character at this offset of stdout. */
export function printerOf(
  outcome: Outcome,
  offset: number,
  role: Cited["role"],
): Cited | undefined {
  return cite(outcome.origins?.findLast(({ at }) => at <= offset)?.source, outcome, role);
}

/** Gives the line that printed what is wrong in a row or, if text is missing, the last that printed. */
export function blamer(
  outcome: Outcome,
  rows: readonly Row[],
  flags: Flags,
): (row: number) => Cited | undefined {
  const stdout = textOf(outcome);
  /** The offset of each line of stdout, as far as they were asked for. */
  const starts = [0];
  const at = (
    { number, column = 0 }: Line,
    offset: number,
    role: Cited["role"],
  ): Cited | undefined => {
    while (starts.length < number) starts.push(stdout.indexOf("\n", starts.at(-1)) + 1);
    return printerOf(
      outcome,
      Math.min((starts[number - 1] ?? 0) + column + offset, stdout.length - 1),
      role,
    );
  };
  // A prompt without text stands on both sides, though nothing was printed for it.
  const isPrinted = (row?: Row): boolean => !!row?.actual && row.actual !== row.expected;
  return (index) => {
    const { expected, actual } = rows[index] ?? {};
    if (actual)
      return at(actual, expected ? wrongAt(expected.text, actual.text, flags) : 0, "printed");
    while (index >= 0 && !isPrinted(rows[index])) index--;
    const last = rows[index]?.actual;
    return last && at(last, last.text.length - (last.typed === undefined ? 0 : 1), "last");
  };
}

/** The offset in `actual` of the first wrong character that counts, or of the one before a gap. */
function wrongAt(expected: string, actual: string, flags: Flags): number {
  const [wanted, got] = [lineKey(expected, flags), lineKey(actual, flags)];
  const { start, end } = sharedEnds(wanted, got);
  const shared = got.slice(0, start + end === got.length ? start : start + 1);
  const spaces = shared.length - shared.trimEnd().length;
  return Math.max(0, offsetAfter(actual, squeeze(shared).length, spaces) - 1);
}
