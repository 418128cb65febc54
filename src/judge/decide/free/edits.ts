// Changes to a run's output that keep its turns, and the lines of source that printed each part.

import type { Printed } from "../../../core/transcript/transcript.js";
import type { Outcome } from "../../outcome.js";

/** Puts `text` in the place of the output from `start` up to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The index of the turn that it belongs to. By default it is the turn in which it starts. */
  readonly turn?: number;
}

/** The edits are in order, and none overlaps another. */
export function editedText(text: string, edits: readonly Edit[], offset = 0): string {
  let from = 0;
  const pieces = edits.map((edit) => {
    const kept = text.slice(from, edit.start - offset);
    from = edit.end - offset;
    return kept + edit.text;
  });
  return pieces.join("") + text.slice(from);
}

/** Offsets count in all that the run printed. An edit that would reach across a read is left out. */
export function edited(outcome: Outcome, edits: readonly Edit[]): Outcome {
  if (!edits[0]) return outcome;
  const { transcript, origins } = outcome;
  const made: Edit[] = [];
  let [next, start] = [0, 0];
  const edit = <Part extends Printed>(part: Part, index: number): Part => {
    const [from, to] = [start, start + part.output.length];
    const isOwn = (each?: Edit): boolean =>
      !!each && (each.turn === undefined ? each.start < to : each.turn <= index);
    const first = next;
    while (isOwn(edits[next])) next++;
    const own = edits.slice(first, next).filter(({ end }) => end <= to);
    for (const each of own) made.push(each);
    start = to;
    return { ...part, output: editedText(part.output, own, from) };
  };
  const turns = transcript.turns.map(edit);
  const run = { ...edit(transcript, turns.length), turns };

  let [passed, shift] = [0, 0];
  const moved = origins?.map((origin) => {
    for (let each = made[passed]; each && each.end <= origin.at; each = made[++passed])
      shift += each.text.length - (each.end - each.start);
    return { ...origin, at: Math.min(origin.at, made[passed]?.start ?? Infinity) + shift };
  });
  return { ...outcome, transcript: run, origins: moved };
}
