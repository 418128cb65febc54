// Follows a line of source through edits.

/** The index in `after` of the line that was at `index`, or of what has taken its place. */
export function movedLine(
  before: readonly string[],
  after: readonly string[],
  index: number,
): number {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  if (index < start) return index;
  if (index >= before.length - end) return index + after.length - before.length;

  // Between the first edit and the last, go by the nearest line that each side has just once.
  const [old, now] = [before, after].map((lines) => lines.slice(start, lines.length - end));
  const [inOld, inNow] = [uniqueLines(old), uniqueLines(now)];
  const place = index - start;
  const [anchor] = [...inOld]
    .flatMap(([text, from]) => {
      const to = inNow.get(text);
      return to === undefined ? [] : { from, to };
    })
    .sort((one, other) => Math.abs(one.from - place) - Math.abs(other.from - place));
  const moved = anchor ? place + anchor.to - anchor.from : place;
  return start + Math.max(0, Math.min(moved, after.length - end - start - 1));
}

/** Each line that comes only once, with its index. */
function uniqueLines(lines: readonly string[] = []): Map<string, number> {
  const last = new Map(lines.map((text, index) => [text, index]));
  const repeated = new Set(lines.filter((text, index) => last.get(text) !== index));
  return new Map([...last].filter(([text]) => !repeated.has(text)));
}
