import { inert, plainText } from "../../core/text/controls.js";
import { widthOf } from "../../core/text/width.js";
import {
  isEchoed,
  type Printed,
  piecesOf,
  type Transcript,
} from "../../core/transcript/transcript.js";
import { trimSpace } from "./flags.js";

/**
 * How output was obtained. "stdout" has no typed input in it; "screen" has; "copy" is a screen
 * that went through a clipboard, which keeps or drops trailing spaces as it likes.
 */
export type Medium = "stdout" | "screen" | "copy";

/** A line as a screen shows it: what was printed, then what was typed, if anything. */
export interface Line {
  readonly text: string;
  readonly typed?: string | undefined;
  /** Its place in its file. */
  readonly number: number;
  /** Where it starts in that line, if it was cut from stdout after a prompt. */
  readonly column?: number;
}

/** A verdict takes in all of the output, but a report only so many lines more than the sample has. */
export const MAX_EXTRA_LINES = 20_000;

/** As every terminal has them at first. */
const TAB_STOP = 8;

function expandTabs(text: string, startColumn = 0): string {
  if (!text.includes("\t")) return text;
  let column = startColumn;
  return text.replace(/([^\t]*)(\t|$)/g, (_, before: string, tab: string) => {
    if (!tab) return before;
    const lineStart = before.lastIndexOf("\n") + 1;
    column = (lineStart > 0 ? 0 : column) + widthOf(before.slice(lineStart));
    const width = TAB_STOP - (column % TAB_STOP);
    column += width;
    return before + " ".repeat(width);
  });
}

function printed(text: string, medium: Medium): string {
  if (medium === "stdout") return text.replaceAll("\r\n", "\n");
  return expandTabs(
    medium === "copy" ? plainText(text).replaceAll("\u00a0", " ") : plainText(text),
  );
}

/** Output in the form that is compared. */
export function actualText(output: string, medium: Medium): string {
  const text = printed(output, medium);
  return medium === "copy" ? trimSpace(text) : text;
}

function asCopied({ text, typed, number }: Line): Line {
  const kept = typed && trimSpace(typed);
  return { text: kept ? text : trimSpace(text), typed: kept, number };
}

/**
 * The last line is what follows the last line break, so it is often empty. A text of more than
 * `limit` lines is taken to end with the break after those.
 */
export function numberedLines(text: string, limit = Infinity): Line[] {
  const lines = text.split("\n", Math.min(limit, text.length) + 1);
  if (lines.length > limit) lines[limit] = "";
  return lines.map((line, index) => ({ text: line, number: index + 1 }));
}

/** The transcript's lines, numbered as in its file. Lines that fill a [[:skip]] share its number. */
export function expectedLines(transcript: Transcript, medium: Medium): Line[] {
  const lines: Line[] = [];
  let number = 1 + [transcript.seed, transcript.argv].filter((line) => line !== undefined).length;
  /** The output since the last echoed input, and the number of each of its lines but the last. */
  let output = "";
  let numbers: number[] = [];
  const take = (part: Printed): void => {
    output += part.output;
    for (const { text, hole } of piecesOf(part)) {
      for (const _ of text.matchAll(/\n/g)) numbers.push(hole ? number : number++);
      if (hole === "skip") number++;
    }
  };
  const flush = (input?: string): void => {
    printed(output, medium)
      .split("\n")
      .forEach((text, index, { length }) => {
        const isPrompt = input !== undefined && index === length - 1;
        const typed = isPrompt ? expandTabs(inert(input), widthOf(text)) : undefined;
        lines.push({ text, typed, number: numbers[index] ?? number });
      });
    [output, numbers, number] = ["", [], number + 1];
  };
  for (const turn of transcript.turns) {
    take(turn);
    if (isEchoed(turn)) flush(turn.input);
  }
  take(transcript);
  flush();
  return medium === "copy" ? lines.map(asCopied) : lines;
}

export function renumbered(lines: Line[], lineOf: (line: number) => number): Line[] {
  return lines.map((line) => ({ ...line, number: lineOf(line.number) }));
}

/** What counts of a line in this medium. */
export function contentOf(line: Line, medium: Medium): string {
  return medium === "stdout" ? line.text : line.text + (line.typed ?? "");
}

/** The text that these lines come from. In stdout, Enter breaks no line. */
export function joinLines(lines: readonly Line[], medium: Medium): string {
  const ending = (line: Line, index: number): string =>
    index === lines.length - 1 || (medium === "stdout" && line.typed !== undefined) ? "" : "\n";
  return lines.map((line, index) => contentOf(line, medium) + ending(line, index)).join("");
}
