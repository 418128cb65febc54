// How two lines differ, in words.

import { ESCAPE } from "../../core/text/controls.js";
import { quote } from "../../core/text/visible.js";
import { type Flags, lineKey, offsetAfter, squeeze } from "../text/flags.js";
import { sharedEnds } from "../text/pair.js";

export interface Words {
  readonly words: string;
  /** False where only white space differs. */
  readonly isWording: boolean;
}

const PUNCTUATION: Readonly<Record<string, string>> = {
  ",": "comma",
  ".": "period",
  ":": "colon",
  ";": "semicolon",
  "!": "exclamation mark",
  "?": "question mark",
};

/** "a space" or "3 spaces"; "an extra space" or "3 extra spaces". */
export function counted(count: number, noun: string): string {
  return count === 1 ? `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}` : `${count} ${noun}s`;
}

export function missing(count: number, noun: string): string {
  return `${counted(count, noun)} ${count === 1 ? "is" : "are"} missing`;
}

function times(count: number): string {
  return ["once", "twice"][count - 1] ?? `${count} times`;
}

/** `cursor` was added to both lines where input follows, and is never quoted. */
export function describeLines(expected: string, actual: string, flags: Flags, cursor = ""): Words {
  const [wanted, got] = [lineKey(expected, flags), lineKey(actual, flags)];
  if (actual.includes("\x1b") && lineKey(actual.replace(ESCAPE, ""), flags) === wanted) {
    const printed = actual.endsWith(cursor)
      ? actual.slice(0, actual.length - cursor.length)
      : actual;
    return { words: `colour codes or other escapes in ${quote(printed)}`, isWording: true };
  }
  if (squeeze(wanted) !== squeeze(got)) {
    return { words: describeWording(expected, actual), isWording: true };
  }
  // The flags say where the first difference that counts is; the lines themselves say what it is.
  const count = squeeze(wanted.slice(0, sharedEnds(wanted, got).start)).length;
  return { words: describeSpacing(expected, actual, count), isWording: false };
}

/** Describes the white space after `count` other characters. */
function describeSpacing(expected: string, actual: string, count: number): string {
  const shared = expected.slice(0, offsetAfter(expected, count, 0));
  const gapIn = (line: string): string =>
    /^[ \t-\r]*/.exec(line.slice(offsetAfter(line, count, 0)))?.[0] ?? "";
  const [wanted, got] = [gapIn(expected), gapIn(actual)];
  const next = expected.charAt(shared.length + wanted.length);
  const after = `after ${quote(shared.slice(shared.lastIndexOf(" ") + 1))}`;

  let place = PUNCTUATION[next] ? `before the ${PUNCTUATION[next]}` : after;
  if (next === "") place = `at the end of the line, ${after}`;
  if (shared === "") place = next === "" ? "on a blank line" : "at the start of the line";

  if (wanted.includes("\n") !== got.includes("\n")) {
    return `${got.includes("\n") ? "an extra line break" : "a line break is missing"} ${place}`;
  }
  if (wanted.startsWith(got)) {
    return `${missing(wanted.length - got.length, spaceNoun(wanted.slice(got.length)))} ${place}`;
  }
  if (got.startsWith(wanted)) {
    const noun = `extra ${spaceNoun(got.slice(wanted.length))}`;
    return `${counted(got.length - wanted.length, noun)} ${place}`;
  }
  const name = (gap: string): string => counted(gap.length, spaceNoun(gap));
  return `${name(got)} in place of ${name(wanted)} ${place}`;
}

function spaceNoun(gap: string): string {
  if (/^ +$/.test(gap)) return "space";
  if (/^\t+$/.test(gap)) return "tab";
  return /^\r+$/.test(gap) ? "carriage return" : "white space character";
}

/** A difference is widened to whole words, by at most so many characters. */
const MAX_WORD = 25;
const IN_WORD = /[\p{L}\p{N}\p{M}\p{Cs}]/u;

/** Whether this character is part of a word or a number, as the point of 3.14 is. */
function hasWordAt(line: string, at: number): boolean {
  return IN_WORD.test(line.charAt(at)) || /^\d[.,]\d/.test(line.slice(Math.max(0, at - 1), at + 2));
}

function describeWording(expected: string, actual: string): string {
  let { start, end } = sharedEnds(expected, actual);
  /** Whether a cut before this offset, or so far from the end if it is negative, would split a word. */
  const splits = (at: number): boolean =>
    [expected, actual].some((line) => {
      const cut = at < 0 ? line.length + at : at;
      return hasWordAt(line, cut - 1) && hasWordAt(line, cut);
    });
  const [minStart, minEnd] = [Math.max(0, start - MAX_WORD), Math.max(0, end - MAX_WORD)];
  while (start > minStart && splits(start)) start--;
  while (end > minEnd && splits(-end)) end--;
  const [wanted = "", got = ""] = [expected, actual].map((line) =>
    line.slice(start, line.length - end),
  );

  const repeated = /^(\W)\1*$/.exec(wanted + got)?.[1];
  if (repeated && expected[start - 1] === repeated) {
    let shared = 0;
    while (expected[start - 1 - shared] === repeated) shared++;
    return `${quote(repeated)} appears ${times(shared + got.length)} here, but should appear ${times(shared + wanted.length)}`;
  }
  const context = expected.slice(Math.max(0, start - 20), start).trim();
  const place = context ? `after ${quote(context.split(" ").at(-1) ?? "")}` : "at the line's start";
  if (got === "") return `${quote(wanted)} is missing ${place}`;
  if (wanted === "") return `an extra ${quote(got)} ${place}`;
  const capitals = wanted.toLowerCase() === got.toLowerCase() ? " (capitals differ)" : "";
  return `${quote(got)} in place of ${quote(wanted)}${capitals}`;
}
