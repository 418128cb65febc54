import type { Input } from "../stdio/stdio.js";

export const TYPED_STYLE = "\x1b[1;31m";
export const TYPED_STYLE_END = "\x1b[22;39m";

/** Seconds before the first key, and for each key: brisk, but slow enough to follow. */
const THINKING = 0.9;
const PER_KEY = 0.09;
/** A longer line is typed in this many bursts. */
const MAX_KEYS = 40;

/** Seconds from a prompt to Enter at a natural pace, in whole milliseconds. */
export function naturalDelay(input: Input): number {
  return Math.round(1000 * (THINKING + PER_KEY * Math.min(input?.length ?? 0, MAX_KEYS))) / 1000;
}

/** The keys of a line whose Enter comes at `delay`, each with its seconds since the prompt. */
export function keystrokes(line: string, delay: number): { time: number; text: string }[] {
  const size = Math.ceil(line.length / MAX_KEYS) || 1;
  const keys = line.match(new RegExp(`(?:[^][\\p{M}\\p{EMod}]*(?:\u200d[^])*){1,${size}}`, "gu"));
  const step = Math.min(PER_KEY, delay / ((keys?.length ?? 0) + 3));
  // The hand rests for two beats before Enter, so that a viewer can read the line.
  return (
    keys?.map((text, index) => ({ text, time: delay - (keys.length - index + 2) * step })) ?? []
  );
}
