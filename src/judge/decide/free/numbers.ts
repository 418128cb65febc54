// `tolerance`: a number that is near enough to the sample's is written as the sample has it.
//
// Pairing the numbers is a guess, but a safe one: each is replaced only by one that is near enough,
// and the whole text must then still equal the sample's.

import { diffArrays } from "diff";
import { pairingKey } from "../../text/flags.js";
import { pairKeys } from "../../text/pair.js";
import type { Edit } from "./edits.js";

/** As -3, 1,234.50, .5 or 6.02e23. The minus of 3-5 is no sign. */
const NUMBER =
  /(?:(?<![\w.])[-+])?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)(?:[eE][-+]?\d{1,3}(?!\d))?/g;
/** No double needs more. Longer digits are compared as text. */
const MAX_LENGTH = 400;
/** Past so many differing numbers in one line, the rest of it gets no tolerance in a report. */
const MAX_STRAY = 200;

/** The edits that give `actual` the numbers of `expected`, wherever they are within the tolerance. */
export function numberEdits(expected: string, actual: string, tolerance: number): Edit[] {
  if (expected === actual) return [];
  const [wanted, got] = [expected.split("\n"), actual.split("\n")];
  const keysOf = (lines: string[]): string[] =>
    lines.map((line) => pairingKey(line.replace(NUMBER, "0")));
  let offset = 0;
  const starts = got.map(({ length }) => {
    offset += length + 1;
    return offset - length - 1;
  });
  const isNear = nearness(tolerance);
  return pairKeys(keysOf(wanted), keysOf(got)).flatMap(([left, right]) =>
    wanted[left] === got[right]
      ? []
      : editsInLine(wanted[left] ?? "", got[right] ?? "", starts[right] ?? 0, isNear),
  );
}

function editsInLine(
  expected: string,
  actual: string,
  offset: number,
  isNear: (left: string, right: string) => boolean,
): Edit[] {
  const [wanted = [], got = []] = [expected, actual].map((line) => [...line.matchAll(NUMBER)]);
  const comparator = (left: RegExpExecArray, right: RegExpExecArray): boolean =>
    isNear(left[0], right[0]);
  const edits: Edit[] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(wanted, got, {
    comparator,
    maxEditLength: MAX_STRAY,
  }) ?? []) {
    for (let step = 0; step < count; step++) {
      const [own, other] = [added ? undefined : wanted[left++], removed ? undefined : got[right++]];
      if (!own || !other || own[0] === other[0]) continue;
      // A column's padding changes with the length of its number.
      const [pad, otherPad] = [paddingOf(own), paddingOf(other)];
      const isPadded = !!pad && !!otherPad;
      const end = offset + other.index + other[0].length;
      const start = offset + other.index - (isPadded ? otherPad.length : 0);
      edits.push({ start, end, text: (isPadded ? pad : "") + own[0] });
    }
  }
  return edits;
}

function paddingOf({ input, index }: RegExpExecArray): string {
  let start = index;
  while (input[start - 1] === " ") start--;
  return input.slice(start, index);
}

/** It computes in whole numbers, so 0.1 and 0.105 differ by just 0.005, and no large number is rounded. */
function nearness(tolerance: number): (left: string, right: string) => boolean {
  return (left, right) => {
    if (left === right || left.length + right.length > 2 * MAX_LENGTH) return left === right;
    const all = [left, right, String(tolerance)].map(decimalOf);
    const least = Math.min(...all.map(({ exponent }) => exponent));
    const [one = 0n, other = 0n, limit = 0n] = all.map(
      ({ digits, exponent }) => digits * 10n ** BigInt(exponent - least),
    );
    return one - other <= limit && other - one <= limit;
  };
}

function decimalOf(number: string): { digits: bigint; exponent: number } {
  const [mantissa = "", exponent = "0"] = number.replaceAll(",", "").split(/e/i);
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}
