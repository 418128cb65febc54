// Run, then judge: from files and a Target to Results, in the order of the files.

import { compare } from "../compare/compare.js";
import { expectedLines } from "../compare/lines.js";
import type { Outcome } from "../compare/outcome.js";
import { headlineOf } from "../compare/report.js";
import { messageOf } from "../text/errors.js";
import { hintsFor } from "./hints.js";
import { inParallel } from "./jobs.js";
import { samplesIn } from "./read.js";
import type { Result } from "./result.js";
import type { Place, Sample, Unreadable } from "./sample.js";
import type { Target } from "./target.js";
import { kindOf, needTarget, openTarget, type TargetOptions } from "./targets/table.js";

export interface CheckOptions extends TargetOptions {
  /** Rewrites the samples that differ. */
  readonly update?: boolean | undefined;
  /** Where a page's URLs that start with / are looked for. */
  readonly root?: string | undefined;
  onProgress?(done: number, total: number): void;
}

/** A sample on its way through a check. */
interface Checked {
  readonly sample?: Sample;
  /** Kept only where it differs. */
  readonly outcome?: Outcome | undefined;
  result: Result;
}

const USAGE = "--program PROGRAM, --url PAGE, --output FILE or -- COMMAND";

/**
 * Checks transcripts, and the samples in pages, as `sample-run check` does. Rejects only if the
 * options do not go together; any other trouble is a Result.
 */
export async function check(files: readonly string[], options: CheckOptions): Promise<Result[]> {
  const kind = kindOf(options, USAGE);
  if (options.update && (kind === "url" || kind === "output")) {
    throw new Error("--update needs --program PROGRAM or -- COMMAND");
  }
  const samples: (Sample | Unreadable)[] = [];
  for (const file of files) {
    const unreadable = (error: unknown): Unreadable[] => [
      { file, name: file, error: messageOf(error) },
    ];
    for (const sample of await samplesIn(file, options.root).catch(unreadable))
      samples.push(sample);
  }
  if (!kind && samples.some((sample) => "transcript" in sample && !sample.page))
    throw needTarget(USAGE);

  const target = await openTarget(kind, options).catch((error: unknown): Target => {
    if (samples.length === 0) throw error;
    return { run: () => Promise.reject(error) };
  });
  try {
    const shown = target.samples ?? [];
    const results = await checkAll([...samples, ...shown], target, options);
    // Beside files, a page's own samples are mentioned only where they are wrong.
    return results.filter(
      ({ status }, index) =>
        files.length === 0 || index < samples.length || status === "failed" || status === "error",
    );
  } finally {
    await target.close?.();
  }
}

async function checkAll(
  samples: readonly (Sample | Unreadable)[],
  target: Target,
  options: CheckOptions,
): Promise<Result[]> {
  const started = Date.now();
  const jobs = target.jobs ?? options.jobs;
  let done = 0;
  const checked = await inParallel(samples, jobs, async (sample) => {
    const one = await checkOne(sample, target, options);
    options.onProgress?.(++done, samples.length);
    return one;
  });

  const failed = checked.filter(
    (each): each is Required<Checked> & { outcome: Outcome } => !!each.outcome,
  );
  const [first] = failed;
  if (first && options.update) {
    const { update } = await import("./update.js");
    const broken = checked.flatMap(({ result }) => (result.status === "error" ? result.file : []));
    const results = await update(failed, target, { ...options, jobs, started, broken });
    failed.forEach((each, index) => void Object.assign(each, { result: results[index] }));
  } else if (first && target.isNative) {
    const passesAlone = async (): Promise<boolean> =>
      !(await checkOne(first.sample, target, options)).outcome;
    const isShared = samples.length > 1 && jobs !== 1;
    const hints = await hintsFor(
      first.outcome,
      first.sample.transcript,
      { ...options, started, count: samples.length },
      isShared ? passesAlone : undefined,
    );
    first.result = { ...first.result, warnings: [...(first.result.warnings ?? []), ...hints] };
  }
  return checked.map(({ result }) => result);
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
  const { transcript, lineOf = (line: number): number => line, notice } = sample;
  try {
    const outcome = await target.run(sample);
    if (!outcome)
      return { result: resultAt(sample, "skipped", "it has no program, and none was given") };
    if (outcome.failure?.kind === "start") throw outcome.failure;
    const verdict = compare(transcript, outcome, options, { lineOf });
    const { passed, mistakes } = verdict;
    // With nothing but its ending wrong, a run differs where the transcript ends.
    const lastLine = (): number =>
      lineOf(
        expectedLines(transcript, "stdout").findLast(
          ({ text, typed }) => text || typed !== undefined,
        )?.number ?? 1,
      );
    const line = passed ? null : (mistakes[0]?.places[0].line ?? lastLine());
    const result = {
      ...resultAt(sample, passed ? "passed" : "failed", passed ? "" : headlineOf(verdict)),
      line,
      verdict,
      warnings: notice ? [notice] : [],
    };
    return { sample, outcome: passed ? undefined : outcome, result };
  } catch (error) {
    const isOwn = sample.page && !kindOf(options, USAGE);
    const place = isOwn
      ? { ...sample, file: sample.page.file, lineOf: () => sample.page?.line ?? 1 }
      : sample;
    const where = isOwn ? `${sample.page.file}: line ${sample.page.line}: ` : "";
    return { result: resultAt(place, "error", where + messageOf(error)) };
  }
}
