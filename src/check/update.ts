// The runner's "update" mode: finds a new run for each sample that failed, and has it written.

import { messageOf } from "../core/text/errors.js";
import { type ShownFile, stdoutOf, type Transcript } from "../core/transcript/transcript.js";
import { fileRunOf } from "../judge/decide/files.js";
import { keepHoles } from "../judge/decide/holes/holes.js";
import type { Judged } from "../judge/judge.js";
import { contentLeft, type Outcome } from "../judge/outcome.js";
import type { Result } from "../judge/result.js";
import { isReadable, type Unreadable } from "../judge/sample.js";
import { repeating } from "../judge/target.js";
import { inParallel } from "../node/jobs.js";
import type { StoredSample } from "../samples/home.js";
import { NotATranscript } from "../samples/replaceable.js";
import { type Renewal, writeSamples } from "../samples/write.js";
import { adviceOnTyped, whyCheckFails } from "./advice.js";
import { misfitOf, rewordingsOf } from "./misfit.js";
import { requireSound } from "./sound.js";
import type { CheckRecorder } from "./targets/target.js";

/** Only a sample that failed has its `outcome`. */
export interface JudgedSample extends Judged {
  readonly sample: StoredSample | Unreadable;
}

/** `result` holds only once the `renewal`, if there is one, has been written. */
interface Updated {
  readonly result: Result;
  readonly renewal?: Renewal;
}

export async function update(
  judged: readonly JudgedSample[],
  target: CheckRecorder,
  jobs: number | undefined,
): Promise<Result[]> {
  const having = (status: Result["status"]): JudgedSample["sample"][] =>
    judged.flatMap(({ sample, result }) => (result.status === status ? sample : []));
  const broken = having("error").map((each) => (isReadable(each) && each.page?.file) || each.file);

  const updated = await inParallel(judged, jobs, async (each): Promise<Updated> => {
    const { sample, outcome } = each;
    if (!outcome || !isReadable(sample)) return { result: each.result };
    const result = { ...each.result, verdict: undefined };
    try {
      if (sample.page && broken.includes(sample.page.file))
        throw new Error("its page has an error");
      const own = (await target.of?.(sample)) ?? target;
      const { run, ...report } = await newRunFor(sample, outcome, own);
      return { result: { ...result, ...report }, renewal: { sample, run } };
    } catch (error) {
      return { result: unwritten(result, error) };
    }
  });
  const renewals = updated.flatMap(({ renewal }) => renewal ?? []);
  const errors = writeSamples(renewals, having("passed").filter(isReadable));
  return updated.map(({ result, renewal }) =>
    renewal && errors.has(renewal) ? unwritten(result, errors.get(renewal)) : result,
  );
}

function unwritten(result: Result, error: unknown): Result {
  return error instanceof NotATranscript
    ? { ...result, status: "error", message: error.message }
    : { ...result, status: "failed", message: `it was not written: ${messageOf(error)}` };
}

/** Throws an error that says why there is no run fit to take the old one's place. */
async function newRunFor(
  { transcript: old, slots = [] }: StoredSample,
  checked: Outcome,
  target: CheckRecorder,
): Promise<Pick<Result, "status" | "message" | "warnings"> & { run: Transcript }> {
  for (const { home } of slots) home.requireWritable?.();
  // A piped run does not show where its inputs fell, so one more must.
  const isEnough = checked.seen === "turns" || checked.failure;
  const outcome = isEnough ? checked : await target.record(repeating(old), { expected: old });
  const { kept, unsure: unsureInRun } = keepHoles(old, outcome.transcript);
  const files = (old.files ?? []).map((file) => renewed(file, checked));
  const run = files[0] ? { ...kept, files: files.map(({ file }) => file) } : kept;
  const unsure = files.reduce((sum, each) => sum + each.unsure, unsureInRun);
  const [difference] = outcome.differences ?? [];
  if (difference)
    throw new Error(
      `it would run otherwise on Linux, whose tools are not at hand here: ${difference}`,
    );
  const misfit = misfitOf(old, run);
  // A crash is told first. A new exit code is not if the inputs no longer fit, which may be its cause.
  requireSound(outcome, misfit ? { ...old, ending: run.ending } : old);
  if (misfit) throw new Error(`${misfit}; if that is right, mend the inputs or record it anew`);
  const lost = old.files?.find(({ name }) => contentLeft(checked, name) === undefined);
  if (lost)
    throw new Error(
      `the program did not write ${lost.name}; if that is right, take it out of the sample`,
    );
  if (unsure > 0)
    throw new Error(
      `the text around ${unsure} of its [[:any]] and [[:skip]] has changed, so their places are not known; mend those lines first`,
    );

  const differs = isEnough ? undefined : await whyCheckFails(target, run, checked);
  // The second run may then show what the first left behind, and not the program as it starts.
  const changed = differs && target.command?.changedFiles();
  if (changed) throw new Error(`two runs differ, and ${changed}`);
  const isNew = stdoutOf(old) === "";
  const waits = run.ending === "wait" ? ["it ends while the program waits for another line"] : [];
  const warnings = [...adviceOnTyped(target, outcome), ...(isNew ? waits : rewordingsOf(old, run))];
  const message = differs ? `it was written, but ${differs}` : "";
  return { run, status: differs ? "failed" : "updated", message, warnings };
}

/** The file as the run left it, with the holes that it had. */
function renewed(old: ShownFile, run: Outcome): { file: ShownFile; unsure: number } {
  const { name, sample, outcome } = fileRunOf(old, run);
  const { kept, unsure } = keepHoles(sample, outcome?.transcript ?? sample);
  const { output, holes } = kept;
  return { file: { name, output, ...(holes && { holes }) }, unsure };
}
