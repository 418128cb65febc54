import { inert, plainText } from "../text/controls.js";
import type { Transcript } from "../transcript/transcript.js";
import { trimSpace } from "./flags.js";

/**
 * How output was obtained. "stdout" has no typed input in it; "screen" has; "copy" is a screen
 * that went through a clipboard, which keeps or drops trailing spaces as it likes.
 */
export type View = "stdout" | "screen" | "copy";

/** A line as a screen shows it: what was printed, then what was typed, if anything. */
export interface Line {
  readonly text: string;
  readonly typed?: string | undefined;
  /** Its place in its file. */
  readonly number: number;
}

const TAB_STOP = 8;

function expandTabs(line: string, startColumn = 0): string {
  let added = startColumn;
  return line.replace(/\t/g, (_, index: number) => {
    const width = TAB_STOP - ((index + added) % TAB_STOP);
    added += width - 1;
    return " ".repeat(width);
  });
}

function split(text: string, view: View): string[] {
  if (view === "stdout") return text.split(/\r?\n/);
  const plain = view === "copy" ? plainText(text).replaceAll("\u00a0", " ") : plainText(text);
  return plain.split("\n").map((line) => expandTabs(line));
}

function asCopied({ text, typed, number }: Line): Line {
  const kept = typed && trimSpace(typed);
  return { text: kept ? text : trimSpace(text), typed: kept, number };
}

/** The last line is what follows the last line break, so it is often empty. */
export function actualLines(output: string, view: View): Line[] {
  const lines = split(output, view).map((text, index) => ({ text, number: index + 1 }));
  return view === "copy" ? lines.map(asCopied) : lines;
}

/** The transcript's lines, numbered as in its file. */
export function expectedLines({ turns, output, seed }: Transcript, view: View): Line[] {
  const lines: Line[] = [];
  const firstNumber = seed === undefined ? 1 : 2;
  const add = (printed: string, input?: string): void => {
    split(printed, view).forEach((text, index, { length }) => {
      const isPrompt = input !== undefined && index === length - 1;
      const typed = isPrompt ? expandTabs(inert(input), text.length) : undefined;
      lines.push({ text, typed, number: firstNumber + lines.length });
    });
  };
  for (const turn of turns) if (turn.input !== null) add(turn.output, turn.input);
  const last = turns.at(-1);
  add((last?.input === null ? last.output : "") + output);
  return view === "copy" ? lines.map(asCopied) : lines;
}

/** What counts of a line in this view. */
export function contentOf(line: Line, view: View): string {
  return view === "stdout" ? line.text : line.text + (line.typed ?? "");
}

/** The text that these lines come from. In stdout, Enter breaks no line. */
export function joinLines(lines: readonly Line[], view: View): string {
  const ending = (line: Line, index: number): string =>
    index === lines.length - 1 || (view === "stdout" && line.typed !== undefined) ? "" : "\n";
  return lines.map((line, index) => contentOf(line, view) + ending(line, index)).join("");
}
