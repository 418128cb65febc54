// Run, then judge: from files and a Target to Results, in the order of the files.

import { errorOf } from "../../core/run/failure.js";
import { messageOf } from "../../core/text/errors.js";
import { headlineOf } from "../../judge/explain/report.js";
import type { Checked, Result } from "../../judge/result.js";
import type { Place, Sample, Unreadable } from "../../judge/sample.js";
import type { Recorder, Target } from "../../judge/target.js";
import { compare } from "../../judge/verdict/compare.js";
import type { Flags } from "../../judge/verdict/flags.js";
import { expectedLines } from "../../judge/verdict/lines.js";
import type { Outcome } from "../../judge/verdict/outcome.js";
import { hintsFor } from "./hints.js";
import { inParallel } from "./jobs.js";
import { samplesIn } from "./read.js";
import {
  kindOf,
  needTarget,
  openRecorder,
  openTarget,
  type TargetOptions,
} from "./targets/table.js";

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

/** One Result for each sample, in their order. It never rejects, and leaves the target open. */
export async function checkSamples(
  samples: readonly (Sample | Unreadable)[],
  target: Target,
  options: CheckOptions,
): Promise<Result[]> {
  const started = Date.now();
  const checked = await checkAll(samples, target, options);
  return target.isNative
    ? withHints(checked, target, options, started)
    : checked.map(({ result }) => result);
}

/** As `checkSamples`, but saves a new run in place of each sample that differs, if that is safe. */
export async function updateSamples(
  samples: readonly (Sample | Unreadable)[],
  recorder: Recorder,
  options: CheckOptions,
): Promise<Result[]> {
  const started = Date.now();
  const checked = await checkAll(samples, recorder, options);
  return (await import("./update.js")).update(checked, recorder, options, started);
}

function checkAll(
  samples: readonly (Sample | Unreadable)[],
  target: Target,
  options: CheckOptions,
): Promise<Checked[]> {
  let done = 0;
  return inParallel(samples, target.jobs ?? options.jobs, (sample) =>
    checkOne(sample, target, options).finally(() => options.onProgress?.(++done, samples.length)),
  );
}

/** The results, with a warning at the first failure if it may have a cause outside its text. */
async function withHints(
  checked: readonly Checked[],
  target: Target,
  options: CheckOptions,
  started: number,
): Promise<Result[]> {
  const first = checked.find(({ stale }) => stale)?.stale;
  if (!first) return checked.map(({ result }) => result);
  const passesAlone = async (): Promise<boolean> =>
    (await checkOne(first.sample, target, options)).result.status === "passed";
  const isShared = checked.length > 1 && options.jobs !== 1;
  const hints = await hintsFor(first, options, started, isShared ? passesAlone : undefined);
  return checked.map(({ result, stale }) =>
    stale === first ? { ...result, warnings: [...(result.warnings ?? []), ...hints] } : result,
  );
}

function resultAt(
  { file, name, lineOf }: Place,
  status: Result["status"],
  message: string,
): Result {
  return { file, name, line: lineOf?.(1) ?? null, status, message };
}

async function checkOne(
  sample: Sample | Unreadable,
  target: Target,
  options: CheckOptions,
): Promise<Checked> {
  if ("error" in sample) return { result: resultAt(sample, "error", sample.error) };
  try {
    const outcome = await target.run(sample);
    if (!outcome)
      return { result: resultAt(sample, "skipped", "it has no program, and none was given") };
    if (outcome.failure?.kind === "start") throw errorOf(outcome.failure);
    return judge(sample, outcome, options);
  } catch (error) {
    if (!sample.page || kindOf(options))
      return { result: resultAt(sample, "error", messageOf(error)) };
    // The fault is in the element's own program.
    const { file, line } = sample.page;
    return {
      result: {
        file,
        name: sample.name,
        line,
        status: "error",
        message: `${file}: line ${line}: ${messageOf(error)}`,
      },
    };
  }
}

function judge(sample: Sample, outcome: Outcome, flags: Flags): Checked {
  const { file, name, transcript, lineOf = (line: number): number => line, notice } = sample;
  const verdict = compare(transcript, outcome, flags, lineOf);
  const judged = { file, name, verdict, warnings: notice ? [notice] : [] };
  if (verdict.passed) return { result: { ...judged, line: null, status: "passed", message: "" } };
  // With nothing but its ending wrong, a run differs where the transcript ends.
  const last = expectedLines(transcript, "stdout").findLast(
    ({ text, typed }) => text || typed !== undefined,
  );
  const line = verdict.mistakes[0]?.places[0].line ?? lineOf(last?.number ?? 1);
  return {
    result: { ...judged, line, status: "failed", message: headlineOf(verdict) },
    stale: { sample, outcome },
  };
}
