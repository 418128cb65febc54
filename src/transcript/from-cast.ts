// Finds the turns in an asciicast. A typed line is one whose keys the output echoes; other
// input, such as a password or the keys of a full-screen program, is no part of the screen.

import type { Input } from "../stdio/stdio.js";
import { ESCAPE, inert, plainText } from "../text/controls.js";
import type { Cast } from "./cast.js";
import type { Transcript, Turn } from "./transcript.js";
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
  const printed = (from: number, to?: number): string =>
    screen.slice(from, to).replaceAll("\r\n", "\n");
  const turns: Turn[] = [];
  const answers: number[] = [];
  let from = 0;
  let lineEnd = 0;

  keyedLines(cast).forEach(({ input, event, offset, delay }, index, lines) => {
    const start = Math.max(from, offset);
    if (input === null ? index < lines.length - 1 : !isEchoed(input, start)) return;
    const output = printed(from, start);
    turns.push(delay === naturalDelay(input) ? { output, input } : { output, input, delay });
    answers.push(event);
    from = input === null ? start : lineEnd;
  });

  function isEchoed(line: string, start: number): boolean {
    if (lineEnd <= start) lineEnd = screen.indexOf("\n", start) + 1 || Infinity;
    // An echo has room for styles and corrections; the bound keeps the search linear.
    if (lineEnd - start > 1000 + 20 * line.length) return false;
    return plainText(screen.slice(start, lineEnd)).trimEnd() === inert(line).trimEnd();
  }

  const { seed, ending } = cast.header.sample_run ?? {};
  const exit = Number.isInteger(ending) ? Number(ending) : (cast.exit ?? 0);
  const transcript: Transcript = {
    turns,
    output: printed(from),
    ending: cast.notice || ending === "wait" ? "wait" : exit,
    ...(Number.isInteger(seed) && { seed }),
  };
  return { transcript, answers };
}
