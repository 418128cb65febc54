// Whether two texts are the same under GNU diff's flags, and what white space is to diff.

import { nearDifferences } from "./pair.js";

/** Which differences to accept. The names are those of GNU diff's long options. */
export type DiffFlags = { readonly [name in keyof typeof FLAGS]?: boolean };

/** The rules of a comparison: diff's flags, and what a course leaves free besides. */
export interface Flags extends DiffFlags {
  /** The wording of each prompt is free. */
  readonly ignorePrompts?: boolean;
  /** Any ending but a crash will do. */
  readonly ignoreExitCode?: boolean;
  /** Two numbers are equal if they differ by no more than this. */
  readonly tolerance?: number;
}

export const FLAGS = {
  ignoreCase: { letter: "i", meaning: "ignore the case of A to Z" },
  ignoreAllSpace: { letter: "w", meaning: "ignore all white space in a line" },
  ignoreSpaceChange: { letter: "b", meaning: "ignore the amount of white space" },
  ignoreBlankLines: { letter: "B", meaning: "ignore blank lines" },
  ignoreTrailingSpace: { letter: "Z", meaning: "ignore white space at the end of a line" },
} as const;

/** White space is what C's isspace takes it to be. */
const SPACES = /[ \t-\r]+/g;

export function hasText(text: string): boolean {
  return /[^ \t-\r]/.test(text);
}

export function squeeze(text: string): string {
  return text.replace(SPACES, "");
}

/** Two lines that start with so much in common are the same line to a reader. */
const MAX_KEY = 10_000;

/** What a line is known by when lines are paired: its start, without white space. */
export function pairingKey(line: string): string {
  return squeeze(line.slice(0, MAX_KEY));
}

/** Drops white space at the end of each line. The lookbehind keeps a long run linear. */
export function trimSpace(text: string): string {
  return text.replace(/(?<![ \t\v\f\r])[ \t\v\f\r]+(?=\n|$)/g, "");
}

/** The offset after `count` characters that are not white space, and up to `spaces` that are. */
export function offsetAfter(text: string, count: number, spaces: number): number {
  const isSpace = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code === 32 || (code >= 9 && code <= 13);
  };
  let offset = 0;
  for (let seen = 0; seen < count && offset < text.length; offset++) if (!isSpace(offset)) seen++;
  for (let taken = 0; taken < spaces && isSpace(offset); taken++) offset++;
  return offset;
}

/** Two lines are the same if their keys are. It takes many lines at once too. */
export function lineKey(text: string, flags: Flags): string {
  const key = flags.ignoreCase ? text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : text;
  if (flags.ignoreAllSpace) return key.replace(/[ \t\v\f\r]+/g, "");
  if (!flags.ignoreSpaceChange && !flags.ignoreTrailingSpace) return key;
  const trimmed = trimSpace(key);
  return flags.ignoreSpaceChange ? trimmed.replace(/[ \t\v\f\r]{2,}|[\t\v\f\r]/g, " ") : trimmed;
}

/** To diff, a missing last line break is white space at the end of a line, which a flag may ignore. */
export function completed(text: string, flags: Flags): string {
  return text !== "" && !text.endsWith("\n") && lineKey(" ", flags) === "" ? `${text}\n` : text;
}

function textKey(text: string, flags: Flags): string {
  const key = lineKey(completed(text, flags), flags);
  return flags.ignoreBlankLines ? key.replace(/^\n+|(?<=\n)\n+/g, "") : key;
}

export function matches(expected: string, actual: string, flags: Flags): boolean {
  if (expected === actual) return true;
  const [wanted, got] = nearDifferences(expected, actual);
  // Long texts that differ in wording do so near here, which spares a pass over all of them.
  const [left = "", right = ""] = [wanted, got].map((text) => lineKey(pairingKey(text), flags));
  if (!left.startsWith(right) && !right.startsWith(left)) return false;
  return textKey(wanted, flags) === textKey(got, flags);
}

/** The mildest flags that accept the text, as in "-i -B", if any do. Not every autograder has -Z. */
export function acceptingFlags(...texts: [expected: string, actual: string]): string | undefined {
  const [expected, actual] = nearDifferences(...texts);
  let flags: Flags = Object.fromEntries(Object.keys(FLAGS).map((name) => [name, true]));
  if (!matches(expected, actual, flags)) return undefined;
  const needed: string[] = [];
  for (const [name, { letter }] of Object.entries(FLAGS)) {
    const without = { ...flags, [name]: false };
    if (matches(expected, actual, without)) flags = without;
    else needed.push(letter === "Z" ? "-Z (or -b)" : `-${letter}`);
  }
  return needed.join(" ");
}

/** Just the rules, of options that hold more. */
export const rulesIn = (options: Flags): Flags =>
  Object.fromEntries(
    Object.entries(options).filter(
      ([name, value]) => /^(?:ignore|tolerance)/.test(name) && value !== undefined,
    ),
  );
