// Of two long texts, only the lines near their differences. Aligning all would take a minute.

import { type Flags, lineKey } from "./flags.js";
import { contentOf, type Line, MAX_EXTRA_LINES, type Medium, numberedLines } from "./lines.js";

/** Up to so many lines, all are kept. */
const LONG = 5000;
/** Equal lines that are kept on each side of a difference: more than any report shows. */
const CONTEXT = 100;

/** One line of the output, and the expected lines `from` up to `to` that make it. */
interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly actual: Line;
}

/** The lines of both sides, each with its own number. `isCut` is set if the output has far more. */
export function excerptsOf(
  expected: Line[],
  output: string,
  { medium, flags }: { medium: Medium; flags: Flags },
): { expected: Line[]; actual: Line[]; isCut: boolean } {
  if (expected.length <= LONG) {
    const limit = expected.length + MAX_EXTRA_LINES;
    const actual = numberedLines(output, limit);
    return { expected, actual, isCut: actual.length > limit };
  }
  const isSame = (left: string, right: string): boolean =>
    left === right || lineKey(left, flags) === lineKey(right, flags);
  const [end, outputEnd] = beforeSharedEnd(expected, output, isSame);
  const kept = { expected: [] as Line[], actual: [] as Line[] };
  const keep = ({ from, to, actual }: Stretch): void => {
    kept.expected.push(...expected.slice(from, to));
    kept.actual.push(actual);
  };

  let [from, offset, number, owed] = [0, 0, 1, 0];
  let recent: Stretch[] = [];
  for (let lineEnd = output.indexOf("\n"); lineEnd >= 0; lineEnd = output.indexOf("\n", offset)) {
    let [to, wanted] = [from, ""];
    do wanted += contentOf(expected[to] ?? { text: "", number }, medium);
    while (expected[to++]?.typed !== undefined && medium === "stdout");
    if (to >= end || lineEnd >= outputEnd) break;
    const stretch = { from, to, actual: { text: output.slice(offset, lineEnd), number: number++ } };
    if (!isSame(wanted, stretch.actual.text)) owed = CONTEXT + 1;
    recent.push(stretch);
    if (owed-- > 0) recent.splice(0).slice(-CONTEXT).forEach(keep);
    else if (recent.length > 2 * CONTEXT) recent = recent.slice(-CONTEXT);
    [from, offset] = [to, lineEnd + 1];
  }
  recent.slice(-CONTEXT).forEach(keep);
  const limit = end - from + MAX_EXTRA_LINES;
  const rest = numberedLines(output.slice(offset, outputEnd), limit);
  return {
    expected: kept.expected.concat(expected.slice(from, end)),
    actual: kept.actual.concat(rest.map(({ text }, index) => ({ text, number: number + index }))),
    isCut: rest.length > limit,
  };
}

/** Where both texts may end, with CONTEXT lines of the end that they share: an index and an offset. */
function beforeSharedEnd(
  expected: readonly Line[],
  output: string,
  isSame: (left: string, right: string) => boolean,
): [number, number] {
  let [index, offset] = [expected.length, output.length];
  const ends: number[] = [];
  while (index > 1 && offset > 0) {
    const start = output.lastIndexOf("\n", offset - 1) + 1;
    const line = expected[index - 1];
    if (line?.typed !== undefined || !isSame(line?.text ?? "", output.slice(start, offset))) break;
    ends.push(offset);
    [index, offset] = [index - 1, start - 1];
  }
  const cut = Math.max(0, ends.length - CONTEXT);
  return [expected.length - cut, ends[cut] ?? output.length];
}
