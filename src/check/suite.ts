// The one runner. Arguments, a course's assignment and a student's submission each give a Suite.

import { type Judged, judge } from "../judge/judge.js";
import type { Result } from "../judge/result.js";
import { isReadable, type Unreadable } from "../judge/sample.js";
import type { Flags } from "../judge/text/flags.js";
import { inParallel } from "../node/jobs.js";
import type { StoredSample } from "../samples/home.js";
import { adviceOnFailure } from "./advice.js";
import type { CheckRecorder, CheckTarget } from "./targets/target.js";
import type { JudgedSample } from "./update.js";

/** @internal */
export interface Suite {
  readonly samples: readonly (StoredSample | Unreadable)[];
  /** Opens the program. To update, it must give a CheckRecorder. The runner closes it. */
  open(): Promise<CheckTarget>;
  /** The rules of the comparison. */
  readonly flags: Flags;
}

export interface SuiteOptions {
  /** "update" also saves a new run in place of each sample that differs, where that is safe. */
  readonly mode?: "compare" | "update";
  /** How many samples run at once. */
  readonly jobs?: number | undefined;
  onProgress?(done: number, total: number): void;
  /** It is called as soon as the sample at that index has been judged. */
  onResult?(result: Result, index: number): void;
}

/**
 * @internal
 * One Result for each sample, in their order, and then for each that the target shows itself.
 * Rejects only if the program cannot be opened.
 */
export async function runSuite(suite: Suite, options: SuiteOptions = {}): Promise<Result[]> {
  const target = await suite.open();
  try {
    const samples = [...suite.samples, ...(target.samples ?? [])];
    const jobs = target.jobs ?? options.jobs;
    let done = 0;
    const judged = await inParallel(samples, jobs, async (sample, index): Promise<JudgedSample> => {
      const own = (await target.of?.(sample)) ?? target;
      const { result, outcome } = await judgeSurely(sample, own, suite.flags, options.mode);
      options.onResult?.(result, index);
      options.onProgress?.(++done, samples.length);
      // Only a failure needs its run any longer, and a large suite could not hold them all.
      return { sample, result, outcome: result.status === "failed" ? outcome : undefined };
    });
    if (options.mode !== "update") return await withAdvice(judged, target, suite.flags);
    return await (await import("./update.js")).update(judged, target as CheckRecorder, jobs);
  } finally {
    await target.close?.();
  }
}

/** Where the page's tools know that they differ from Linux, the real ones decide if they are at hand. */
async function judgeSurely(
  sample: StoredSample | Unreadable,
  target: CheckTarget,
  flags: Flags,
  mode: SuiteOptions["mode"],
): Promise<Judged> {
  const judged = await judge(sample, target, flags);
  const [difference] = judged.outcome?.differences ?? [];
  if (!difference || !isReadable(sample)) return judged;
  // An update also mends a sample that only the page repeats, unless other random numbers explain that.
  const isWorthMending = mode === "update" && sample.transcript.seed === undefined;
  if (judged.result.status === "passed" && !isWorthMending) return judged;
  const real = await target.real?.(sample).catch(() => undefined);
  if (!real) return judged;
  const { result, outcome } = await judge(sample, real, flags);
  // The page's failure names a line of source.
  if (result.status !== "passed" && mode !== "update") return judged;
  const warning = `it was run with the real tools, since a page runs it otherwise: ${difference}`;
  return { outcome, result: { ...result, warnings: [...(result.warnings ?? []), warning] } };
}

/** A cause outside the text is most likely the same for every failure, so only the first gets it. */
async function withAdvice(
  judged: readonly JudgedSample[],
  target: CheckTarget,
  flags: Flags,
): Promise<Result[]> {
  const { sample, outcome, result: first } = judged.find(({ outcome }) => outcome) ?? {};
  const advice =
    sample &&
    outcome &&
    isReadable(sample) &&
    (await adviceOnFailure(target, sample, outcome, flags));
  return judged.map(({ result }) =>
    advice && result === first
      ? { ...result, warnings: [...(result.warnings ?? []), advice] }
      : result,
  );
}
