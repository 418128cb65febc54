// Points in runs: where one is in a transcript, and which of those that were left are worth keeping.

import type { Input } from "../core/stdio/stdio.js";
import { asRecorded, prefixOf, type Transcript } from "../core/transcript/transcript.js";
import type { Point } from "./state.js";

/** More than anyone goes back through. Each holds its whole output. */
const MAX_LEFT = 20;

export function inputsAt({ inputs, ahead = [] }: Point): Input[] {
  return [...inputs, ...ahead];
}

/** The prompt with `count` lines typed or, past the last prompt, the end. */
export function pointIn(transcript: Transcript, count: number): Point {
  const seen = prefixOf(transcript, count);
  return { ...asRecorded(seen), isHidden: transcript.turns[count]?.hidden, seen, expected: seen };
}

/** Without the output, which a new run prints again. */
export function lightly({ seen: _seen, expected: _expected, ...point }: Point): Point {
  return point;
}

/** Whether the run up to `point` is a part of `other`, where stepping back finds it. */
function isWithin(point: Point, other: Point): boolean {
  const [inputs, others] = [inputsAt(point), inputsAt(other)];
  const needsSeed = inputs.length > 0 && (!point.seen || point.seen.seed !== undefined);
  return (
    point.argv === other.argv &&
    (!needsSeed || point.seed === other.seed) &&
    inputs.every((input, index) => input === others[index])
  );
}

/** The runs that are no part of one of the `others`, nor of each other. */
export function worthKeeping(left: readonly Point[], others: readonly Point[]): Point[] {
  let kept: Point[] = [];
  for (const point of left) {
    if ([...others, ...kept].some((other) => isWithin(point, other))) continue;
    kept = [...kept.filter((other) => !isWithin(other, point)), point];
  }
  return kept.slice(-MAX_LEFT);
}
