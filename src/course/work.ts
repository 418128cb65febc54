// `build` and `check` of a whole course.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type CheckOptions, checkSamples } from "../check/check.js";
import { messageOf } from "../core/text/errors.js";
import { formatTranscript } from "../core/transcript/text.js";
import type { Result } from "../judge/result.js";
import type { Sample, Unreadable } from "../judge/sample.js";
import type { Course } from "./assignment.js";
import { Lock } from "./lock.js";
import { Out } from "./out.js";
import { exposedIn, folderOf, lettersOf, publicationOf } from "./publish.js";
import { updateAssignment } from "./rewrite.js";
import { type Job, search, unclaimed } from "./search.js";
import { fingerprintOf, type Log, type ProgramFile, Refusal, solutionOf } from "./solution.js";
import { isReadable, readSamples, type Survey, shownIn, survey } from "./survey.js";

/** Flags among the options are added to each assignment's own. */
export interface Work {
  readonly course: Course;
  readonly options: CheckOptions;
  readonly log: Log;
}

/** What `build` did for one assignment. */
export interface Summary {
  readonly samples: number;
  readonly failed: number;
  readonly hasProgram: boolean;
  /** What its recorded answers cover, or why there are none. */
  readonly coverage: string;
}

export const isWrong = ({ status }: Result): boolean => status === "failed" || status === "error";

const UNRECORDED = { coverage: "", faults: 0 };
/** Of the files that are out of date: enough to show the cause, on one line. */
const MAX_NAMED = 3;

/** Writes the lock and `out`. Gives what is wrong, and a Row for each assignment that was built. */
export async function build(
  work: Work,
): Promise<{ results: Result[]; rows: Map<string, Summary>; listings: number }> {
  const { course, log } = work;
  const [lock, out] = [new Lock(course), new Out(course)];
  const rows = new Map<string, Summary>();
  const done = await forEach(work, lock, async (job) => {
    const { found, solution } = job;
    const { assignment } = found;
    const { name, live } = assignment;
    const last = out.last(assignment);
    const passed = fingerprintOf(solution.fingerprint, textsOf(found), lettersOf(job.options));
    const wrong = last?.passed === passed ? [] : (await checkShown(job)).filter(isWrong);
    const from = originOf(job, wrong);
    let program = last?.program;
    if (live !== "answers") lock.set(name, UNRECORDED);
    if (last?.from !== from) {
      for (const text of exposedIn(course, assignment)) log.warn(text);
      program = await (live === "program" ? solution.pack() : record(job, wrong));
    } else if (lock.get(name).faults > 0) {
      const advice = `to see them again, delete ${join(course.out, folderOf(name))} and build`;
      log.warn(`${name}: the solution crashes or hangs on some answers; ${advice}`);
    }
    out.set(assignment, publicationOf(found, program), { from, passed: wrong[0] ? "" : passed });
    const [samples, { coverage }] = [shownIn(found).length, lock.get(name)];
    rows.set(name, { samples, failed: wrong.length, hasProgram: !!program, coverage });
    return wrong;
  });
  lock.save();
  log.progress(`Writing ${course.out}`);
  out.write(log.warn);
  return { ...done, rows };
}

/** One Result for each sample, and one more if `build` has something to do. Writes nothing. */
export async function check(work: Work): Promise<Result[]> {
  const { course, log } = work;
  const [lock, out] = [new Lock(course), new Out(course)];
  const { results } = await forEach(work, lock, async (job) => {
    const { assignment } = job.found;
    const own = await checkShown(job, await readSamples(assignment.hidden));
    // Where a sample fails, that is the thing to mend, and `out` will follow.
    if (own.some(isWrong)) return own;
    const publication = publicationOf(job.found, out.last(assignment)?.program);
    out.set(assignment, publication, { from: originOf(job, []) });
    return own;
  });
  const behind = (file: string, what = ""): Result[] => {
    const message = `it is out of date${what}; run sample-run build`;
    return [...results, { file, name: file, line: null, status: "failed", message }];
  };
  // A fresh clone lacks an `out` that is not committed, and nothing old can be published from that.
  const isThere = existsSync(course.out);
  if (!isThere) log.warn(`${course.out} is not here, so it was not checked`);
  const paths = isThere ? out.differences() : [];
  if (paths[0]) return behind(course.out, ` (${paths.slice(0, MAX_NAMED).join(", ")})`);
  return lock.isBehind ? behind(lock.file) : results;
}

