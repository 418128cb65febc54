// In stdout, what follows an input goes on in its prompt's line. This starts a new line there.

import { offsetAfter, pairingKey, trimSpace } from "./flags.js";
import type { Line } from "./lines.js";
import { isSimilar } from "./pair.js";

/** A line, and its text without white space. */
export interface Keyed {
  readonly line: Line;
  readonly key: string;
  /** Cut from the front of a longer line of stdout, where the input was typed. */
  readonly isCut?: boolean;
}

interface Prompt {
  readonly key: string;
  /** The most white space that belongs to it rather than to what follows. */
  readonly spaces: number;
  /** The key of what follows it in its line. */
  readonly next: string;
}

/** Prompts tried on each line. A program has fewer, unless they hold a counter, and then they are alike. */
const MAX_TRIED = 50;
/** No prompt is longer, so the text that follows one is looked for only so far. */
const MAX_REWORDED = 300;
/** Text of this length is not found in another line by accident. */
const TELLING_LENGTH = 8;

export function cutAtPrompts(actual: Keyed[], expected: Keyed[], known: Set<string>): Keyed[] {
  const all = expected.flatMap(({ line: { text, typed }, key }, index): Prompt[] => {
    if (!key || typed === undefined) return [];
    const next = expected[index + 1];
    const spaces = /^\s/.test(next?.line.text ?? "")
      ? text.length - trimSpace(text).length
      : Infinity;
    return [{ key, spaces, next: next?.key ?? "" }];
  });
  const prompts = new Map(all.map((prompt) => [prompt.key, prompt]));
  const lengths = [...new Set(all.map(({ key }) => key.length))]
    .slice(0, MAX_TRIED)
    .sort((left, right) => right - left);
  const followed = [...new Map(all.map((prompt) => [prompt.next, prompt])).values()]
    .filter(({ next }) => next)
    .slice(0, MAX_TRIED);

  /** The prompt that starts a line. One in other words is known by what follows it. */
  const promptOf = (key: string, isFirst: boolean): Prompt | undefined => {
    const length = lengths.find((length) => prompts.has(key.slice(0, length)));
    if (length !== undefined) return prompts.get(key.slice(0, length));
    const start = key.slice(0, MAX_REWORDED);
    const reworded = followed.flatMap((prompt) => {
      const head = start.slice(0, Math.max(0, start.indexOf(prompt.next.slice(0, MAX_TRIED), 1)));
      const isTelling = isFirst && prompt.next.length >= TELLING_LENGTH;
      return head && (isTelling || isSimilar(head, prompt.key)) ? { ...prompt, key: head } : [];
    });
    return reworded.sort((left, right) => left.key.length - right.key.length)[0];
  };

  return actual.flatMap(({ line, key }) => {
    const pieces: Keyed[] = [];
    let { text } = line;
    let column = 0;
    while (!known.has(key)) {
      const prompt = promptOf(key, pieces.length === 0);
      if (!prompt) break;
      const end = offsetAfter(text, prompt.key.length, prompt.spaces);
      pieces.push({
        line: { ...line, text: text.slice(0, end), column },
        key: prompt.key,
        isCut: true,
      });
      [text, key, column] = [text.slice(end), key.slice(prompt.key.length), column + end];
    }
    return [
      ...pieces,
      { line: { ...line, text, column }, key: pieces.length > 0 ? pairingKey(text) : key },
    ];
  });
}
