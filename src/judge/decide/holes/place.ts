// Where each hole of a pattern is in a text. Past the first line that does not fit this is a guess,
// which only words a report, or comes with a warning.

import { type Flags, pairingKey } from "../../text/flags.js";
import { MAX_EXTRA_LINES } from "../../text/lines.js";
import { pairKeys, type Span } from "../../text/pair.js";
import { ANY, follow, linePattern, type MatchedLine, SKIP, segmentsOf, spansIn } from "./match.js";

const HOLE = /[\ufffe\uffff]/g;
const WORD = /\p{L}+|\p{N}+|\S/gu;
/** A line with much more than this in its holes is not one that a person reads. */
const MAX_FILLING = 10_000;

/** The span of the text for each hole, in order; undefined for one that has no place. */
export function placeHoles(pattern: string, text: string, flags: Flags): (Span | undefined)[] {
  const segments = segmentsOf(pattern);
  let last: MatchedLine | undefined = follow(segments, text, flags);
  if (last.to < segments.length) {
    // A blank line fits almost anywhere, and a skip may have taken the very line that differs.
    while (last.before && segments[last.to - 1] === "\n") last = last.before;
    if (last.before && segments[last.to - 1]?.endsWith(SKIP)) last = last.before;
  }
  const guessed = guessSteps(segments, last, text);
  const steps: MatchedLine[] = [];
  for (; last?.before; last = last.before) steps.push(last);
  const all = steps.reverse().concat(guessed);

  return all.flatMap(({ from, to, line: [start, end] }, index) => {
    const own = segments.slice(from, to).join("");
    const holes = [...own.matchAll(HOLE)];
    if (holes.length === 0) return [];
    const [wanted, got] = [
      linePattern(segments, from, to),
      text.slice(start, Math.max(start, end)),
    ];
    const spans = (spansIn(wanted.split(ANY), got) ?? guessSpans(wanted, got)).values();
    return holes.map(({ 0: hole, index: at }): Span | undefined => {
      if (hole === SKIP && at < own.length - 1) return [start, start];
      const span = spans.next().value;
      if (hole === ANY) return span && [start + span[0], start + span[1]];
      const isLast = to === segments.length - 1 && segments[to] === "";
      return [start + (span?.[0] ?? 0), isLast ? text.length : (all[index + 1]?.line[0] ?? 0)];
    });
  });
}

/** A MatchedLine for each segment after `last`. Lines that the aligner cannot pair are counted off. */
function guessSteps(segments: readonly string[], last: MatchedLine, text: string): MatchedLine[] {
  const rest = segments.slice(last.to);
  let start = Math.min(last.line[1] + 1, text.length);
  const lines =
    rest[0] === undefined ? [] : text.slice(start).split("\n", rest.length + MAX_EXTRA_LINES);
  const keys = rest.map((segment) => pairingKey(segment.replace(HOLE, "")));
  const pairs = pairKeys(keys, lines.map(pairingKey), "alike");
  const steps: MatchedLine[] = [];
  let next = 0;
  const take = (): Span => {
    const line: Span = [start, start + (lines[next++]?.length ?? 0)];
    start = Math.min(line[1] + 1, text.length);
    return line;
  };
  for (const [paired, partner] of [...pairs, [rest.length, lines.length] as const]) {
    for (let index = steps.length; index <= paired && index < rest.length; index++) {
      // After a skip, lines are counted back from the next pair.
      if (index === paired || rest[index - 1]?.endsWith(SKIP))
        while (next < partner - (paired - index)) take();
      const hasLine = index === paired || (next < partner && rest[index] !== SKIP);
      const from = last.to + index;
      steps.push({ from, to: from + 1, line: hasLine ? take() : [start, start - 1] });
    }
  }
  return steps;
}

/** For a line that does not fit: each hole is what lies between the words that are beside it. */
function guessSpans(pattern: string, line: string): (Span | undefined)[] {
  const wordsOf = (text: string): RegExpExecArray[] => [...text.matchAll(WORD)];
  const [wanted, got] = [wordsOf(pattern), wordsOf(line.slice(0, pattern.length + MAX_FILLING))];
  const keysOf = (words: RegExpExecArray[]): string[] => words.map(([word]) => word.toLowerCase());
  const partners = new Map(pairKeys(keysOf(wanted), keysOf(got)));
  const endOf = (word?: RegExpExecArray): number => (word ? word.index + word[0].length : 0);
  return wanted.flatMap(({ 0: word, index: at }, index): (Span | undefined)[] => {
    if (word !== ANY) return [];
    const [before, after] = [-1, 1].map((side) => got[partners.get(index + side) ?? -1]);
    if (!got[0] || (wanted[index - 1] && !before) || (wanted[index + 1] && !after))
      return [undefined];
    let [start, end] = [endOf(before), after?.index ?? line.length];
    // As many spaces as the pattern has beside the hole are not the hole's.
    const isSpace = (place: number): boolean => start < end && /\s/.test(line.charAt(place));
    for (let left = at - endOf(wanted[index - 1]); left > 0 && isSpace(start); left--) start++;
    const spaces = (wanted[index + 1]?.index ?? pattern.length) - at - 1;
    for (let left = spaces; left > 0 && isSpace(end - 1); left--) end--;
    return [[start, end]];
  });
}