/** Rewrites the samples that differ, and then builds. */
export async function update(work: Work): Promise<Result[]> {
  const lock = new Lock(work.course);
  const updated = await forEach(work, lock, (job) => updateAssignment(job, work.course), false);
  lock.save();
  const built = await build(work);
  // Lines have moved, so a failure that both passes saw is known by its file.
  const told = new Set(updated.results.filter(isWrong).map(({ file }) => file));
  return [...updated.results, ...built.results.filter(({ file }) => !told.has(file))];
}

/**
 * Finds each assignment's samples, and then takes the `step`. One that cannot be worked on gives
 * errors, and the others go on. The `isLast` pass also tells of the blocks that are no samples.
 */
async function forEach(
  { course, options, log: shared }: Work,
  lock: Lock,
  step: (job: Job) => Promise<Result[]>,
  isLast = true,
): Promise<{ results: Result[]; listings: number }> {
  const results: Result[] = [];
  const searched: Survey[] = [];
  for (const [index, assignment] of course.assignments.entries()) {
    const { name, line, flags } = assignment;
    const place = `${name} (${index + 1} of ${course.assignments.length})`;
    const log: Log = { ...shared, progress: (text) => shared.progress(`${place}: ${text}`) };
    let found: Survey | undefined;
    try {
      found = await survey(course, assignment, lock.get(name));
      const solution = await solutionOf(assignment, log, options.timeout);
      const job = { found, solution, lock, log, options: { ...options, ...flags } };
      await search(job);
      searched.push(found);
      requireSamples(found);
      results.push(...(await step(job)));
    } catch (error) {
      if (error instanceof Refusal) log.quote(error.messages);
      const message = `${name}: ${messageOf(error)}`;
      const samples = found ? samplesOf(found) : [];
      const places = samples[0] ? samples : [{ file: course.file, name, lineOf: () => line }];
      for (const { file, name, lineOf } of places)
        results.push({ file, name, line: lineOf?.(1) ?? null, status: "error", message });
    }
  }
  const { failures, misses, listings } = unclaimed(isLast ? searched : [], lock);
  for (const miss of misses) shared.warn(miss);
  return { results: [...results, ...failures], listings };
}

export function requireSamples(found: Survey): void {
  const { pages, assignment } = found;
  const blocks = pages.flatMap(({ blocks }) => blocks);
  const isOnlyHidden = !pages[0] && assignment.hidden[0];
  if (shownIn(found)[0] || isOnlyHidden || blocks.some(({ typed, was }) => typed ?? was)) return;
  const files = pages.map(({ file }) => file).join(", ");
  const cause = files ? `no block of ${files} is a run of the program` : "add pages or samples";
  const place = files && assignment.run && "it runs in a fresh folder that holds only its files";
  throw new Error(`it has no sample: ${[cause, found.opening, place].filter(Boolean).join("; ")}`);
}

const samplesOf = (found: Survey): (Sample | Unreadable)[] =>
  shownIn(found).map(({ sample }) => sample);

const textsOf = (found: Survey): string[] =>
  samplesOf(found).map((sample) => (isReadable(sample) ? formatTranscript(sample.transcript) : ""));

export async function checkShown(
  job: Job,
  more: readonly (Sample | Unreadable)[] = [],
): Promise<Result[]> {
  const { found, solution, options, log } = job;
  const onProgress = (done: number, total: number): void =>
    log.progress(`Checked ${done} of ${total}`);
  return checkSamples([...samplesOf(found), ...more], await solution.open(), {
    ...options,
    onProgress,
  });
}

/** The fingerprint of all that the published program or answers are made from. */
export function originOf({ found, solution }: Job, wrong: readonly Result[]): string {
  const { live, answers } = found.assignment;
  const recorded = live === "answers" && [textsOf(found), answers, wrong.length];
  return fingerprintOf(live && solution.fingerprint, recorded);
}

/** The recorded answers, if the assignment is to have them. The samples that are `wrong` get none. */
export async function record(job: Job, wrong: readonly Result[]): Promise<ProgramFile | undefined> {
  const { found, solution, lock, log } = job;
  const { name, live, answers } = found.assignment;
  const failed = new Set(wrong.map(({ name }) => name));
  const samples = samplesOf(found)
    .filter(isReadable)
    .filter(({ name }) => !failed.has(name));
  lock.set(name, UNRECORDED);
  if (live !== "answers" || !samples[0]) return undefined;
  const { recordAnswers } = await import("./answers/record.js");
  const target = await solution.open();
  const onRun = (runs: number): void => log.progress(`Recording answers, run ${runs}`);
  const { bytes, summary, faults } = await recordAnswers(target, samples, answers, onRun);
  lock.set(name, { coverage: summary, faults: faults.length });
  for (const fault of faults) log.warn(`${name}: ${fault}`);
  return bytes && { name: "program.answers", bytes: new Uint8Array(bytes) };
}
