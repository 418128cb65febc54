// What a page shows as typed at a prompt.

import { quote } from "../../core/text/visible.js";
import type { PageLine } from "../pages/blocks.js";
import { promptLengthIn, shown } from "./lines.js";

export interface Answer {
  /** The indices of the page's line with the prompt, and of the first one after the answer. */
  readonly index: number;
  readonly next: number;
  /** The program's prompt or, where the page has another, that one. */
  readonly prompt: string;
  readonly text: string;
}

/** Some pages mark input with this, though the program does not print it. */
const ARROW = /^>(?: +|$)/;

/**
 * The ways to read the page, the likelier first; none if it has ended. The prompt is looked for
 * from the line `from` on, and nearest to where it is `expected`. Throws if it cannot be found.
 */
export function answersTo(
  prompt: string,
  page: readonly PageLine[],
  from: number,
  expected: number,
): Answer[] {
  const asked = shown(prompt);
  const line = page[expected];
  if (asked === "") {
    const text = line?.text.trim().replace(ARROW, "") ?? "";
    const typed = { index: expected, next: expected + 1, prompt, text };
    // Enter alone may have left no line at all.
    return !line ? [] : text ? [typed, { ...typed, next: expected, text: "" }] : [typed];
  }

  const answerAt = (index: number, length: number | undefined): Answer[] => {
    const whole = page[index]?.text.trimEnd();
    if (whole === undefined || length === undefined) return [];
    const text = whole.slice(length).trim();
    const onPage = whole.slice(0, whole.length - text.length);
    const isSame =
      text && !prompt.includes("\t")
        ? shown(`${onPage}|`) === shown(`${prompt}|`)
        : shown(onPage) === asked;
    const answer = { index, next: index + 1, prompt: isSame ? prompt : onPage, text };
    const below = page[index + 1]?.text ?? "";
    if (text || !below.startsWith("> ") || asked.startsWith(">")) return [answer];
    return [{ ...answer, next: index + 2, text: below.replace(ARROW, "").trim() }, answer];
  };
  const reworded = line ? answerAt(expected, markedFrom(line)) : [];
  for (let distance = 0; distance < page.length; distance++) {
    for (const index of [expected + distance, expected - distance]) {
      const found =
        index >= from && page[index] ? answerAt(index, promptLengthIn(page[index], asked)) : [];
      if (found[0]) return distance === 0 ? found : [found[0], ...reworded];
    }
  }
  if (!line || reworded[0]) return reworded;
  throw new Error(
    `the program asks ${quote(asked, 40)}, and line ${line.number} does not show what was typed`,
  );
}

/** Only the page's own marks tell where a prompt ends that it has in other words. */
function markedFrom({ text, marked }: PageLine): number | undefined {
  return marked.trim() ? text.trimEnd().length - marked.trim().length : undefined;
}
