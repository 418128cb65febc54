// Run, then judge: from files and a Target to Results, in the order of the files.

import { messageOf } from "../core/text/errors.js";
import { judge } from "../judge/judge.js";
import type { Result } from "../judge/result.js";
import type { Sample, Unreadable } from "../judge/sample.js";
import type { Target } from "../judge/target.js";
import { inParallel } from "../node/jobs.js";
import { samplesIn } from "../samples/read.js";
import {
  type CheckRecorder,
  type CheckTarget,
  kindOf,
  needTarget,
  openRecorder,
  openTarget,
  type TargetOptions,
} from "./targets/table.js";
import type { JudgedSample } from "./update.js";

export interface CheckOptions extends TargetOptions {
  /** Rewrites the samples that differ. */
  readonly update?: boolean | undefined;
  /** Where a page's URLs that start with / are looked for. */
  readonly root?: string | undefined;
  onProgress?(done: number, total: number): void;
}

/**
 * Checks transcripts, and the samples in pages, as `sample-run check` does. Rejects only if the
 * options do not go together, or the target cannot be opened and there is no sample to say so of.
 * Any other trouble is a Result.
 */
export async function check(files: readonly string[], options: CheckOptions): Promise<Result[]> {
  const kind = kindOf(options);
  const samples: (Sample | Unreadable)[] = [];
  for (const file of files) {
    const unreadable = (error: unknown): Unreadable[] => [
      { file, name: file, error: messageOf(error) },
    ];
    for (const sample of await samplesIn(file, options.root).catch(unreadable))
      samples.push(sample);
  }
  if (!kind && samples.some((sample) => "transcript" in sample && !sample.page)) throw needTarget();

  if (options.update) return updateSamples(samples, await openRecorder(options, true), options);
  const target = await openTarget(options).catch((error: unknown): Target => {
    if (samples.length === 0) throw error;
    return { run: () => Promise.reject(error) };
  });
  try {
    const results = await checkSamples([...samples, ...(target.samples ?? [])], target, options);
    // Beside files, a page's own samples are mentioned only where they are wrong.
    const isWrong = ({ status }: Result): boolean => status === "failed" || status === "error";
    return results.filter(
      (result, index) => !files[0] || index < samples.length || isWrong(result),
    );
  } finally {
    await target.close?.();
  }
}

/** One Result for each sample, in their order. It leaves the target open. */
export async function checkSamples(
  samples: readonly (Sample | Unreadable)[],
  target: CheckTarget,
  options: CheckOptions,
): Promise<Result[]> {
  const checked = await judgeAll(samples, target, options);
  // A cause outside the text is most likely the same for every failure, so only the first gets it.
  const first = checked.find(({ outcome }) => outcome);
  const advice =
    first?.outcome && (await target.adviceOnFailure?.(first.sample as Sample, first.outcome));
  return checked.map(({ result }) =>
    advice && result === first.result
      ? { ...result, warnings: [...(result.warnings ?? []), advice] }
      : result,
  );
}

/** As `checkSamples`, but saves a new run in place of each sample that differs, if that is safe. */
export async function updateSamples(
  samples: readonly (Sample | Unreadable)[],
  recorder: CheckRecorder,
  options: CheckOptions,
): Promise<Result[]> {
  const checked = await judgeAll(samples, recorder, options);
  const { renewAll, writeAll } = await import("./update.js");
  return writeAll(await renewAll(checked, recorder, options.jobs, true));
}

/** As `updateSamples`, but leaves it to the caller to write each new `transcript`. */
export async function renewSamples(
  samples: readonly (Sample | Unreadable)[],
  recorder: CheckRecorder,
  options: CheckOptions,
): Promise<JudgedSample[]> {
  const checked = await judgeAll(samples, recorder, options);
  return (await import("./update.js")).renewAll(checked, recorder, options.jobs, false);
}

function judgeAll(
  samples: readonly (Sample | Unreadable)[],
  target: Target,
  options: CheckOptions,
): Promise<JudgedSample[]> {
  let done = 0;
  return inParallel(samples, target.jobs ?? options.jobs, async (sample) => {
    const { result, outcome } = await judge(sample, target, options);
    options.onProgress?.(++done, samples.length);
    const page = "page" in sample && !kindOf(options) && sample.page;
    if (!page || result.status !== "error")
      return { sample, result, ...(outcome && result.status === "failed" && { outcome }) };
    // The fault is in the element's own program, so it is the page that needs mending.
    const { file, line } = page;
    const message = `${file}: line ${line}: ${result.message}`;
    return { sample, result: { ...result, file, line, message } };
  });
}
