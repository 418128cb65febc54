// Saves new runs in place of the samples that differ from them.

import { resolve } from "node:path";
import { messageOf } from "../../core/text/errors.js";
import { formatTranscript } from "../../core/transcript/text.js";
import { castOfTranscript, formatCast } from "../../core/transcript/to-cast.js";
import { screenOf, type Transcript } from "../../core/transcript/transcript.js";
import { keepHoles } from "../../judge/holes/holes.js";
import type { Checked, Result, Stale } from "../../judge/result.js";
import type { Sample } from "../../judge/sample.js";
import { type Recorder, repeating } from "../../judge/target.js";
import { readText, spliceFile, writeAtomically } from "../../node/files.js";
import { nextSecond } from "../../node/native/changes.js";
import { changedFiles } from "./hints.js";
import { inParallel } from "./jobs.js";
import { misfitOf, rewordingsOf } from "./misfit.js";
import { NotATranscript, requireReplaceable, requireSound } from "./save.js";
import type { TargetOptions } from "./targets/table.js";
import { doubtsOn, unrepeatable } from "./warnings.js";

interface Renewal {
  readonly sample: Sample;
  readonly transcript: Transcript;
  readonly warnings: string[];
  /** Why the next check will fail all the same. */
  readonly doubt: string | undefined;
}

/** Those for one file. */
type Renewals = [Renewal, ...Renewal[]];

const SHARED = "several elements show this file, and their programs do not print the same";

/** `started` is when the check began. A file is written once, with all that could be renewed in it. */
export async function update(
  checked: readonly Checked[],
  target: Recorder,
  options: TargetOptions,
  started: number,
): Promise<Result[]> {
  const isRerun = target.isNative && checked.some(({ stale }) => stale);
  const changed = isRerun ? changedFiles(options, started) : undefined;
  if (isRerun) await nextSecond();
  const broken = new Set(checked.map(({ result }) => result.status === "error" && result.file));
  const renewals = await inParallel(checked, options.jobs, async ({ stale }) => {
    if (broken.has(stale?.sample.page?.file ?? "")) return new Error("its page has an error");
    return stale && renew(stale, target, options, changed).catch((error: Error) => error);
  });

  const byFile = new Map<string, Renewals>();
  for (const renewal of renewals) {
    if (!renewal || renewal instanceof Error) continue;
    const file = resolve(renewal.sample.file);
    const own = byFile.get(file);
    if (own) own.push(renewal);
    else byFile.set(file, [renewal]);
  }
  const unwritten = new Map<string, Error>();
  const passed = new Set(
    checked.flatMap(({ result }) => (result.status === "passed" ? resolve(result.file) : [])),
  );
  for (const [file, own] of byFile) {
    try {
      if (own[0].sample.part) splice(own[0].sample.part.source, own);
      else if (passed.has(file) || disagree(own)) throw new Error(SHARED);
      else replace(own[0]);
    } catch (error) {
      unwritten.set(file, error as Error);
    }
  }
  return checked.map(({ result }, index) => {
    const renewal = renewals[index];
    return renewal
      ? {
          ...result,
          verdict: undefined,
          ...statusOf(unwritten.get(resolve(result.file)) ?? renewal),
        }
      : result;
  });
}

function statusOf(renewal: Renewal | Error): Pick<Result, "status" | "message" | "warnings"> {
  if (renewal instanceof NotATranscript) return { status: "error", message: renewal.message };
  if (renewal instanceof Error)
    return { status: "failed", message: `it was not written: ${messageOf(renewal)}` };
  const { doubt, warnings } = renewal;
  return doubt
    ? { status: "failed", message: `it was written, but ${doubt}`, warnings }
    : { status: "updated", message: "", warnings };
}

/** Throws an error that says why there is no run fit to take the old one's place. */
async function renew(
  { sample, outcome: checked }: Stale,
  target: Recorder,
  options: TargetOptions,
  changed: string | undefined,
): Promise<Renewal> {
  const old = sample.transcript;
  if (!sample.part) requireReplaceable(sample.file);
  // A piped run does not show where its inputs fell, so one more must.
  const isEnough = checked.seen === "turns" || checked.failure;
  if (!isEnough && changed) throw new Error(changed);
  const outcome = isEnough ? checked : await target.record(repeating(old), { expected: old });
  const { kept, unsure } = keepHoles(old, outcome.transcript);
  if (!sample.part && !outcome.failure) requireReplaceable(sample.file, kept);
  const misfit = misfitOf(old, kept);
  // A crash explains a misfit, where a mere exit code may come of it.
  requireSound(outcome, misfit ? undefined : old.ending);
  if (misfit) throw new Error(`${misfit}; if that is right, mend the inputs or record it anew`);

  const warnings = [...doubtsOn(outcome, options), ...rewordingsOf(old, kept)];
  if (unsure > 0)
    warnings.push(
      `the text around ${unsure} of its [[:any]] and [[:skip]] has changed; see that they are still in their places`,
    );
  const doubt = isEnough ? undefined : await unrepeatable(kept, checked, options);
  return { sample, transcript: kept, warnings, doubt };
}

function disagree([first, ...others]: Renewals): boolean {
  return others.some(
    ({ sample, transcript }) =>
      sample.program !== first.sample.program &&
      screenOf(transcript) !== screenOf(first.transcript),
  );
}

function splice(source: string, renewals: Renewals): void {
  const edits = renewals.flatMap(({ sample: { part }, transcript }) =>
    part ? { range: part.range, text: part.spell(transcript) } : [],
  );
  spliceFile(renewals[0].sample.file, source, edits);
}

/** A cast keeps its version, and what its header says beside the run, such as a title. */
function replace({ sample: { file, cast: old }, transcript }: Renewal): void {
  let text = formatTranscript(transcript);
  if (old) {
    const cast = castOfTranscript(transcript);
    const header = { ...cast.header, ...old.header, sample_run: cast.header.sample_run };
    text = formatCast({ ...cast, header }, old.header.term ? 3 : 2);
  }
  const hasCrlf = readText(file, (before) => before.includes("\r\n"));
  writeAtomically(file, hasCrlf ? text.replaceAll("\n", "\r\n") : text);
}
