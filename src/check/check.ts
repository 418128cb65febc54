// Run, then judge: from files and a Target to Results, in the order of the files.

import { availableParallelism } from "node:os";
import { compare } from "../compare/compare.js";
import type { Flags } from "../compare/flags.js";
import { headlineOf } from "../compare/report.js";
import { messageOf } from "../text/errors.js";
import type { Result } from "./result.js";
import { type Sample, samplesIn } from "./sample.js";
import type { Target } from "./target.js";
import { update } from "./update.js";

export interface CheckOptions extends Flags {
  readonly update?: boolean;
  readonly timeout: number;
}

/** Most programs spend their time starting, so more of them than processors run at once. */
const MIN_JOBS = 4;

export async function checkFiles(
  files: readonly string[],
  target: Target,
  options: CheckOptions,
): Promise<Result[]> {
  const results: Result[][] = [];
  const queue = files.entries();
  const work = async (): Promise<void> => {
    for (const [index, file] of queue) {
      try {
        const samples = samplesIn(file);
        results[index] = await Promise.all(samples.map((each) => check(each, target, options)));
      } catch (error) {
        results[index] = [{ file, status: "error", message: messageOf(error) }];
      }
    }
  };
  const length = target.jobs ?? Math.max(MIN_JOBS, availableParallelism());
  await Promise.all(Array.from({ length }, work));
  return results.flat();
}

async function check(sample: Sample, target: Target, options: CheckOptions): Promise<Result> {
  const { file, transcript, cast } = sample;
  const outcome = await target.run(sample);
  if (outcome.failure?.kind === "start") throw outcome.failure;
  const verdict = compare(transcript, outcome, options);
  if (!verdict.passed && options.update) return update(sample, outcome, target, options.timeout);
  const status = verdict.passed ? "passed" : "failed";
  const warnings = cast?.notice ? [cast.notice] : [];
  return { file, status, message: headlineOf(verdict), verdict, warnings };
}
