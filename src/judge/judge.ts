// The one way from a sample to its Result, for the command line and for compare.html.

import { messageOf } from "../core/text/errors.js";
import { stdoutOf } from "../core/transcript/transcript.js";
import { hasRightText } from "./decide/decision.js";
import type { Outcome, SavedOutput } from "./outcome.js";
import { readPaste } from "./paste/pasted.js";
import { type Result, resultOf, unjudged } from "./result.js";
import type { Sample, Unreadable } from "./sample.js";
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
  if ("error" in sample) return { result: unjudged(sample, "error", sample.error) };
  const started = Date.now();
  try {
    const seen = await observe(sample, target);
    if (!seen)
      return { result: unjudged(sample, "skipped", "it has no program, and none was given") };
    const { result, outcome } = judgeSeen(sample, seen, flags);
    return { result: { ...result, seconds: (Date.now() - started) / 1000 }, outcome };
  } catch (error) {
    return { result: unjudged(sample, "error", messageOf(error)) };
  }
}

/** The first half of `judge`: all that a verdict needs, under any flags. Rejects if nothing starts. */
export async function observe(
  sample: Sample,
  target: Target,
): Promise<Outcome | SavedOutput | undefined> {
  const seen = await target.run(sample);
  if (!seen || "text" in seen) return seen;
  if (seen.failure?.kind === "start") throw new Error(seen.failure.message);
  if (!target.runOnTerminal || seen.failure) return seen;
  const { transcript } = sample;
  if (seen.transcript.ending === transcript.ending && hasRightText(transcript, seen, {}))
    return seen;
  // The student may see it match on their own terminal, and deserves to be told why.
  const shown = await target.runOnTerminal(sample);
  return shown.failure ? seen : { ...seen, onTerminal: { ...shown, seen: "stdout" } };
}

/** The second half of `judge`. A page calls it again when the student changes the flags. */
export function judgeSeen(
  sample: Sample,
  seen: Outcome | SavedOutput,
  flags: Flags,
): Required<Judged> {
  const outcome = "text" in seen ? readPaste(sample, seen, flags) : seen;
  const { optional } = sample;
  const isLeftOut =
    optional && stdoutOf(outcome.transcript).toLowerCase().includes(optional.sign.toLowerCase());
  const result = isLeftOut
    ? unjudged(sample, "skipped", optional.message)
    : resultOf(sample, outcome, flags);
  return { result, outcome };
}
