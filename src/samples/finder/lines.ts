// Sets a page's lines beside those that a program printed between two inputs.

import { type Hole, type Printed, SKIPPED } from "../../core/transcript/transcript.js";
import { actualText } from "../../judge/text/lines.js";
import type { PageLine } from "../pages/blocks.js";
import { indentOf } from "../pages/rows.js";

/** Characters of a prompt that are looked for: several rows of a screen, and still a small pattern. */
const MAX_PROMPT = 1000;
const ELLIPSIS = /^\s*[[(]?(?:\.{3,}|\. \. \.|…|⋮)[\])]?\s*$/;
/** As `--snip--`, `[snip]` or `... (20 lines omitted) ...`. */
const SNIP = /^\s*[-.…<[(][-.…<[( ]*(?:snip|(?:\w+ ){0,3}omitted)[-.…>\]) ]+$/i;
const TRACEBACK = "Traceback (most recent call last):";

/** A line as a page can hold it: without colours, tabs, or spaces at its end. */
export const shown = (line: string): string => actualText(line, "copy");

export const isEllipsis = (line: PageLine | undefined): boolean =>
  [ELLIPSIS, SNIP].some((mark) => mark.test(line?.text ?? ""));

/** How many lines from `at` on are the frames of a Python traceback, which differ from one computer to the next. */
function framesAt(lines: readonly string[], at: number): number {
  if (!lines[at - 1]?.endsWith(TRACEBACK)) return 0;
  const indented = lines.slice(at).findIndex((line) => !line.startsWith(" "));
  return Math.max(0, indented);
}

export interface Merged extends Printed {
  /** How many of the page's lines it took. */
  readonly count: number;
  /** How far apart they are: 1 for a line that begins alike on both sides, 2 for any other. */
  readonly distance: number;
}

/**
 * The page's text, with each line that the program printed too as the program has it. Unless it
 * must take `all` the lines, it stops once the program's are used up.
 */
export function merge(page: readonly PageLine[], printed: readonly string[], all: boolean): Merged {
  const keys = printed.map(shown);
  const holes: Hole[] = [];
  let output = "";
  let next = 0;
  let count = 0;
  let distance = 0;
  const placeOf = (line?: PageLine): number => (line ? keys.indexOf(shown(line.text), next) : -1);
  const texts = page.map(({ text }) => text);
  const skip = (): void => {
    holes.push({ kind: "skip", at: output.length, length: SKIPPED.length });
    output += SKIPPED;
  };
  for (let line = page[0]; line; line = page[count]) {
    if (!all && next >= printed.length && !isEllipsis(line)) break;
    const [frames, ownFrames] = [framesAt(texts, count), framesAt(keys, next)];
    const isOther = (): boolean =>
      texts.slice(count, count + frames).join() !== keys.slice(next, next + ownFrames).join();
    if (frames > 0 && ownFrames > 0 && isOther()) {
      skip();
      [count, next] = [count + frames, next + ownFrames];
      continue;
    }
    const [place, following] = [placeOf(line), page[++count]];
    if (isEllipsis(line) && place !== next) {
      skip();
      next = placeOf(following) < 0 ? printed.length : placeOf(following);
      continue;
    }
    const isFound = place === next || (place > next && line.text.trim() !== "");
    output += `${isFound ? printed[place] : line.text}\n`;
    distance += isFound ? 2 * (place - next) : beginsAlike(line.text, keys[next] ?? "") ? 1 : 2;
    if (isFound) next = place + 1;
    else if (placeOf(following) !== next) next++;
  }
  distance += 2 * Math.max(0, printed.length - next);
  return { output, ...(holes[0] && { holes }), count, distance };
}

/** Random numbers aside, the length of the prompt at the start of this line. */
export function promptLengthIn({ text }: PageLine, prompt: string): number | undefined {
  if (text.startsWith(prompt)) return prompt.length;
  const pattern = prompt
    .slice(0, MAX_PROMPT)
    .replace(/[^\w\s]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/\d+(?=\D)/g, "\\d+");
  return new RegExp(`^${pattern}`).exec(text)?.[0].length;
}

/**
 * Whether a page's line may be this printed one in other words or numbers: it begins with the same
 * long word, or with the same two. This only picks the blocks that are worth a run and a report.
 */
export function beginsAlike(line: string, printed: string): boolean {
  const rough = (text: string): string =>
    text.trim().toLowerCase().replace(/\d+/g, "0").replace(/\s+/g, " ");
  const stem = /^(?:\p{L}{4,}|\S+ \S+|\S+)/u.exec(rough(printed))?.[0];
  return !!stem && rough(line).startsWith(stem);
}

export function resembles(lines: readonly PageLine[], printed: readonly string[]): boolean {
  return lines.some(({ text }) => printed.some((each) => beginsAlike(text, each)));
}

/** The widths of what may be the page's and not the program's: nothing, an indentation, line numbers. */
export function marginsOf(lines: readonly PageLine[]): number[] {
  const least = (widths: number[]): number => widths.reduce((a, b) => Math.min(a, b), Infinity);
  const indent = least(lines.map(({ text }) => (text.trim() ? indentOf(text) : Infinity)));
  const numbers = lines.map(({ text }, index) => {
    const [whole = "", number] = /^ *(\d+)[.:)]?(?: *\|)?(?: +|$)/.exec(text) ?? [];
    return Number(number) !== index + 1 ? 0 : whole === text ? Infinity : whole.length;
  });
  return [...new Set([0, indent, least(numbers)])].filter(Number.isFinite);
}

export function withoutMargin(lines: readonly PageLine[], width: number): PageLine[] {
  return lines.map(({ text, mark, ...line }) => ({
    ...line,
    text: text.slice(width),
    mark: mark && { ...mark, at: Math.max(0, mark.at - width) },
  }));
}
