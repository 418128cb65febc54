// The pace of a transcript's replay.

import { CLEAR, withoutControls } from "../core/text/controls.js";
import type { Printed, Transcript, Turn } from "../core/transcript/transcript.js";
import { naturalDelay } from "../core/transcript/typing.js";

/** Seconds. A longer pause makes a replay look stuck. */
export const MAX_PAUSE = 3;
/** Seconds to read a screen, and for all the screens of an animation that never sleeps. */
const LINGER = 1.5;
const MAX_LINGERING = 15;
/** More than could be seen in that time. */
const MAX_SCREENS = 1000;

/** `known` are the stops of the same run at an earlier time, of which only the last may move. */
export function stopsOf(transcript: Transcript, known: readonly number[] = []): number[] {
  const { turns } = transcript;
  const stops = known.slice(0, -1);
  for (let index = stops.length; index <= turns.length; index++) {
    const answered = turns[index - 1];
    let clock = (stops.at(-1) ?? 0) + (answered ? typingTime(answered) : 0);
    for (const { seconds } of holdsOf(turns[index] ?? transcript)) clock += seconds;
    stops.push(clock);
  }
  return stops;
}

/** Seconds from the prompt to Enter. */
export function typingTime({ input, delay }: Turn): number {
  const natural = naturalDelay(input);
  return Math.max(0.05, Math.min(delay ?? natural, natural + MAX_PAUSE));
}

/** Where a replay holds still: where the program slept, and before it clears unseen output. */
export function holdsOf({ output, pauses = [] }: Printed): { at: number; seconds: number }[] {
  const found = Array.from(output.matchAll(CLEAR), ({ index }) => ({ at: index, seconds: 0 }));
  const clears = found.slice(0, MAX_SCREENS);
  const linger = Math.min(LINGER, MAX_LINGERING / clears.length);
  return [...pauses, ...clears]
    .sort((left, right) => left.at - right.at)
    .map(({ at, seconds }, index, holds) => {
      const isUnseen = !seconds && withoutControls(output.slice(holds[index - 1]?.at, at)).trim();
      return { at, seconds: isUnseen ? linger : Math.min(seconds, MAX_PAUSE) };
    });
}

/** How many of the rising `values` are at most `limit`. */
export function countUpTo(values: readonly number[], limit: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
