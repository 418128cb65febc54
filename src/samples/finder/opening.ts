// What a program prints before its first input. Most blocks of a page are told from its runs by that.

import { errorOf } from "../../core/run/failure.js";
import { runThrough } from "../../core/run/run.js";
import { quote } from "../../core/text/visible.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Recorder } from "../../judge/target.js";
import { shown } from "./lines.js";

/** A first line may be "Heads" or "Tails", so a program with a seed is started with so many. */
const SEEDS = 8;
/** More than any sample has before its first input. A flood is cut here. */
const MAX_LINES = 200;

export interface Opening {
  /** Empty if the program reads first. */
  readonly lines: readonly string[];
  /** If it reads first, what it prints once the input ends: a prompt, if it held that back. */
  readonly heldBack?: string | undefined;
  /** Whether it has asked for a seed by then, so that its lines may vary. */
  readonly isSeeded: boolean;
  /** How it begins, in words. */
  readonly summary: string;
}

/** The different lines with text that a run printed, the prompts among them. */
export function printedIn({ transcript }: Pick<Outcome, "transcript">): string[] {
  const lines = [...transcript.turns, transcript].flatMap(({ output }) =>
    output.split("\n", MAX_LINES),
  );
  return [...new Set(lines.map(shown))].filter(Boolean);
}

/** Why a run failed, with the last thing that it said on stderr. */
export function errorIn({ failure, uncaught, stderr }: Outcome): string {
  const said = stderr?.at(-1);
  return [failure?.message ?? uncaught?.message, said && `stderr: ${said}`]
    .filter(Boolean)
    .join("; ");
}

/** Throws if the program cannot start. */
export async function openingOf(target: Recorder, seed: number): Promise<Opening> {
  const start = (seed: number, inputs: null[] = []): Promise<Outcome> =>
    target.record((program, options) => runThrough(program, { ...options, seed, inputs }));
  const first = await start(seed);
  if (first.failure?.kind === "start") throw errorOf(first.failure);
  const lines = printedIn(first);
  const summary = [
    lines[0] ? `the program begins with ${quote(lines[0].trim())}` : "the program prints no prompt",
    errorIn(first),
  ];
  if (first.transcript.seed !== undefined && !first.failure)
    for (let more = 1; more < SEEDS; more++) lines.push(...printedIn(await start(seed + more)));
  const [heldBack] = lines[0] || first.failure ? [] : printedIn(await start(seed, [null]));
  const isSeeded = first.transcript.seed !== undefined;
  return {
    lines: [...new Set(lines)],
    heldBack,
    isSeeded,
    summary: summary.filter(Boolean).join("; "),
  };
}
