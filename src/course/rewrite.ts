// `check --update` for one assignment.

import { checkSamples, renewSamples, updateSamples } from "../check/check.js";
import { requireSound } from "../check/save.js";
import { messageOf } from "../core/text/errors.js";
import { quote } from "../core/text/visible.js";
import { formatTranscript } from "../core/transcript/text.js";
import { inputsOf, type Transcript } from "../core/transcript/transcript.js";
import type { Result } from "../judge/result.js";
import type { Sample } from "../judge/sample.js";
import { type Recorder, repeating } from "../judge/target.js";
import { spliceFile } from "../node/files.js";
import { rewriteBlock, sampleAt } from "../samples/plain.js";
import { type Course, pathFrom } from "./assignment.js";
import type { LockedSample } from "./lock.js";
import type { Job } from "./search.js";
import { type CourseBlock, type CoursePage, isReadable, readSamples, survey } from "./survey.js";

/** With a transcript, the result holds only once that has been written. */
interface Renewed {
  readonly result: Result;
  readonly transcript?: Transcript | undefined;
}

export async function updateAssignment(job: Job, course: Course): Promise<Result[]> {
  const { found, solution, lock, options } = job;
  const { assignment } = found;
  const target = await solution.open();
  const results: Result[] = [];
  for (const page of found.pages) results.push(...(await updatePage(page, job, course)));
  // An element is written by its place in the page, which the blocks before it may have moved.
  const now = await survey(course, assignment, lock.get(assignment.name));
  const elementsOf = (isBuilt: boolean): CoursePage["elements"] =>
    now.pages.flatMap((page) => (page.isBuilt === isBuilt ? page.elements : []));
  const others = [
    ...elementsOf(false),
    ...found.transcripts,
    ...(await readSamples(assignment.hidden)),
  ];
  return [
    ...results,
    ...(await checkSamples(elementsOf(true), target, options)),
    ...(await updateSamples(others, target, options)),
  ];
}

/** The page is written once, with all that could be renewed in it, and then the lock. */
async function updatePage(page: CoursePage, job: Job, course: Course): Promise<Result[]> {
  const { name } = job.found.assignment;
  const isShared = course.assignments.some((other) => page.sharedWith.includes(other.name));
  const renewed: Renewed[] = [];
  const edits: ReturnType<typeof rewriteBlock>["edit"][] = [];
  const path = pathFrom(course.root, page.file);
  const replaced = new Set<string>();
  const locked: LockedSample[] = [];
  for (const each of page.blocks) {
    // Nothing says whose program is to fill it in.
    if (each.typed && isShared) continue;
    const { block, typed } = each;
    const runs = typed ? [typed] : each.runs;
    const samples = runs.map((run) => sampleAt(page.file, block, run));
    const own = await renewBlock(each, samples, page.isBuilt, job);
    try {
      if (own.some(({ transcript }) => transcript)) {
        if (page.isBuilt) throw new Error("a generator wrote this page; mend its source");
        const transcripts = runs.map((run, index) => own[index]?.transcript ?? run.transcript);
        const { edit, ...now } = rewriteBlock(page.page, block, runs, transcripts);
        edits.push(edit);
        replaced.add(block.text);
        locked.push({ page: path, command: block.command, ...now });
      }
      renewed.push(...own);
    } catch (error) {
      renewed.push(...own.map((one) => ({ result: unwritten(one, error) })));
    }
  }
  try {
    if (edits[0]) spliceFile(page.file, page.page.text, edits);
  } catch (error) {
    return renewed.map((one) => unwritten(one, error));
  }
  if (edits[0]) {
    const kept = job.lock
      .get(name)
      .samples.filter((old) => old.page !== path || !replaced.has(old.text));
    job.lock.set(name, { samples: [...kept, ...locked] });
    job.lock.save();
  }
  return renewed.map(({ result }) => result);
}

async function renewBlock(
  { standIn, typed }: CourseBlock,
  samples: readonly Sample[],
  isBuilt: boolean,
  { solution, options }: Job,
): Promise<Renewed[]> {
  const [first] = samples;
  if (!first) return [];
  const target = await solution.open();
  if (typed) return [await fill(first, target)];
  if (!standIn || isBuilt) return renewSamples(samples, target, options);
  // The block follows the transcript that stands for it, so that the two stay the same.
  const [result] = await updateSamples([standIn], target, options);
  const [now] = (await readSamples([standIn.file])).filter(isReadable);
  const isChanged =
    !!now && formatTranscript(now.transcript) !== formatTranscript(standIn.transcript);
  const { file, name } = first;
  const own = result as Result;
  const status = isChanged && own.status === "passed" ? "updated" : own.status;
  return [
    {
      result: { ...own, file, name, line: first.lineOf?.(1) ?? null, status },
      transcript: isChanged ? now.transcript : undefined,
    },
  ];
}

/** The run on a block's typed lines. */
async function fill(
  { file, name, lineOf, transcript }: Sample,
  target: Recorder,
): Promise<Renewed> {
  const result: Result = { file, name, line: lineOf?.(1) ?? null, status: "updated", message: "" };
  try {
    const outcome = await target.record(repeating(transcript));
    requireSound(outcome, transcript);
    const unread = inputsOf(transcript)[outcome.transcript.turns.length];
    if (unread !== undefined)
      throw new Error(`the program ended before it read ${quote(unread ?? "the end of input")}`);
    const warnings =
      outcome.transcript.ending === "wait"
        ? ["it ends while the program waits for another line"]
        : [];
    return { result: { ...result, warnings }, transcript: outcome.transcript };
  } catch (error) {
    return { result: unwritten({ result, transcript }, error) };
  }
}

function unwritten({ result, transcript }: Renewed, error: unknown): Result {
  if (!transcript) return result;
  return { ...result, status: "failed", message: `it was not written: ${messageOf(error)}` };
}
