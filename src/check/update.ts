// Saves new runs in place of the samples that differ from them.

import { keepHoles } from "../compare/holes.js";
import { nextSecond } from "../native/changes.js";
import { readText, spliceFile, writeAtomically } from "../node/files.js";
import { messageOf } from "../text/errors.js";
import { FORMATS } from "../transcript/formats.js";
import type { Transcript } from "../transcript/transcript.js";
import { changedFiles } from "./hints.js";
import { inParallel } from "./jobs.js";
import { misfitOf, rewordingsOf } from "./misfit.js";
import type { Checked, Result, Stale } from "./result.js";
import type { Sample } from "./sample.js";
import { NotATranscript, requireReplaceable, requireSound } from "./save.js";
import { type Recorder, repeating } from "./target.js";
import type { TargetOptions } from "./targets/table.js";
import { doubtsOn, unrepeatable } from "./warnings.js";

interface Renewal {
  readonly sample: Sample;
  readonly transcript: Transcript;
  readonly warnings: string[];
  /** Why the next check will fail all the same. */
  readonly doubt: string | undefined;
}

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

  const sound = renewals.filter((each): each is Renewal => !!each && !(each instanceof Error));
  const unwritten = new Map<string, Error>();
  for (const file of new Set(sound.map(({ sample }) => sample.file))) {
    try {
      write(
        file,
        sound.filter(({ sample }) => sample.file === file),
      );
    } catch (error) {
      unwritten.set(file, error as Error);
    }
  }
  return checked.map(({ result }, index) => {
    const renewal = renewals[index];
    return renewal
      ? { ...result, verdict: undefined, ...statusOf(unwritten.get(result.file) ?? renewal) }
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

function write(file: string, renewals: readonly Renewal[]): void {
  const [{ sample, transcript }] = renewals as [Renewal];
  if (sample.part) {
    const edits = renewals.flatMap(({ sample: { part }, transcript }) =>
      part ? { range: part.range, text: part.spell(transcript) } : [],
    );
    spliceFile(file, sample.part.source, edits);
    return;
  }
  const text = FORMATS[!sample.cast ? "transcript" : sample.cast.header.term ? "cast3" : "cast"]({
    transcript,
  });
  writeAtomically(
    file,
    readText(file, (old) => (old.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text)),
  );
}
