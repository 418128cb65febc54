// Which of many runs to keep.

import type { Feature } from "./features.js";

export interface Candidate {
  readonly features: readonly Feature[];
  /** How much there is to read and to type, where a sample has 1. */
  readonly size: number;
}

export interface Picked<Each> {
  readonly run: Each;
  /** What it shows first, the weightiest first. */
  readonly gains: readonly Feature[];
}

/** Again and again, the run that shows the most that is not yet `seen`. Of equals, the simplest. */
export function pick<Each extends Candidate>(
  runs: readonly Each[],
  seen: readonly Feature[],
  count: number,
): Picked<Each>[] {
  const keys = new Set(seen.map(({ key }) => key));
  const gainsOf = ({ features }: Each): Feature[] => features.filter(({ key }) => !keys.has(key));
  const scoreOf = (run: Each): number =>
    gainsOf(run).reduce((sum, { weight }) => sum + weight, 0) / (1 + run.size ** 2 / 4);
  const picked: Picked<Each>[] = [];
  while (picked.length < count) {
    let [best, most]: [Each | undefined, number] = [undefined, 0];
    for (const run of runs) {
      const score = scoreOf(run);
      if (score > most) [best, most] = [run, score];
    }
    if (!best) break;
    picked.push({
      run: best,
      gains: gainsOf(best).sort((one, other) => other.weight - one.weight),
    });
    for (const { key } of best.features) keys.add(key);
  }
  return picked;
}
