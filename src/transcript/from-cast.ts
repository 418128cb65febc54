// Finds the turns in an asciicast. A typed line is one whose keys the output echoes; other
// input, such as a password or the keys of a full-screen program, is no part of the screen.

import type { Input } from "../stdio/stdio.js";
import { ESCAPE, inert, plainText } from "../text/controls.js";
import type { Cast } from "./cast.js";
import {
  commandLineOf,
  type Hole,
  type Printed,
  SKIPPED,
  type Transcript,
  type Turn,
} from "./transcript.js";
import { naturalDelay } from "./typing.js";

export const END_OF_INPUT_KEY = "\x04";
/** Ctrl+V: the next key is text, whatever it is. */
export const LITERAL_KEY = "\x16";

interface KeyedLine {
  input: Input;
  /** The index of the event with its first key, and the output's length then. */
  event: number;
  offset: number;
  delay: number;
}

function keyedLines({ events }: Cast): KeyedLine[] {
  const lines: KeyedLine[] = [];
  let start: { event: number; offset: number; time: number } | undefined;
  let keys: string[] = [];
  let offset = 0;
  let shownAt = 0;
  events.forEach(([time, code, data], event) => {
    if (code === "o") offset += data.length;
    if (code === "o" || code === "m") shownAt = time;
    if (code !== "i") return;
    for (const [key] of data.matchAll(KEY)) {
      start ??= { event, offset, time: shownAt };
      const ends = key === END_OF_INPUT_KEY && keys.length === 0;
      if (ends || /^[\r\n]/.test(key)) {
        const delay = Math.round((time - start.time) * 1e6) / 1e6;
        lines.push({ ...start, input: ends ? null : keys.join(""), delay });
        start = undefined;
        keys = [];
      } else if (key === "\x7f" || key === "\b") keys.pop();
      else if (key.startsWith(LITERAL_KEY)) keys.push(key.slice(1));
      else if (key >= " ") keys.push(key);
    }
  });
  return lines;
}

const KEY = new RegExp(`${LITERAL_KEY}[^]|${ESCAPE.source}|\\r\\n|[^]`, "gu");

/** The transcript, and for each turn the index of the event that starts its typing. */
export function transcriptOfCast(cast: Cast): { transcript: Transcript; answers: number[] } {
  const screen = cast.events.map(([, code, data]) => (code === "o" ? data : "")).join("");
  const printed = (from: number, to?: number): Printed =>
    withExtras(screen.slice(from, to).replaceAll("\r\n", "\n"), extras?.[turns.length]);
  const turns: Turn[] = [];
  const answers: number[] = [];
  const { seed, ending, argv, extras } = cast.header.sample_run ?? {};
  const command = typeof argv === "string" && screen.startsWith(`$ ${inert(argv)}\r\n`) && { argv };
  let from = command ? commandLineOf(command).length + 1 : 0;
  let lineEnd = 0;

  keyedLines(cast).forEach(({ input, event, offset, delay }, index, lines) => {
    const start = Math.max(from, offset);
    const hidden = extras?.[turns.length]?.hidden === true;
    if (input === null ? index < lines.length - 1 : !hidden && !isEchoed(input, start)) return;
    const timing = delay !== naturalDelay(input) && { delay };
    turns.push({ ...printed(from, start), input, ...timing, ...(hidden && { hidden }) });
    answers.push(event);
    from = input === null || hidden ? start : lineEnd;
  });

  function isEchoed(line: string, start: number): boolean {
    if (lineEnd <= start) lineEnd = screen.indexOf("\n", start) + 1 || Infinity;
    // An echo has room for styles and corrections; the bound keeps the search linear.
    if (lineEnd - start > 1000 + 20 * line.length) return false;
    return plainText(screen.slice(start, lineEnd)).trimEnd() === inert(line).trimEnd();
  }

  const exit = Number.isInteger(ending) ? Number(ending) : (cast.exit ?? 0);
  const transcript: Transcript = {
    turns,
    ...printed(from),
    ending: cast.notice || ending === "wait" ? "wait" : exit,
    ...(Number.isInteger(seed) && { seed }),
    ...command,
  };
  return { transcript, answers };
}

/** Takes from the header only what fits the output: the file may have been edited or cut off. */
function withExtras(output: string, extras?: Pick<Printed, "holes" | "pauses">): Printed {
  const fitting = <T extends { at: number; length?: number }>(
    list: readonly T[] | undefined,
    isSound: (item: T) => boolean,
  ): T[] => {
    let end = 0;
    return (Array.isArray(list) ? list : []).filter((item: T) => {
      const { at, length = 0 } = item ?? {};
      const fits = at >= end && length >= 0 && at + length <= output.length && isSound(item);
      if (fits) end = at + length;
      return fits;
    });
  };
  const holes = fitting(extras?.holes, ({ kind, at, length }: Hole) =>
    kind === "skip"
      ? output.slice(at, at + length) === SKIPPED
      : kind === "any" && !output.slice(at, at + length).includes("\n"),
  );
  const pauses = fitting(extras?.pauses, ({ seconds }) => Number.isFinite(seconds) && seconds > 0);
  return { output, ...(holes[0] && { holes }), ...(pauses[0] && { pauses }) };
}
