import { diffArrays } from "diff";

/** An index into the expected keys, and one into the actual keys. */
export type Pair = readonly [expected: number, actual: number];

type Span = readonly [start: number, end: number];

/** Past these bounds lines are paired by position, so that any two outputs get a quick report. */
const BOUNDS = { maxEditLength: 1000, timeout: 1000 };

/** How many characters two texts share at the start, and then at the end. */
export function sharedEnds(left: string, right: string): { start: number; end: number } {
  const shorter = Math.min(left.length, right.length);
  let start = 0;
  let end = 0;
  while (start < shorter && left[start] === right[start]) start++;
  while (start + end < shorter && left.at(-1 - end) === right.at(-1 - end)) end++;
  return { start, end };
}

export function isSimilar(left: string, right: string): boolean {
  const { start, end } = sharedEnds(left, right);
  return 4 * (start + end) >= left.length + right.length;
}

const MATCHERS = [(left: string, right: string) => left === right, isSimilar];

/** Which lines stand for each other: equal ones, then similar ones, then those in one place. */
export function pairKeys(expected: readonly string[], actual: readonly string[]): Pair[] {
  const pairs: Pair[] = [];

  const pairSpans = ([from, to]: Span, [actualFrom, actualTo]: Span, level: number): void => {
    const count = Math.min(to - from, actualTo - actualFrom);
    if (count === 0) return;
    // Surplus lines before the first equal one are more likely a preamble than the run's start.
    if (level > 0 && from === 0 && to < expected.length) actualFrom = actualTo - count;
    const comparator = MATCHERS[level];
    const changes =
      comparator &&
      diffArrays(expected.slice(from, to), actual.slice(actualFrom, actualTo), {
        comparator,
        ...BOUNDS,
      });
    if (!changes) {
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
  return pairs;
}
