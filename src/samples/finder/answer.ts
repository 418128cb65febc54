// What a page shows as typed at a prompt.

import type { Input } from "../../core/stdio/stdio.js";
import type { PageLine } from "../pages/blocks.js";
import { promptLengthIn, shown } from "./lines.js";

export interface Answer {
  /** The indices of the page's line with the prompt, and of the first one after the answer. */
  readonly index: number;
  readonly next: number;
  /** The program's prompt or, where the page has another, that one. */
  readonly prompt: string;
  readonly input: Input;
  /** What the page has before the input, and was neither printed nor typed: an arrow, or ^D. */
  readonly aside: string;
  /** What is printed on the same line, after the end of input. */
  readonly rest?: string | undefined;
}

/** Some pages mark input with this, though the program does not print it. */
const ARROW = /^>(?: +|$)/;
/** As `^D`, `Ctrl+Z`, `<EOF>` or `(presses Ctrl-D)`. */
const END_OF_INPUT =
  /^(?:\^[DZ]|(?:ctrl|control)[-+ ][dz]\b|[(<[][^)>\]]*(?:\b(?:(?:ctrl|control)[-+ ]?[dz]|eof|end of (?:file|input))\b|\^[dz])[^)>\]]*[)>\]])/i;
/** As `^C` or `(presses Ctrl-C)`, where an input would start. */
export const INTERRUPT = /^(?:\^C|(?:[(<[][\w ]*)?(?:[Cc]trl|CTRL|[Cc]ontrol)[-+ ][Cc]\b)/;
/** As `⏎`, `<Enter>` or `(user presses return)`, at the end of a line. */
const ENTER =
  /\s*(?:[⏎↵↩]|[(<[](?:(?:\w+ )*(?:press|hit)\w* (?:the )?)?(?:enter|return|cr|blank|empty)(?: key| line)?[)>\]])$/i;
/** Where a block cannot have bold, input is often wrapped: **4**, `4`, [[4]], <4>, [4]. */
const WRAPPED = /^(?:\*\*(.+)\*\*|`(.+)`|\[\[([^[\]]*)\]\]|<(.+)>|\[(.+)\])$/;

/**
 * The ways to read the page, the likelier first; none if it lacks the prompt. That is looked for from
 * the line `from` on, and nearest to where it is `expected`.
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
    if (!line) return [];
    const place = { index: expected, next: expected + 1, prompt };
    const typed = readings(place, line.text.trim(), true);
    // Enter alone may have left no line at all.
    return line.text.trim()
      ? [...typed, { ...place, next: expected, input: "", aside: "" }]
      : typed;
  }

  const answersAt = (index: number, length: number | undefined): Answer[] => {
    const whole = page[index]?.text.trimEnd();
    if (whole === undefined || length === undefined) return [];
    const text = whole.slice(length).trim();
    const onPage = whole.slice(0, whole.length - text.length);
    const isSame =
      text && !prompt.includes("\t")
        ? shown(`${onPage}|`) === shown(`${prompt}|`)
        : shown(onPage) === asked;
    const place = { index, next: index + 1, prompt: isSame ? prompt : onPage };
    const below = page[index + 1]?.text ?? "";
    if (text || !below.startsWith("> ") || asked.startsWith(">"))
      return readings(place, text, false);
    const onNext = readings({ ...place, next: index + 2 }, below.trim(), true);
    return [
      ...onNext.map((answer) => ({ ...answer, aside: `\n${answer.aside}` })),
      ...readings(place, "", false),
    ];
  };
  /** The prompt may be printed twice on a line, and then only a mark tells where the input starts. */
  const lengthIn = (line: PageLine): number | undefined =>
    line.mark && line.text.slice(0, line.mark.at).trimEnd().endsWith(asked)
      ? line.mark.at
      : promptLengthIn(line, asked);
  // A prompt in other words ends where the page's mark begins.
  const reworded = answersAt(expected, line?.mark?.at || undefined);
  for (let distance = 0; distance < page.length; distance++) {
    for (const index of [expected + distance, expected - distance]) {
      const found = index >= from && page[index] ? answersAt(index, lengthIn(page[index])) : [];
      if (found[0]) return distance === 0 ? found : [...found, ...reworded];
    }
  }
  return reworded;
}

/** The inputs that this text may stand for. What the page only says about a key is never typed. */
function readings(
  place: Pick<Answer, "index" | "next" | "prompt">,
  whole: string,
  isOwnLine: boolean,
): Answer[] {
  const aside = (isOwnLine && ARROW.exec(whole)?.[0]) || "";
  const text = whole.slice(aside.length);
  const end = END_OF_INPUT.exec(text)?.[0];
  if (end) {
    const rest = text.slice(end.length) || undefined;
    return [{ ...place, input: null, aside: aside + end + (rest ? "" : "\n"), rest }];
  }
  const input = text.replace(ENTER, "");
  const inner = WRAPPED.exec(input)?.slice(1).join("");
  if (inner === undefined) return [{ ...place, input, aside }];
  // Brackets around data may be typed, as in [1, 2]. Around words they make a blank to fill in.
  const inputs = /^[\p{L}_ ]+$/u.test(inner) ? [inner] : [inner, input];
  return inputs.map((each) => ({ ...place, input: each, aside }));
}
