// Saves new runs in place of the samples that differ from them.

import { keepHoles } from "../compare/holes.js";
import { asRecorded, type Outcome } from "../compare/outcome.js";
import { spliceFile, writeAtomically } from "../node/files.js";
import { runThrough } from "../run/run.js";
import { messageOf } from "../text/errors.js";
import { FORMATS } from "../transcript/formats.js";
import type { Transcript } from "../transcript/transcript.js";
import { changedFiles, doubtsOn, unrepeatable } from "./hints.js";
import { inParallel, nextSecond } from "./jobs.js";
import { misfitOf } from "./misfit.js";
import type { Result } from "./result.js";
import type { Sample } from "./sample.js";
import { requireReplaceable, requireSound } from "./save.js";
import type { Target } from "./target.js";
import type { TargetOptions } from "./targets/table.js";

interface Stale {
  readonly sample: Sample;
  readonly outcome: Outcome;
  readonly result: Result;
}

interface Options extends TargetOptions {
  readonly jobs: number | undefined;
  /** When the check began. */
  readonly started: number;
  /** The files with an error in them, which are left as they are. */
  readonly broken: readonly string[];
}

/** Gives a new Result for each. A file is written once, with all its samples that could be renewed. */
export async function update(
  stale: readonly Stale[],
  target: Target,
  options: Options,
): Promise<Result[]> {
  const changed = target.isNative ? changedFiles(options, options.started) : undefined;
  if (target.isNative) await nextSecond();
  const renewed = await inParallel(stale, options.jobs, async ({ sample, outcome, result }) => {
    const outcomeIs = (
      status: Result["status"],
      message: string,
      warnings: string[] = [],
    ): Result => ({ ...result, verdict: undefined, status, message, warnings });
    let status: Result["status"] = "error";
    try {
      if (!sample.part) requireReplaceable(sample.file);
      status = "failed";
      if (options.broken.includes(sample.page?.file ?? ""))
        throw new Error("its page has an error");
      const { transcript, warnings, doubt } = await renew(
        sample.transcript,
        outcome,
        target,
        options,
        changed,
      );
      const done = doubt
        ? outcomeIs("failed", `it was written, but ${doubt}`, warnings)
        : outcomeIs("updated", "", warnings);
      return { sample, transcript, result: done };
    } catch (error) {
      return {
        sample,
        result: outcomeIs(
          status,
          (status === "failed" ? "it was not written: " : "") + messageOf(error),
        ),
      };
    }
  });

  for (const file of new Set(renewed.map(({ sample }) => sample.file))) {
    const own = renewed.filter(({ sample, transcript }) => sample.file === file && transcript);
    try {
      write(file, own as { sample: Sample; transcript: Transcript }[]);
    } catch (error) {
      const message = `it was not written: ${messageOf(error)}`;
      for (const each of own) each.result = { ...each.result, status: "failed", message };
    }
  }
  return renewed.map(({ result }) => result);
}

/** Throws an error that says why there is no run fit to take the old one's place. */
async function renew(
  old: Transcript,
  checked: Outcome,
  target: Target,
  options: Options,
  changed: string | undefined,
): Promise<{ transcript: Transcript; warnings: string[]; doubt?: string | undefined }> {
  let outcome = checked;
  // A piped run does not show where its inputs fell, so one more must.
  if (checked.seen !== "turns" && !checked.failure && target.record) {
    if (changed) throw new Error(changed);
    outcome = await target.record(
      (program, more) => runThrough(program, { ...asRecorded(old), ...more }),
      old,
    );
  }
  const { kept, lost } = keepHoles(old, outcome.transcript);
  const misfit = !outcome.failure && misfitOf(old, kept);
  const hasEndedBadly = kept.ending !== "wait" && kept.ending !== 0;
  if (!misfit || hasEndedBadly) requireSound(outcome, misfit ? undefined : old.ending);
  if (misfit) throw new Error(`${misfit}; if that is right, mend the inputs or record it anew`);
  const warnings = doubtsOn(outcome, options);
  if (lost > 0)
    warnings.push(`${lost} of its [[:any]] and [[:skip]] found no place in the new run`);
  const doubt = outcome === checked ? undefined : await unrepeatable(kept, checked, options);
  return { transcript: kept, warnings, doubt };
}

function write(file: string, renewed: { sample: Sample; transcript: Transcript }[]): void {
  const edits = renewed.flatMap(({ sample: { part }, transcript }) =>
    part ? { range: part.range, text: part.spell(transcript) } : [],
  );
  const [whole] = renewed;
  if (edits.length > 0) spliceFile(file, whole?.sample.part?.source ?? "", edits);
  else if (whole) {
    const { cast } = whole.sample;
    const format = !cast ? "transcript" : cast.header.term ? "cast3" : "cast";
    writeAtomically(file, FORMATS[format]({ transcript: whole.transcript }));
  }
}
