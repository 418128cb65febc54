// The line editor: a pure function of the line and a key.

import { firstCharacter, lastCharacter } from "../text/characters.js";
import { withoutControls } from "../text/controls.js";
import type { Input } from "./stdio.js";

/** The line being typed, split at the cursor. */
export interface Draft {
  readonly before: string;
  readonly after: string;
}

export const EMPTY_DRAFT: Draft = { before: "", after: "" };

export type EditKey = keyof typeof EDITS;

/** An editing key, the end of input, or text. Line breaks in the text are Enter. */
export type Key = EditKey | "eof" | { readonly text: string };

function withoutLast(text: string): string {
  return text.slice(0, text.length - lastCharacter(text).length);
}

function withoutFirst(text: string): string {
  return text.slice(firstCharacter(text).length);
}

function withoutLastWord(text: string): string {
  let end = text.trimEnd().length;
  while (end > 0 && /\S/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

const EDITS = {
  backspace: ({ before, after }) => ({ before: withoutLast(before), after }),
  delete: ({ before, after }) => ({ before, after: withoutFirst(after) }),
  left: ({ before, after }) => ({
    before: withoutLast(before),
    after: lastCharacter(before) + after,
  }),
  right: ({ before, after }) => ({
    before: before + firstCharacter(after),
    after: withoutFirst(after),
  }),
  home: ({ before, after }) => ({ before: "", after: before + after }),
  end: ({ before, after }) => ({ before: before + after, after: "" }),
  "erase-word": ({ before, after }) => ({ before: withoutLastWord(before), after }),
  "erase-to-start": ({ after }) => ({ before: "", after }),
} satisfies Record<string, (line: Draft) => Draft>;

/** The line after a key, and the inputs that the key completes. */
export function edit(line: Draft, key: Key): { line: Draft; inputs: Input[] } {
  if (key === "eof") return { line, inputs: line.before + line.after === "" ? [null] : [] };
  if (typeof key === "string") return { line: EDITS[key](line), inputs: [] };

  const [first = "", ...later] = key.text
    .replace(/\r\n?/g, "\n")
    .split("\n")
    .map((text) => withoutControls(text).replaceAll("\ufeff", ""));
  const last = later.pop();
  if (last === undefined) return { line: { ...line, before: line.before + first }, inputs: [] };
  return {
    line: { before: last, after: "" },
    inputs: [line.before + first + line.after, ...later],
  };
}
