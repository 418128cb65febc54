// The one way from a sample to its Result, for the command line and for compare.html.

import { messageOf } from "../core/text/errors.js";
import type { Outcome } from "./outcome.js";
import { type Result, resultOf } from "./result.js";
import type { Sample, SamplePlace, Unreadable } from "./sample.js";
import type { Target } from "./target.js";
import type { Flags } from "./text/flags.js";

export interface Judged {
  readonly result: Result;
  /** What the verdict rests on. Undefined if the sample was not run. */
  readonly outcome?: Outcome;
}

/** Runs the sample and judges the run. It never rejects: any trouble is a Result. */
export async function judge(
  sample: Sample | Unreadable,
  target: Target,
  flags: Flags,
): Promise<Judged> {
  if ("error" in sample) return notRun(sample, "error", sample.error);
  const started = Date.now();
  try {
    const outcome = await target.run(sample);
    if (!outcome) return notRun(sample, "skipped", "it has no program, and none was given");
    if (outcome.failure?.kind === "start") return notRun(sample, "error", outcome.failure.message);
    const result = resultOf(sample, outcome, flags);
    return { result: { ...result, seconds: (Date.now() - started) / 1000 }, outcome };
  } catch (error) {
    return notRun(sample, "error", messageOf(error));
  }
}

function notRun(
  { file, name, lineOf }: SamplePlace,
  status: Result["status"],
  message: string,
): Judged {
  return { result: { file, name, line: lineOf?.(1) ?? null, status, message } };
}
