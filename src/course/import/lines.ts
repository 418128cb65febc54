// Sets a page's lines beside those that a program printed between two inputs.

import { type Hole, type Printed, SKIPPED } from "../../core/transcript/transcript.js";
import { actualText } from "../../judge/verdict/lines.js";
import type { PageLine } from "../pages/blocks.js";

const ELLIPSIS = /^\s*[[(]?(?:\.{3,}|\. \. \.|…|⋮)[\])]?\s*$/;

/** A line as a page can hold it: without colours, tabs, or spaces at its end. */
export const shown = (line: string): string => actualText(line, "copy");

export const isEllipsis = (line: PageLine | undefined): boolean => ELLIPSIS.test(line?.text ?? "");

export interface Merged extends Printed {
  /** How many of the page's lines it took. */
  readonly count: number;
  /** How many lines only one side has. */
  readonly misses: number;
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
  let misses = 0;
  const placeOf = (line?: PageLine): number => (line ? keys.indexOf(shown(line.text), next) : -1);
  for (const line of page) {
    if (!all && next >= printed.length && !isEllipsis(line)) break;
    const [place, following] = [placeOf(line), page[++count]];
    if (isEllipsis(line) && place !== next) {
      holes.push({ kind: "skip", at: output.length, length: SKIPPED.length });
      output += SKIPPED;
      next = placeOf(following) < 0 ? printed.length : placeOf(following);
      continue;
    }
    const isFound = place === next || (place > next && line.text.trim() !== "");
    output += `${isFound ? printed[place] : line.text}\n`;
    misses += isFound ? place - next : 1;
    if (isFound) next = place + 1;
    else if (placeOf(following) !== next) next++;
  }
  misses += Math.max(0, printed.length - next);
  return { output, ...(holes[0] && { holes }), count, misses };
}

/** Random numbers aside, the length of the prompt at the start of this line. */
export function promptLengthIn({ text }: PageLine, prompt: string): number | undefined {
  if (text.startsWith(prompt)) return prompt.length;
  const pattern = prompt
    .slice(0, 1000)
    .replace(/[^\w\s]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/\d+(?=\D)/g, "\\d+");
  return new RegExp(`^${pattern}`).exec(text)?.[0].length;
}
