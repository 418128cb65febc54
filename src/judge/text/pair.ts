// The one aligner: which lines, or words, of two texts stand for each other.

import { diffArrays } from "diff";

/** An index into the expected keys, and one into the actual keys. */
export type Pair = readonly [expected: number, actual: number];

/** From one index or offset up to another. */
export type Span = [start: number, end: number];

/** Past these bounds lines are paired by position, so that any two outputs get a quick report. */
const BOUNDS = { maxEditLength: 1000, timeout: 1000 };

/** How many characters two texts share at the start, and then at the end. */
export function sharedEnds(left: string, right: string): { start: number; end: number } {
  const shorter = Math.min(left.length, right.length);
  let start = 0;
  let end = 0;
  while (start < shorter && left.charCodeAt(start) === right.charCodeAt(start)) start++;
  const fromEnd = (text: string): number => text.charCodeAt(text.length - 1 - end);
  while (start + end < shorter && fromEnd(left) === fromEnd(right)) end++;
  return { start, end };
}

/** Characters kept around the differences: more than any message cites. */
const CONTEXT = 1000;

/** Two texts without what they share far from any difference. No run of white space is cut. */
export function nearDifferences(left: string, right: string): [string, string] {
  if (left.length <= CONTEXT) return [left, right];
  const shared = sharedEnds(left, right);
  let [start, end] = [Math.max(0, shared.start - CONTEXT), Math.max(0, shared.end - CONTEXT)];
  while (start > 0 && left.charCodeAt(start) <= 32) start--;
  while (end > 0 && left.charCodeAt(left.length - 1 - end) <= 32) end--;
  return [left.slice(start, left.length - end), right.slice(start, right.length - end)];
}

/** Whether the two share about half of their text, at their ends: a typo does, a new line does not. */
export function isSimilar(left: string, right: string): boolean {
  const { start, end } = sharedEnds(left, right);
  return 4 * (start + end) >= left.length + right.length;
}

const MATCHERS = [(left: string, right: string) => left === right, isSimilar];

/**
 * Which lines stand for each other: equal ones, then similar ones and, unless only those that are
 * "alike" are wanted, those in one place. Blank ones, with an empty key, are never paired.
 */
export function pairKeys(expected: string[], actual: string[], only?: "alike"): Pair[] {
  const filled = (keys: string[]): number[] => keys.flatMap((key, at) => (key ? [at] : []));
  const [expectedAt, actualAt] = [filled(expected), filled(actual)];
  [expected, actual] = [expected.filter(Boolean), actual.filter(Boolean)];
  const pairs: Pair[] = [];

  const pairSpans = ([from, to]: Span, [actualFrom, actualTo]: Span, level: number): void => {
    const count = Math.min(to - from, actualTo - actualFrom);
    if (count === 0) return;
    // Surplus lines before the first equal one are more likely a preamble than the run's start.
    if (!only && level > 0 && from === 0 && to < expected.length) actualFrom = actualTo - count;
    const comparator = MATCHERS[level];
    const changes =
      comparator &&
      diffArrays(expected.slice(from, to), actual.slice(actualFrom, actualTo), {
        comparator,
        ...BOUNDS,
      });
    if (!changes) {
      if (only) return;
      for (let index = 0; index < count; index++) pairs.push([from + index, actualFrom + index]);
      return;
    }
    let [left, right] = [from, actualFrom];
    let [leftDone, rightDone] = [from, actualFrom];
    for (const { added, removed, value } of changes) {
      if (added) right += value.length;
      else if (removed) left += value.length;
      else {
        pairSpans([leftDone, left], [rightDone, right], level + 1);
        for (const _ of value) pairs.push([left++, right++]);
        [leftDone, rightDone] = [left, right];
      }
    }
    pairSpans([leftDone, to], [rightDone, actualTo], level + 1);
  };

  pairSpans([0, expected.length], [0, actual.length], 0);
  return pairs.map(([left, right]) => [expectedAt[left] ?? 0, actualAt[right] ?? 0]);
}
