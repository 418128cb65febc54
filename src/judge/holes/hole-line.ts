// The holes of one line, given the fixed texts around them.

import { diffArrays } from "diff";
import { type Flags, lineKey, offsetAfter, squeeze } from "../verdict/flags.js";

export type Span = [start: number, end: number];

const LOOSEST: Flags = { ignoreCase: true, ignoreAllSpace: true };
const TOKEN = /[\p{L}\p{N}]+|\s+|./gsu;
const MAX_EDITS = 100;

function split(fixed: readonly string[], line: string): Span[] | undefined {
  const [first = "", ...rest] = fixed;
  if (!line.startsWith(first)) return undefined;
  const spans: Span[] = [];
  let start = first.length;
  for (const [index, text] of rest.entries()) {
    const end = index < rest.length - 1 ? line.indexOf(text, start) : line.length - text.length;
    if (end < start || !line.startsWith(text, end)) return undefined;
    spans.push([start, end]);
    start = end + text.length;
  }
  return spans;
}

/** As `split`, but under flags. The spans are found in keys, and brought back to the line. */
function splitUnder(fixed: readonly string[], line: string, flags: Flags): Span[] | undefined {
  const key = lineKey(line, flags);
  const keys = fixed.map((text, index) =>
    index === fixed.length - 1 ? lineKey(text, flags) : lineKey(`${text}|`, flags).slice(0, -1),
  );
  const spans = split(keys, key);
  if (key.length === line.length) return spans;
  let start = 0;
  return spans?.map((span, index): Span => {
    const [before = "", after = ""] = fixed.slice(index);
    const pass = (text: string, spaces: number): number =>
      start + offsetAfter(line.slice(start), squeeze(text).length, spaces);
    start = pass(before, before.length - before.trimEnd().length);
    const inside = key.slice(...span);
    const owed = after.length - after.trimStart().length;
    const found: Span = [start, Math.max(pass(inside, 0), pass(inside, Infinity) - owed)];
    start = found[1];
    return found;
  });
}

/** The spans of the holes, if the line fits. Lines are the same if `keyOf` gives the same. */
export function fitLine(
  fixed: readonly string[],
  line: string,
  keyOf: (line: string) => string,
  flags: Flags,
): Span[] | undefined {
  if (fixed.length === 1) return keyOf(fixed[0] ?? "") === keyOf(line) ? [] : undefined;
  for (const each of [{}, flags, LOOSEST]) {
    const spans = splitUnder(fixed, line, each);
    const filled = spans && fixed.map((text, at) => text + line.slice(...(spans[at] ?? [0, 0])));
    if (filled && keyOf(filled.join("")) === keyOf(line)) return spans;
  }
  return undefined;
}

/** For a line that does not fit: each hole's span, where the words around it still show it. */
export function guessLine(fixed: readonly string[], line: string): (Span | undefined)[] {
  const loose = splitUnder(fixed, line, LOOSEST);
  if (loose) return loose;
  const wanted = fixed.flatMap((text, hole) => [...(text.match(TOKEN) ?? []), hole]).slice(0, -1);
  const got = line.match(TOKEN) ?? [];
  const changes = diffArrays<string | number>(wanted, got, { maxEditLength: MAX_EDITS }) ?? [];
  const spans: (Span | undefined)[] = [];
  let at = 0;
  changes.forEach(({ value, removed }, index) => {
    if (!removed) at += value.join("").length;
    const [hole, other] = value.filter((token) => typeof token === "number");
    if (hole === undefined || other !== undefined) return;
    // The words that changed beside the hole are taken to be as many as before.
    const added = changes[index + 1]?.added ? (changes[index + 1]?.value ?? []) : [];
    const before = value.indexOf(hole);
    const end = added.length - (value.length - 1 - before);
    const offset = (count: number): number => at + added.slice(0, count).join("").length;
    if (before < end) spans[hole] = [offset(before), offset(end)];
  });
  return spans;
}
