import { squeeze } from "../text/flags.js";

/** Output that ends by repeating itself far more often than the sample does. */
export interface Loop {
  /** The output, up to the first round that is too many. */
  readonly before: string;
  /** The offset at which the repeating starts. */
  readonly start: number;
  /** What is repeated. */
  readonly round: string;
}

/** Characters in one round: a menu of two screens. */
const MAX_ROUND = 4000;
/** A few rounds too many are a count that is off, and not a loop without end. */
const MIN_EXTRA_ROUNDS = 5;
/** A shorter repetition is more likely a rule of dashes. */
const MIN_LENGTH = 100;

export function loopIn(output: string, expected: () => string): Loop | undefined {
  const end = output.trimEnd().length;
  for (let period = 1; period <= MAX_ROUND && period * MIN_EXTRA_ROUNDS <= end; period++) {
    let start = end - period;
    while (start > 0 && output[start - 1] === output[start - 1 + period]) start--;
    if (end - start < Math.max(MIN_LENGTH, period * MIN_EXTRA_ROUNDS)) continue;

    const lineStart = output.slice(start, start + period).indexOf("\n") + 1;
    const round = output.slice(start + lineStart, start + lineStart + period);
    const allowed = occurrences(squeeze(round), squeeze(expected()));
    if ((end - start) / period < allowed + MIN_EXTRA_ROUNDS) return undefined;
    return { before: output.slice(0, start + lineStart + (allowed + 1) * period), start, round };
  }
  return undefined;
}

function occurrences(part: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}
