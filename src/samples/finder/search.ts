// Looks for the inputs and the seed with which a program prints the lines of one run.

import { errorOf } from "../../core/run/failure.js";
import { Run } from "../../core/run/run.js";
import type { Program } from "../../core/stdio/stdio.js";
import { piecesOf, stdoutOf } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Recorder } from "../../judge/target.js";
import type { PageLine } from "../pages/blocks.js";
import { type Followed, follow, type Way } from "./follow.js";
import { resembles, shown } from "./lines.js";
import { printedIn } from "./opening.js";

/** Each costs a run, and a sample seldom has more inputs. */
const MAX_REREADS = 50;
/** Runs of the program for one run of a page: enough for a secret number up to 1,000, or three dice. */
const MAX_SEEDS = 5000;
/** If so many seeds all part from the page with the same line, the difference is not one of chance. */
const MAX_SAME = 300;

export interface Attempt {
  readonly followed: Followed;
  readonly outcome: Outcome;
  readonly way: Way;
  /** What the program had printed when it first asked for a seed. */
  readonly beforeSeed: string;
}

export interface RunStart {
  readonly argv: string | undefined;
  readonly seed: number;
}

const isExact = ({ followed, outcome }: Attempt): boolean =>
  followed.distance === 0 && !followed.isLost && !outcome.failure;

/** Throws if the program cannot start. */
async function attempt(
  lines: readonly PageLine[],
  target: Recorder,
  start: RunStart,
  way: Way,
): Promise<Attempt> {
  let followed: Followed | undefined;
  let beforeSeed: string | undefined;
  const outcome = await target.record(async (program, options) => {
    const watched: Program = (io) =>
      program({
        ...io,
        seed() {
          beforeSeed ??= stdoutOf(run.transcript);
          return io.seed();
        },
      });
    const run: Run = new Run(watched, { ...options, ...start });
    followed = await follow(run, lines, way).finally(() => run.stop());
    return run;
  });
  if (outcome.failure?.kind === "start") throw errorOf(outcome.failure);
  return { followed: followed as Followed, outcome, way, beforeSeed: beforeSeed ?? "" };
}

/** Follows the lines, and reads a turn in its second way wherever that explains more of them. */
export async function bestAttempt(
  lines: readonly PageLine[],
  target: Recorder,
  start: RunStart,
): Promise<Attempt> {
  let best = await attempt(lines, target, start, { reread: new Set() });
  for (let turn = 0, tries = 0; !isExact(best) && tries < MAX_REREADS; turn++, tries++) {
    turn = best.followed.forks.find((each) => each >= turn) ?? -1;
    // Neither a listing nor an endless loop is worth more runs.
    const isEndless = /timeout|flood/.test(best.outcome.failure?.kind ?? "");
    if (turn < 0 || isEndless || !resembles(lines, printedIn(best.outcome))) break;
    const other = await attempt(lines, target, start, {
      reread: new Set([...best.way.reread, turn]),
    });
    const isNearer = !other.outcome.failure && other.followed.distance < best.followed.distance;
    if (isExact(other) || isNearer) best = other;
  }
  return best;
}

/** The `printed` text up to the end of its first line that the page lacks; undefined if it lacks none. */
function upToDifference(printed: string, { transcript }: Followed): string | undefined {
  const pieces = [...transcript.turns, transcript].flatMap(piecesOf);
  const hole = pieces.findIndex((piece) => piece.hole);
  const squeezed = (text: string): string => shown(text).replace(/\s/g, "");
  // Past a hole, the two texts are no longer in step.
  const known = pieces.slice(0, hole < 0 ? undefined : hole);
  const page = squeezed(known.map(({ text }) => text).join(""));
  let text = "";
  for (const line of printed.split("\n")) {
    const [at, own] = [text.length, squeezed(line)];
    text += own;
    if (!own.startsWith(page.slice(at, text.length))) return text;
  }
  return undefined;
}

/**
 * Tries the seeds after that of `first`, unless that is exact, used none, or differs before it did.
 * `tried` counts them all.
 */
export async function searchSeeds(
  lines: readonly PageLine[],
  target: Recorder,
  first: Attempt,
  onProgress?: (tried: number) => void,
): Promise<{ best: Attempt; tried?: number }> {
  const { seed, argv } = first.outcome.transcript;
  if (seed === undefined || isExact(first)) return { best: first };
  if (upToDifference(first.beforeSeed, first.followed)) return { best: first };
  const way = { ...first.way, givesUp: true };
  const texts = new Set<string>();
  let tried = 1;
  for (; tried < MAX_SEEDS; tried++) {
    if (tried > MAX_SAME && texts.size === 1) break;
    onProgress?.(tried);
    const other = await attempt(lines, target, { argv, seed: seed + tried }, way);
    if (isExact(other)) return { best: other };
    const printed = stdoutOf(other.outcome.transcript);
    if (texts.size < 2) texts.add(upToDifference(printed, other.followed) ?? printed);
  }
  return texts.size > 1 ? { best: first, tried } : { best: first };
}
