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

/** Gives at most `count` of the runs, for what they show that is not yet `seen`. */
export type Picker = typeof pick;

const weightOf = (features: readonly Feature[]): number =>
  features.reduce((sum, { weight }) => sum + weight, 0);
const weightiestFirst = (features: readonly Feature[]): Feature[] =>
  features.toSorted((one, other) => other.weight - one.weight);

/** Again and again, the run that shows the most that is not yet `seen`. Of equals, the simplest. */
export function pick<Each extends Candidate>(
  runs: readonly Each[],
  seen: readonly Feature[],
  count: number,
): Picked<Each>[] {
  const keys = new Set(seen.map(({ key }) => key));
  const gainsOf = ({ features }: Each): Feature[] => features.filter(({ key }) => !keys.has(key));
  const scoreOf = (run: Each): number => weightOf(gainsOf(run)) / (1 + run.size ** 2 / 4);
  const picked: Picked<Each>[] = [];
  while (picked.length < count) {
    let [best, most]: [Each | undefined, number] = [undefined, 0];
    for (const run of runs) {
      const score = scoreOf(run);
      if (score > most) [best, most] = [run, score];
    }
    if (!best) break;
    picked.push({ run: best, gains: weightiestFirst(gainsOf(best)) });
    for (const { key } of best.features) keys.add(key);
  }
  return picked;
}

/**
 * For finding the simplest run on which a program differs. `pick` favours runs that show much at
 * once, so a third of these are the shortest runs that show something.
 */
export const pickWithSimplest: Picker = (runs, seen, count) => {
  const keys = new Set(seen.map(({ key }) => key));
  const simplest = runs
    .toSorted((one, other) => one.size - other.size)
    .map((run) => {
      const gains = run.features.filter(({ key }) => !keys.has(key));
      for (const { key } of gains) keys.add(key);
      return { run, gains: weightiestFirst(gains) };
    })
    .filter(({ gains }) => gains.length > 0)
    .sort((one, other) => weightOf(other.gains) - weightOf(one.gains))
    .slice(0, count / 3);
  const richest = pick(runs, seen, count - simplest.length);
  return [...simplest, ...richest.filter(({ run }) => !simplest.some((each) => each.run === run))];
};
