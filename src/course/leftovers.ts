// What is on the pages and is no assignment's sample, once all assignments have been searched.

import type { Result } from "../judge/result.js";
import type { Lock } from "./lock.js";
import { claimedIn } from "./search.js";
import { blockKey, elementKey, type Survey } from "./survey.js";

export interface Leftovers {
  /** Blocks and elements that must be samples. */
  readonly failures: Result[];
  /** A sentence on each block that only looks like one. */
  readonly hints: string[];
  /** How many other blocks there are, such as code. */
  readonly listings: number;
}

export function leftoversOf(surveys: readonly Survey[], lock: Lock): Leftovers {
  const claimed = claimedIn(lock);
  const searched = new Set(surveys.map(({ assignment }) => assignment.name));
  const failures = new Map<string, Result>();
  const [hints, listings] = [new Set<string>(), new Set<string>()];
  for (const { file, blocks, otherElements, sharedWith } of surveys.flatMap(({ pages }) => pages)) {
    const fail = (line: number, message: string): void => {
      const name = `${file}:${line}`;
      failures.set(name, { file, name, line, status: "failed", message });
    };
    for (const { block, runs, misses, editedFrom, typed } of blocks) {
      if (runs[0] || claimed.has(blockKey(block))) continue;
      if (typed) {
        const only = sharedWith[0] ? " --only NAME" : "";
        fail(block.line, `it has only typed lines; sample-run check --update${only} fills it in`);
      } else if (editedFrom) {
        const { line = block.line, reason = "the program prints nothing like it" } =
          misses[0] ?? {};
        const advice = `Fix the block. If it is no longer meant to be a sample, delete its entry from ${lock.file}`;
        fail(
          line,
          `since it was edited, this is no sample: ${reason.replace(/\.$/, "")}. ${advice}`,
        );
      } else if (!misses[0]) listings.add(`${file}:${block.line}`);
      else
        for (const { line, reason } of misses) hints.add(`${file}:${line} is no sample: ${reason}`);
    }
    if (!sharedWith.every((other) => searched.has(other))) continue;
    // Of the programs that differ from an element, the nearest is most likely its own.
    for (const { sample, result } of otherElements) {
      if (!result || claimed.has(elementKey(sample))) continue;
      const other = failures.get(result.name);
      if (!other || distanceOf(result) < distanceOf(other)) failures.set(result.name, result);
    }
  }
  return { failures: [...failures.values()], hints: [...hints], listings: listings.size };
}

const distanceOf = ({ verdict }: Result): number => verdict?.mistakes.length || Infinity;
