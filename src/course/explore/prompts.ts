// Whether two prompts ask the same. It is a guess, which only chooses what to type.

import type { Input } from "../../core/stdio/stdio.js";
import { plainText } from "../../core/text/controls.js";

/** Characters at the end of the output: more than any prompt has. */
const PROMPT_REACH = 500;

export interface Prompt {
  /** The last line with text. */
  readonly line: string;
  /** That line with 0 for each number. */
  readonly shape: string;
  /** The shape before and after a line that was typed earlier, as in "Ada, your move:". */
  readonly around: readonly [string, string] | undefined;
}

const shapeOf = (text: string): string => text.replace(/\d+(?:[.,]\d+)*/g, "0");

export function promptOf(output: string, typed: readonly Input[]): Prompt {
  const line = plainText(output.slice(-PROMPT_REACH)).trim().split("\n").at(-1) ?? "";
  const shape = shapeOf(line);
  const name = typed
    .flatMap((input) => (input && line.includes(input) ? shapeOf(input.trim()) : []))
    .filter(
      (input) => /\p{L}/u.test(input) && ` ${wordsOf(shape)} `.includes(` ${wordsOf(input)} `),
    )
    .reduce((longest, input) => (input.length > longest.length ? input : longest), "");
  const at = name ? shape.indexOf(name) : -1;
  const around = [shape.slice(0, at), shape.slice(at + name.length)] as const;
  return { line, shape, around: at < 0 ? undefined : around };
}

const wordsOf = (text: string): string => text.match(/[\p{L}\d]+/gu)?.join(" ") ?? "";

export function isSame(left: Prompt, right: Prompt): boolean {
  const fits = ({ around }: Prompt, { shape }: Prompt): boolean =>
    !!around && shape.startsWith(around[0]) && shape.endsWith(around[1]);
  return left.shape === right.shape || fits(left, right) || fits(right, left);
}
