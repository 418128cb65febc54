// Whether a text fits a pattern with holes. This alone decides a verdict, and it never guesses.
//
// The text is read once, line by line, while a short list holds each place in the pattern that the
// lines so far may have led to. It gives up as soon as that list is empty.

import { type Flags, lineKey } from "../../text/flags.js";
import type { Span } from "../../text/pair.js";

/** What stands for a hole in a pattern. Unicode keeps these two characters for such private use. */
export const [ANY, SKIP] = ["\ufffe", "\uffff"];

/** One line of the text, and the segments of the pattern that took it: `from` up to `to`. */
export interface MatchedLine {
  readonly from: number;
  readonly to: number;
  readonly line: Span;
  readonly before?: MatchedLine | undefined;
}

/**
 * In stdout a skip can start in a prompt's line, so a skipped line that looks like that prompt may be
 * taken for it. That can be undone until so many more skips have begun, which keeps the time linear.
 */
const MAX_OPEN_SKIPS = 50;

/** Cuts a pattern after each line break and each skip. */
export function segmentsOf(pattern: string): string[] {
  return `${pattern}.`
    .split(/(?<=[\n\uffff])/)
    .map((text, index, { length }) => (index < length - 1 ? text : text.slice(0, -1)));
}

/** The pattern for one line. A skip at its end takes the rest of the line, and any other is empty. */
export function linePattern(segments: readonly string[], from: number, to: number): string {
  const text = segments.slice(from, to).join("");
  return text.replace(/\uffff$/, ANY).replace(/[\n\uffff]/g, "");
}

/** Where the holes are in a line that has these texts around them. Undefined if it does not fit. */
export function spansIn(fixed: string[], line: string, sharesSpaces = false): Span[] | undefined {
  const first = fixed[0] ?? "";
  if (fixed.length === 1 ? line !== first : !line.startsWith(first)) return undefined;
  const rest = fixed.slice(1);
  const spans: Span[] = [];
  let start = first.length;
  for (const [index, text] of rest.entries()) {
    // With -b, the spaces on both sides of an empty hole count as one.
    if (sharesSpaces && text[0] === " " && line[start - 1] === " ") start--;
    const end = index < rest.length - 1 ? line.indexOf(text, start) : line.length - text.length;
    if (end < start || !line.startsWith(text, end)) return undefined;
    spans.push([start, end]);
    start = end + text.length;
  }
  return spans;
}

/** Whether a line fits, given its `lineKey`. */
type LineTest = (key: string) => boolean;

function lineTest(pattern: string, flags: Flags): LineTest {
  const fixed = lineKey(pattern, flags).split(ANY);
  if (fixed.length === 1) return (key) => key === fixed[0];
  // Before an empty hole at the end, spaces are trailing ones, which the key has lost.
  const isLost = lineKey(" ", flags) === "" && fixed.at(-1) === "";
  const spaces = isLost ? " ".repeat(fixed.join("").length) : "";
  return (key) => !!spansIn(fixed, key + spaces, flags.ignoreSpaceChange);
}

/** The last MatchedLine of the way that gets furthest. The text fits if that has taken all the segments. */
export function follow(segments: readonly string[], text: string, flags: Flags): MatchedLine {
  const known = new Map<number, LineTest>();
  const testFor = (from: number, to: number): LineTest => {
    const id = from * segments.length + to;
    const test = known.get(id) ?? lineTest(linePattern(segments, from, to), flags);
    known.set(id, test);
    return test;
  };

  let best: MatchedLine = { from: 0, to: 0, line: [0, -1] };
  /** Ways that are not yet at this segment can do nothing that a skip further on could not. */
  let floor = 0;
  const skips: number[] = [];
  const advance = (
    before: MatchedLine,
    key: string,
    line: Span,
    ways: Map<number, MatchedLine>,
  ): void => {
    const from = before.to;
    for (let to = from + 1; to <= segments.length && testFor(from, to)(key); to++) {
      const isSkip = segments[to - 1]?.endsWith(SKIP);
      // What follows the last line break of the text is for the last segment alone.
      if (!ways.has(to) && (line[1] === text.length) === (to === segments.length)) {
        const step = { from, to, line, before };
        ways.set(to, step);
        if (to > best.to) best = step;
        if (isSkip && to > (skips.at(-1) ?? 0)) {
          skips.push(to);
          const startsLine = segments[to - 1] === SKIP && !segments[to - 2]?.endsWith(SKIP);
          floor = Math.max(floor, startsLine ? to : (skips.at(-MAX_OPEN_SKIPS) ?? 0));
        }
      }
      if (!isSkip) break;
    }
  };

  let ways = new Map([[0, best]]);
  /** While a skip is the only way, the test for the line that ends it. All other lines change nothing. */
  let endsSkip: LineTest | undefined;
  for (let start = 0, end = 0; start <= text.length && ways.size > 0; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const key = lineKey(text.slice(start, end), flags);
    if (endsSkip && !endsSkip(key) && !(flags.ignoreBlankLines && endsSkip(""))) continue;
    if (flags.ignoreBlankLines) {
      if (key === "" && end < text.length) continue;
      // The pattern may have blank lines here that the text lacks. Such a line ends before it starts.
      for (const step of ways.values()) advance(step, "", [start, start - 1], ways);
    }
    const next = new Map<number, MatchedLine>();
    for (const step of ways.values()) {
      if (step.to < floor) continue;
      if (segments[step.to - 1]?.endsWith(SKIP)) next.set(step.to, step);
      advance(step, key, [start, end], next);
    }
    ways = next;
    const [to = 0, other] = ways.keys();
    endsSkip = !other && segments[to - 1]?.endsWith(SKIP) ? testFor(to, to + 1) : undefined;
  }
  return best;
}
