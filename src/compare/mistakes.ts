// Finds the differences in aligned rows, and groups the repeats of each.

import { quote } from "../text/visible.js";
import type { Row } from "./align.js";
import { type Flags, lineKey, squeeze } from "./flags.js";
import { contentOf, type Line, type View } from "./lines.js";
import { counted, describeLines, missing, type Words } from "./words.js";

/** One difference: rows `from` up to `to`, at this line of the transcript. */
export interface Place {
  readonly from: number;
  readonly to: number;
  readonly line: number;
}

/** A difference in words, and every place that has it. */
export interface Mistake extends Words {
  readonly places: [Place, ...Place[]];
}

/** `kind` is what repeats share, where that is less than their words. */
type Finding = Words & { readonly kind?: string };

/** The first difference, then all in wording, then the rest. Leaves out what the flags accept. */
export function mistakesIn(
  rows: readonly Row[],
  view: View,
  flags: Flags,
  firstLine: number,
): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  const lastActual = rows.findLastIndex(({ actual }) => actual && squeeze(actual.text));
  let previous: Line | undefined;
  /** Whether the last line with text differs, and so may have swallowed those after it. */
  let differs = false;
  let line = rows.find((row) => row.expected)?.expected?.number ?? firstLine;

  for (let from = 0, to = 1; from < rows.length; from = to++) {
    const { expected, actual } = rows[from] ?? {};
    let finding: Finding | undefined;
    if (expected && actual) finding = inPair(expected, actual, rows[from + 1], view, flags);
    else {
      const side = expected ? "expected" : "actual";
      while (rows[to]?.[side] && !(rows[to]?.expected && rows[to]?.actual)) to++;
      const lines = rows.slice(from, to).flatMap((row) => row[side] ?? []);
      const before = rows[from - 1]?.expected;
      // Without this blank line, stdout has two lines run together, which -B does not accept.
      const joins = expected && view === "stdout" && before?.typed !== undefined;
      const isAccepted = (lone: Line): boolean =>
        !!flags.ignoreBlankLines && !joins && lineKey(contentOf(lone, view), flags) === "";
      if (!lines.every(isAccepted)) {
        const isEnd = !rows[to]?.expected && !rows[to]?.actual;
        const endsLine = to === rows.length && before === previous && !joins;
        finding = inLoneLines(lines, side, {
          previous,
          isEnd,
          endsLine,
          isLast: from > lastActual && !differs,
        });
      }
    }

    if (actual?.text)
      differs = !!finding?.isWording && actual.text.length > (expected?.text.length ?? 0);
    line = expected?.number ?? line;
    if (finding) {
      const { words, isWording, kind = words } = finding;
      const known = mistakes.get(kind);
      if (known) known.places.push({ from, to, line });
      else mistakes.set(kind, { words, isWording, places: [{ from, to, line }] });
    }
    for (const { expected: passed } of rows.slice(from, to)) {
      if (passed) line = passed.number + 1;
      if (passed && squeeze(passed.text)) previous = passed;
    }
  }

  const [first, ...rest] = mistakes.values();
  const byWording = (left: Mistake, right: Mistake): number => +right.isWording - +left.isWording;
  return first ? [first, ...rest.sort(byWording)] : [];
}

function inPair(
  expected: Line,
  actual: Line,
  next: Row | undefined,
  view: View,
  flags: Flags,
): Finding | undefined {
  // Where more follows in the same line, a prompt's last space is not a trailing one.
  const goesOn = expected.typed !== undefined && (view === "stdout" ? next?.expected?.text : true);
  const key = (line: Line): string => lineKey(contentOf(line, view) + (goesOn ? "|" : ""), flags);
  if (key(expected) === key(actual)) return undefined;
  if (expected.typed === actual.typed || view === "stdout") {
    const cursor = expected.typed === undefined ? "" : "|";
    return describeLines(expected.text + cursor, actual.text + cursor, flags);
  }
  const typed = actual.text.slice(expected.text.length);
  if (
    typed &&
    actual.text.startsWith(expected.text) &&
    squeeze(typed) !== squeeze(expected.typed ?? "")
  ) {
    const words = `you typed ${quote(typed)}, where this run types ${quote(expected.typed ?? "")}`;
    return { words, isWording: true };
  }
  return describeLines(contentOf(expected, view), contentOf(actual, view), flags);
}

function inLoneLines(
  lines: Line[],
  side: keyof Row,
  where: { previous: Line | undefined; isEnd: boolean; endsLine: boolean; isLast: boolean },
): Finding {
  const amount = (count: number, noun: string): string =>
    side === "expected" ? missing(count, noun) : counted(count, `extra ${noun}`);
  const filled = lines.map((line) => (line.text || (line.typed ?? "")).trim()).filter(Boolean);
  if (filled[0] !== undefined) {
    const cited = quote(filled[0]);
    const words =
      side === "expected" && where.isLast
        ? `the output ends early, before ${cited}`
        : `${amount(filled.length, "line")}${filled.length > 1 ? " (blank ones aside), from" : ":"} ${cited}`;
    return { words, isWording: true };
  }

  const text = where.previous?.text.trim();
  if (text === undefined) {
    return { words: `${amount(lines.length, "blank line")} at the start`, isWording: false };
  }
  const what = amount(lines.length, where.endsLine ? "line break" : "blank line");
  // Prompts that differ only in a name come from one statement of the program.
  const kind = `${what} ${text.split(" ").slice(-2).join(" ")}`;
  const end = where.isEnd ? " at the very end," : "";
  return { words: `${what}${end} after ${quote(text)}`, kind, isWording: false };
}
