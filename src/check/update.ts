// Saves new runs in place of the samples that differ from them.

import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../core/text/errors.js";
import { parseRecording } from "../core/transcript/recording.js";
import { formatTranscript } from "../core/transcript/text.js";
import { castOfTranscript, formatCast } from "../core/transcript/to-cast.js";
import { screenOf, type Transcript } from "../core/transcript/transcript.js";
import { keepHoles } from "../judge/decide/holes/holes.js";
import type { Judged } from "../judge/judge.js";
import type { Outcome } from "../judge/outcome.js";
import type { Result } from "../judge/result.js";
import type { Sample, Unreadable } from "../judge/sample.js";
import { repeating } from "../judge/target.js";
import { CHANGED, readText, realPathOf, spliceFile, writeAtomically } from "../node/files.js";
import { inParallel } from "../node/jobs.js";
import { misfitOf, rewordingsOf } from "./misfit.js";
import { NotATranscript, requireReplaceable, requireSound } from "./save.js";
import type { CheckRecorder } from "./targets/table.js";

/** Only a sample that failed has its `outcome`. With a new `transcript`, `result` holds once that is written. */
export interface JudgedSample extends Judged {
  readonly sample: Sample | Unreadable;
  readonly transcript?: Transcript;
}

type Renewal = JudgedSample & { readonly sample: Sample; readonly transcript: Transcript };

/** Finds a new run for each sample that failed. `isOwnFile` says that `writeAll` is to save it. */
export function renewAll(
  checked: readonly JudgedSample[],
  target: CheckRecorder,
  jobs: number | undefined,
  isOwnFile: boolean,
): Promise<JudgedSample[]> {
  return inParallel(checked, jobs, async ({ sample, result: failed, outcome }) => {
    if (!outcome || "error" in sample) return { sample, result: failed };
    const result = { ...failed, verdict: undefined };
    return renew(sample, outcome, target, isOwnFile && !sample.part).then(
      ({ transcript, ...report }) => ({ sample, transcript, result: { ...result, ...report } }),
      (error: unknown) => ({ sample, result: unwritten(result, error) }),
    );
  });
}

/** A file is written once, with all the samples that were renewed in it. */
export function writeAll(checked: readonly JudgedSample[]): Result[] {
  const filesWith = (status: Result["status"]): string[] =>
    checked.flatMap(({ result }) => (result.status === status ? result.file : []));
  const [broken, passed] = [filesWith("error"), filesWith("passed").map(realPathOf)];
  // Two names may lead to one file.
  const byFile = new Map<string, [Renewal, ...Renewal[]]>();
  for (const renewal of checked.filter((each): each is Renewal => !!each.transcript)) {
    const file = realPathOf(renewal.sample.file);
    if (!byFile.get(file)?.push(renewal)) byFile.set(file, [renewal]);
  }
  const refused = new Map<JudgedSample, Result>();
  for (const [file, own] of byFile) {
    try {
      if (own.some(({ sample }) => broken.includes(sample.page?.file ?? "")))
        throw new Error("its page has an error");
      write(own, passed.includes(file));
    } catch (error) {
      for (const each of own) refused.set(each, unwritten(each.result, error));
    }
  }
  return checked.map((each) => refused.get(each) ?? each.result);
}

function unwritten(result: Result, error: unknown): Result {
  return error instanceof NotATranscript
    ? { ...result, status: "error", message: error.message }
    : { ...result, status: "failed", message: `it was not written: ${messageOf(error)}` };
}

/** Throws an error that says why there is no run fit to take the old one's place. */
async function renew(
  sample: Sample,
  checked: Outcome,
  target: CheckRecorder,
  isWholeFile: boolean,
): Promise<Pick<Result, "status" | "message" | "warnings"> & { transcript: Transcript }> {
  const old = sample.transcript;
  if (isWholeFile) requireReplaceable(sample.file);
  // A piped run does not show where its inputs fell, so one more must.
  const isEnough = checked.seen === "turns" || checked.failure;
  const outcome = isEnough ? checked : await target.record(repeating(old), { expected: old });
  const { kept, unsure } = keepHoles(old, outcome.transcript);
  if (isWholeFile && !outcome.failure) requireReplaceable(sample.file, kept);
  const misfit = misfitOf(old, kept);
  // A crash explains a misfit, where a mere exit code may come of it.
  requireSound(outcome, misfit ? { ...old, ending: kept.ending } : old);
  if (misfit) throw new Error(`${misfit}; if that is right, mend the inputs or record it anew`);
  if (unsure > 0)
    throw new Error(
      `the text around ${unsure} of its [[:any]] and [[:skip]] has changed, so their places are not known; mend those lines first`,
    );

  const differs = isEnough ? undefined : await target.whyCheckFails?.(kept, checked);
  // The second run may then show what the first left behind, and not the program as it starts.
  const changed = differs && target.changedFiles?.();
  if (changed) throw new Error(`two runs differ, and ${changed}`);
  const warnings = [...(target.adviceOnTyped?.(outcome) ?? []), ...rewordingsOf(old, kept)];
  const message = differs ? `it was written, but ${differs}` : "";
  return { transcript: kept, status: differs ? "failed" : "updated", message, warnings };
}

/** `hasPassed` says that the file, as it is, is right for some sample. */
function write(renewals: [Renewal, ...Renewal[]], hasPassed: boolean): void {
  const [{ sample, transcript }] = renewals;
  if (sample.part) {
    const edits = renewals.flatMap(({ sample: { part }, transcript }) =>
      part ? { range: part.range, text: part.spell(transcript) } : [],
    );
    spliceFile(sample.file, sample.part.source, edits);
    return;
  }
  const disagrees = (other: Renewal): boolean =>
    other.sample.program !== sample.program && screenOf(other.transcript) !== screenOf(transcript);
  if (hasPassed || renewals.some(disagrees))
    throw new Error("several elements show this file, and their programs do not print the same");
  const [was, now] = readText(sample.file, (text) => [text, parseRecording(text)] as const);
  if (!isDeepStrictEqual([now.transcript, now.cast], [sample.transcript, sample.cast]))
    throw new Error(CHANGED);
  const text = sample.cast ? castText(transcript, sample.cast) : formatTranscript(transcript);
  writeAtomically(sample.file, was.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text, {
    was,
  });
}

/** A cast keeps its version, and what its header says beside the run, such as a title. */
function castText(transcript: Transcript, old: NonNullable<Sample["cast"]>): string {
  const cast = castOfTranscript(transcript);
  const header = { ...cast.header, ...old.header, sample_run: cast.header.sample_run };
  return formatCast({ ...cast, header }, old.header.term ? 3 : 2);
}
