// Finds the turns in an asciicast. A typed line is one whose keys the output echoes; other
// input, such as a password or the keys of a full-screen program, is no part of the screen.

import { type Draft, type EditKey, EMPTY_DRAFT, edit } from "../stdio/editor.js";
import type { Input } from "../stdio/stdio.js";
import { ESCAPE, inert, plainText } from "../text/controls.js";
import { type Cast, outputOf } from "./cast.js";
import {
  commandLineOf,
  type Hole,
  type Printed,
  type ShownFile,
  SKIPPED,
  type Transcript,
  type Turn,
} from "./transcript.js";
import { naturalDelay } from "./typing.js";

export const END_OF_INPUT_KEY = "\x04";
/** Ctrl+V: the next key is text, whatever it is. */
export const LITERAL_KEY = "\x16";

/** The keys with which a terminal, or a program that uses readline, edits a line. */
const EDIT_KEYS: readonly [RegExp, EditKey][] = [
  [/^[\x7f\x08]$/, "backspace"],
  [/^\x1b\[3~$/, "delete"],
  [/^(?:\x1b[[O]D|\x02)$/, "left"],
  [/^(?:\x1b[[O]C|\x06)$/, "right"],
  [/^(?:\x1b[[O]H|\x1b\[1~|\x01)$/, "home"],
  [/^(?:\x1b[[O]F|\x1b\[4~|\x05)$/, "end"],
  [/^\x17$/, "erase-word"],
  [/^\x15$/, "erase-to-start"],
];
const KEY = new RegExp(`${LITERAL_KEY}[^]|\\x1bO[A-Z]|${ESCAPE.source}|\\r\\n|[^]`, "gu");

interface KeyedLine {
  /** The line if the program heeded the arrows, and if it did not. */
  readings: Input[];
  /** The index of the event with its first key, and the output's length then. */
  event: number;
  offset: number;
  delay: number;
}

function pressed(line: Draft, key: string, canMove: boolean): Draft {
  if (key.startsWith(LITERAL_KEY) || key === "\t" || (key >= " " && key !== "\x7f")) {
    return { ...line, before: line.before + key.replace(LITERAL_KEY, "") };
  }
  const named = EDIT_KEYS.find(([pattern]) => pattern.test(key))?.[1];
  const edited = named ? edit(line, named).line : line;
  return canMove || edited.after === "" ? edited : line;
}

function keyedLines({ events }: Cast): KeyedLine[] {
  const lines: KeyedLine[] = [];
  let start: { event: number; offset: number; time: number } | undefined;
  let [line, unmoved] = [EMPTY_DRAFT, EMPTY_DRAFT];
  let offset = 0;
  let shownAt = 0;
  events.forEach(([time, code, data], event) => {
    if (code === "o") offset += data.length;
    if (code === "o" || code === "m") shownAt = time;
    if (code !== "i") return;
    for (const [key] of data.matchAll(KEY)) {
      start ??= { event, offset, time: shownAt };
      const ends = key === END_OF_INPUT_KEY && line.before === "" && line.after === "";
      if (ends || /^[\r\n]/.test(key)) {
        const delay = Math.round((time - start.time) * 1e6) / 1e6;
        const readings = ends ? [null] : [line.before + line.after, unmoved.before];
        lines.push({ ...start, readings, delay });
        [start, line, unmoved] = [undefined, EMPTY_DRAFT, EMPTY_DRAFT];
      } else [line, unmoved] = [pressed(line, key, true), pressed(unmoved, key, false)];
    }
  });
  return lines;
}

/** The transcript, and for each turn the index of the event that starts its typing. */
export function transcriptOfCast(cast: Cast): {
  transcript: Transcript;
  answers: number[];
  notice?: string;
} {
  const screen = outputOf(cast);
  const printed = (from: number, to?: number): Printed =>
    withExtras(screen.slice(from, to).replaceAll("\r\n", "\n"), extras?.[turns.length]);
  const turns: Turn[] = [];
  const answers: number[] = [];
  const { seed, ending, argv, extras, files, shownFiles } = cast.header.sample_run ?? {};
  const command = typeof argv === "string" && screen.startsWith(`$ ${inert(argv)}\r\n`) && { argv };
  let from = command ? commandLineOf(command).length + 1 : 0;
  let lineEnd = 0;
  let lost: number | undefined;

  keyedLines(cast).forEach(({ readings, event, offset, delay }, index, lines) => {
    const start = Math.max(from, offset);
    const hidden = extras?.[turns.length]?.hidden === true;
    const input = readings.find((line) =>
      line === null ? index === lines.length - 1 : hidden || isEchoed(line, start),
    );
    if (input === undefined) {
      if (readings[0] !== null) lost ??= index + 1;
      return;
    }
    const timing = delay !== naturalDelay(input) && { delay };
    turns.push({ ...printed(from, start), input, ...timing, ...(hidden && { hidden }) });
    answers.push(event);
    from = input === null || hidden ? start : lineEnd;
  });

  function isEchoed(line: string, start: number): boolean {
    if (lineEnd <= start) lineEnd = screen.indexOf("\n", start) + 1 || Infinity;
    // An echo has room for styles and corrections; the bound keeps the search linear.
    if (lineEnd - start > 1000 + 20 * line.length) return false;
    const echo = screen.slice(start, lineEnd);
    // To redraw a line, readline may go back to its start and print the prompt again.
    const prompt = /[^\n]*$/.exec(screen.slice(Math.max(from, start - 200), start))?.[0] ?? "";
    return ["", prompt].some(
      (before) => plainText(before + echo).trimEnd() === plainText(before + inert(line)).trimEnd(),
    );
  }

  const exit = Number.isInteger(ending) ? Number(ending) : (cast.exit ?? 0);
  const tail = String(shownFiles).replaceAll("\n", "\r\n");
  const shown = (Array.isArray(files) && screen.endsWith(tail) ? files : []).flatMap(
    (file: ShownFile) =>
      typeof file?.name === "string" && typeof file.output === "string"
        ? { name: file.name, ...withExtras(file.output, file) }
        : [],
  );
  const transcript: Transcript = {
    turns,
    ...printed(from, shown[0] && screen.length - tail.length),
    ...(shown[0] && { files: shown }),
    ending: cast.notice || ending === "wait" ? "wait" : exit,
    ...(Number.isInteger(seed) && { seed }),
    ...command,
  };
  const unseen =
    lost &&
    `typed line ${lost} is not among the inputs, since the screen does not show it as it was typed`;
  const notice = cast.notice ?? unseen;
  return { transcript, answers, ...(notice && { notice }) };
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
