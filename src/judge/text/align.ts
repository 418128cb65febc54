// Sets the actual lines beside the expected ones. White space plays no part in the pairing, so
// a mistake in spacing cannot shift the lines after it.

import { pairingKey } from "./flags.js";
import { contentOf, type Line, type Medium } from "./lines.js";
import { pairKeys } from "./pair.js";
import { cutAtPrompts, type Keyed } from "./prompts.js";

/**
 * Lines that stand for each other. A missing or an extra line stands alone. An empty row comes
 * last where both sides end in a line break.
 */
export interface Row {
  readonly expected?: Line;
  readonly actual?: Line;
}

export function align(expectedLines: Line[], actualLines: Line[], medium: Medium): Row[] {
  const keyed = (line: Line): Keyed => ({ line, key: pairingKey(contentOf(line, medium)) });
  const keysOf = (lines: Keyed[]): string[] => lines.map(({ key }) => key);
  let expected = expectedLines.map(keyed);
  let actual = actualLines.map(keyed);
  const known = new Set(keysOf(expected));
  if (medium === "stdout") actual = cutAtPrompts(actual, expected, known);
  actual = joinBroken(actual, known);
  expected = joinBroken(expected, new Set(keysOf(actual)));

  const pairs = pairKeys(keysOf(expected), keysOf(actual));

  const rows: Row[] = [];
  let [from, actualFrom] = [0, 0];
  let rest: Keyed[] = [];
  for (const [to, actualTo] of [...pairs, [Infinity, Infinity] as const]) {
    const add = to === Infinity ? addLastGap : addGap;
    add(rows, expected.slice(from, to), rest.concat(actual.slice(actualFrom, actualTo)), medium);
    const [wanted, got] = [expected[to]?.line, actual[actualTo]];
    if (!wanted || !got) break;
    rows.push({ expected: wanted, actual: withInput(got.line, wanted.typed, medium) });
    // On a screen, the line break that follows a prompt in stdout leaves a blank line.
    const leavesBlank = medium === "stdout" && wanted.typed !== undefined && !got.isCut;
    const { number, column = 0, text } = got.line;
    rest = leavesBlank ? [keyed({ text: "", number, column: column + text.length })] : [];
    [from, actualFrom] = [to + 1, actualTo + 1];
  }
  return rows;
}

/** Between two pairs, blank lines pair off in order and every other line stands alone. */
function addGap(rows: Row[], expected: Keyed[], actual: Keyed[], medium: Medium): void {
  const lastBlank = actual.findLastIndex(({ key }) => key === "");
  let next = 0;
  for (const { line, key } of expected) {
    if (medium === "stdout" && line.text === "" && line.typed !== undefined) {
      rows.push({ expected: line, actual: line });
    } else if (key || next > lastBlank) rows.push({ expected: line });
    else {
      for (; actual[next]?.key; next++) rows.push({ actual: actual[next]?.line });
      rows.push({ expected: line, actual: actual[next++]?.line });
    }
  }
  for (const { line } of actual.slice(next)) rows.push({ actual: line });
}

function addLastGap(rows: Row[], expected: Keyed[], actual: Keyed[], medium: Medium): void {
  const isEmpty = (last?: Keyed): boolean => last?.line.text === "" && !last.line.typed;
  const firstMissing = expected.findIndex(({ key }) => key);
  if (firstMissing >= 0) {
    // The output ends early, so none of its blank lines stands for a later one.
    const blanks = actual.slice(0, isEmpty(actual.at(-1)) && rows.length === 0 ? -1 : undefined);
    const before = expected.slice(0, firstMissing);
    const count = before.filter(
      ({ line }) => medium !== "stdout" || line.typed === undefined,
    ).length;
    addGap(rows, before, blanks.slice(0, count), medium);
    const missing = expected.slice(firstMissing, isEmpty(expected.at(-1)) ? -1 : undefined);
    for (const { line } of missing) rows.push({ expected: line });
  } else if (isEmpty(expected.at(-1)) && isEmpty(actual.at(-1))) {
    addGap(rows, expected.slice(0, -1), actual.slice(0, -1), medium);
    rows.push({});
  } else {
    // The empty rest after the sample's last line break is not a line, so it cannot be missing.
    const isOverrun = isEmpty(expected.at(-1)) && actual.at(-1)?.key;
    addGap(rows, isOverrun ? expected.slice(0, -1) : expected, actual, medium);
  }
}

function withInput(line: Line, typed: string | undefined, medium: Medium): Line {
  if (typed === undefined) return line;
  if (medium === "stdout") return { ...line, typed };
  if (!line.text.endsWith(typed)) return line;
  return { ...line, typed, text: line.text.slice(0, line.text.length - typed.length) };
}

/** Makes one line, with a line break inside, of two that the other side has as one. */
function joinBroken(lines: Keyed[], other: Set<string>): Keyed[] {
  const joined: Keyed[] = [];
  for (const current of lines) {
    const previous = joined.at(-1);
    const key = previous?.key + current.key;
    const isOpen = previous?.key && previous.line.typed === undefined && !previous.isCut;
    if (isOpen && current.key && other.has(key) && !other.has(current.key)) {
      const text = `${previous.line.text}\n${current.line.text}`;
      const line = { ...previous.line, text, typed: current.line.typed };
      joined[joined.length - 1] = { ...current, line, key };
    } else joined.push(current);
  }
  return joined;
}
