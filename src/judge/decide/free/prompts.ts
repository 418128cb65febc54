// `ignore: [prompts]`: a prompt may have other words, a line of its own, or be absent.

import type { Hole, Printed, Transcript, Turn } from "../../../core/transcript/transcript.js";
import type { Flags } from "../../text/flags.js";
import { fits } from "../holes/holes.js";
import { type Edit, editedText } from "./edits.js";
import { numberEdits } from "./numbers.js";

/** What makes a prompt of a line that ends before the input is typed. docs/course.md states it. */
const ASKS = /[:?>]\s*$|^\s*(?:please|enter|type|input|choose|press)\b/i;

/** The start of the line that holds the last text before this offset. */
function lastLineBefore(text: string, end: number): number {
  return text.lastIndexOf("\n", Math.max(0, text.slice(0, end).trimEnd().length - 1)) + 1;
}

/** The same start, but before the blank lines above it, which belong to a prompt. */
function withBlankLines(text: string, start: number): number {
  const { length } = text.slice(0, start).trimEnd();
  return length === 0 ? 0 : text.indexOf("\n", length) + 1;
}

/** Where a prompt may start: in the line of the input or, if no words stand there, in the line above. */
function promptStarts(output: string): [own: number, above?: number] {
  const start = output.lastIndexOf("\n") + 1;
  const own = withBlankLines(output, start);
  if (own === 0 || /[\p{L}\p{N}]/u.test(output.slice(start))) return [own];
  return [own, withBlankLines(output, lastLineBefore(output, start))];
}

/** The start that a reader would take for the prompt's. */
function promptStart(output: string): number {
  const [own, above] = promptStarts(output);
  return above !== undefined && ASKS.test(output.slice(above, own)) ? above : own;
}

/** What the sample prints before its prompt. */
function bodyOf({ output, holes = [] }: Printed): Printed {
  // A skip stands for whole lines, and is never a part of the prompt.
  const skip = holes.findLast(({ kind }) => kind === "skip");
  const end = Math.max(promptStart(output), skip ? skip.at + skip.length : 0);
  return { output: output.slice(0, end), holes: holes.filter(({ at }) => at < end) };
}

/** The edits that give a run, whose turns were seen, the sample's prompts. */
export function promptEdits(sample: Transcript, run: Transcript, flags: Flags): Edit[] {
  let offset = 0;
  return run.turns.flatMap(({ output }, turn) => {
    const [from, expected] = [offset, sample.turns[turn]];
    offset += output.length;
    if (!expected || expected.output === output) return [];
    const isUnseen = flags.ignoreTrailingSpace && (!expected.input || expected.hidden);
    if (!flags.ignorePrompts && !isUnseen) return [];
    const [start, text] = (flags.ignorePrompts ? otherPrompt : lastSpaces)(expected, output, flags);
    return { start: from + start, end: offset, text, turn };
  });
}

function otherPrompt(expected: Turn, output: string, flags: Flags): [number, string] {
  const body = bodyOf(expected);
  const isRightUpTo = (end: number | undefined): boolean => {
    if (end === undefined) return false;
    const text = output.slice(0, end);
    const { tolerance } = flags;
    const edits = tolerance === undefined ? [] : numberEdits(body.output, text, tolerance);
    return fits([[body], editedText(text, edits)], "stdout", flags);
  };
  const start = promptStarts(output).find(isRightUpTo) ?? promptStart(output);
  return [start, expected.output.slice(body.output.length)];
}

/** Where nothing is seen to be typed, a prompt's last spaces end a line, and no page can show them. */
function lastSpaces({ output: wanted }: Turn, output: string): [number, string] {
  const endOf = (text: string): number => text.search(/(?<! ) *$/);
  return [endOf(output), wanted.slice(endOf(wanted))];
}

/**
 * For output in which the reads cannot be seen: the sample with a hole for each prompt. With
 * `ownLines` a prompt may take whole lines too, and so may a mistake just before it.
 */
export function withOpenPrompts(sample: Transcript, ownLines: boolean): Transcript {
  const turns = sample.turns.map((turn): Turn => {
    const { output, holes = [] } = bodyOf(turn);
    const prompt = turn.output.slice(output.length);
    const lines = prompt.lastIndexOf("\n") + 1;
    const skip: Hole[] = ownLines ? [{ kind: "skip", at: output.length, length: lines }] : [];
    const any: Hole = { kind: "any", at: output.length + lines, length: prompt.length - lines };
    return { ...turn, holes: [...holes, ...skip, any] };
  });
  return { ...sample, turns };
}
