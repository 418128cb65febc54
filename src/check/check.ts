// `check FILE...`: the Suite that a command's arguments give.

import { withStartMenu } from "../game/assignment.js";
import type { Result } from "../judge/result.js";
import { isWrong } from "../judge/result.js";
import { isReadable, type Sample, type Unreadable } from "../judge/sample.js";
import type { Flags } from "../judge/text/flags.js";
import { readSamples } from "../samples/read.js";
import { runSuite, type Suite, type SuiteOptions } from "./suite.js";
import { kindOf, needTarget, openRecorder, openTarget } from "./targets/table.js";
import type { CheckTarget, TargetOptions } from "./targets/target.js";

export interface CheckOptions
  extends TargetOptions,
    Flags,
    Pick<SuiteOptions, "jobs" | "onProgress"> {
  /** Rewrites the samples that differ. */
  readonly update?: boolean | undefined;
  /** Where a page's URLs that start with / are looked for. */
  readonly root?: string | undefined;
}

/**
 * Checks transcripts, and the samples in pages, as `sample-run check` does. Rejects only if the
 * options do not go together, or the target cannot be opened and there is no sample to say so of.
 * Any other trouble is a Result.
 */
export async function check(files: readonly string[], options: CheckOptions): Promise<Result[]> {
  const kind = kindOf(options);
  const read = await readSamples(files, options.root);
  const samples = read.map((sample) => (isReadable(sample) ? withStartMenu(sample) : sample));
  if (!kind && samples.some((sample) => isReadable(sample) && !sample.page)) throw needTarget();
  const failingAll = (error: unknown): CheckTarget => {
    if (samples.length === 0) throw error;
    return { run: () => Promise.reject(error) };
  };
  const suite: Suite = {
    samples,
    flags: options,
    open: () =>
      options.update ? openRecorder(options, true) : openTarget(options).catch(failingAll),
  };
  const results = await runSuite(suite, {
    ...options,
    mode: options.update ? "update" : "compare",
  });
  return (
    results
      .map((result, index) => (kind ? result : blamingPage(result, samples[index])))
      // Beside files, a page's own samples are mentioned only where they are wrong.
      .filter((result, index) => !files[0] || index < samples.length || isWrong(result))
  );
}

/** If an element's own program cannot be run, it is the page that needs mending. */
function blamingPage(result: Result, sample: Sample | Unreadable | undefined): Result {
  const page = sample && isReadable(sample) && sample.page;
  if (!page || result.status !== "error") return result;
  const { file, line } = page;
  return { ...result, file, line, message: `${file}: line ${line}: ${result.message}` };
}
