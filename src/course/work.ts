// `build`, `check` and `check --update` of a whole course.

import { existsSync } from "node:fs";
import { messageOf } from "../core/text/errors.js";
import { isWrong, type Result, unjudged } from "../judge/result.js";
import { rulesIn } from "../judge/text/flags.js";
import { fingerprintOf } from "../node/fingerprint.js";
import type { Log } from "../node/log.js";
import { readSamples } from "../samples/read.js";
import type { Course } from "./assignment.js";
import { AssignmentWork, type WorkOptions } from "./assignment-work.js";
import { formerOuts, removeFormerOuts } from "./former-out.js";
import { type Leftovers, leftoversOf } from "./leftovers.js";
import { Lock } from "./lock.js";
import { Out } from "./out.js";
import { givenAway, publicationOf } from "./publish.js";
import { requireSecrecy } from "./secrets.js";
import { type Solution, solutionOf } from "./solution.js";
import { blankSamples, publicSamples, type Survey, survey } from "./survey.js";

export interface CourseWork {
  readonly course: Course;
  readonly options: WorkOptions;
  readonly log: Log;
}

/** What `build` did for one assignment. */
export interface Summary {
  readonly samples: number;
  readonly failed: number;
  readonly hasProgram: boolean;
  /** The names of the files of `provide` and `files` that students can get. */
  readonly files: readonly string[];
  /** What its recorded answers cover, or why there are none. */
  readonly coverage: string;
}

/** Of the files that are out of date: enough to show the cause, on one line. */
const MAX_NAMED = 3;

/** Writes the lock and `out`. Gives what is wrong, and a Summary of each assignment that was built. */
export async function build(
  all: CourseWork,
): Promise<{ results: Result[]; rows: Map<string, Summary>; listings: number }> {
  const { course, log } = all;
  const [lock, out] = [new Lock(course), new Out(course)];
  const rows = new Map<string, Summary>();
  const { results, leftovers } = await forEach(all, lock, async (work) => {
    const { found, solution, suite } = work;
    const { assignment } = found;
    const last = out.last(assignment);
    const passed = fingerprintOf(solution.fingerprint, work.texts, rulesIn(suite.flags));
    const wrong = last?.passed === passed ? [] : (await work.run()).filter(isWrong);
    const from = await work.originOf(wrong);
    const program = last?.from === from ? last.program : await work.makeProgram(wrong);
    const learnt = await work.learnt();
    const publication = publicationOf(found, program, {
      ...learnt,
      beyond: await work.beyond(wrong),
    });
    out.set(assignment, publication, { from, passed: wrong[0] ? "" : passed });
    const { coverage, faults } = await work.answersReport(wrong);
    for (const fault of faults) log.warn(`${assignment.name}: ${fault}`);
    const counts = { samples: suite.samples.length, failed: wrong.length };
    rows.set(assignment.name, {
      ...counts,
      hasProgram: !!program,
      files: givenAway(publication, assignment, learnt.withheld),
      coverage,
    });
    return wrong;
  });
  for (const hint of leftovers.hints) log.warn(hint);
  lock.save();
  log.progress(`Writing ${course.out}`);
  removeFormerOuts(course, log);
  out.write(log.warn);
  return { results: [...results, ...leftovers.failures], rows, listings: leftovers.listings };
}

/** One Result for each sample, and one more if `build` has something to do. Writes nothing. */
export async function check(all: CourseWork): Promise<Result[]> {
  const { course, log } = all;
  const [lock, out] = [new Lock(course), new Out(course)];
  const { results: own, leftovers } = await forEach(all, lock, async (work) => {
    const { assignment } = work.found;
    const results = await work.run(await readSamples(assignment.hidden));
    // Where a sample fails, that is the thing to mend, and `out` will follow.
    if (results.some(isWrong)) return results;
    const publication = publicationOf(work.found, out.last(assignment)?.program, {
      ...(await work.learnt()),
      beyond: await work.beyond([]),
    });
    out.set(assignment, publication, { from: await work.originOf([]) });
    return results;
  });
  for (const hint of leftovers.hints) log.warn(hint);
  const results = [...own, ...leftovers.failures];
  const behind = (file: string, what = ""): Result[] => [
    ...results,
    unjudged({ file, name: file }, "failed", `it is out of date${what}; run sample-run build`),
  ];
  const [former] = formerOuts(course);
  if (former) return behind(former, ", since out is another folder now");
  // A fresh clone lacks an `out` that is not committed, and nothing old can be published from that.
  const isThere = existsSync(course.out);
  if (!isThere) log.warn(`${course.out} is not here, so it was not checked`);
  const paths = isThere ? out.differences() : [];
  if (paths[0]) return behind(course.out, ` (${paths.slice(0, MAX_NAMED).join(", ")})`);
  return lock.isBehind ? behind(lock.file) : results;
}

/** Rewrites the samples that differ, and then builds. */
export async function update(all: CourseWork): Promise<Result[]> {
  const lock = new Lock(all.course);
  const { results } = await forEach(all, lock, async (work) => {
    const hidden = await readSamples(work.found.assignment.hidden);
    return work.run([...blankSamples(work.found, all.course), ...hidden], "update");
  });
  lock.save();
  const built = await build(all);
  // Lines have moved, so a failure that both passes saw is known by its file.
  const told = new Set(results.filter(isWrong).map(({ file }) => file));
  return [...results, ...built.results.filter(({ file }) => !told.has(file))];
}

/** Takes the `step` with each assignment. One that cannot be worked on gives errors; the others go on. */
async function forEach(
  { course, options, log: shared }: CourseWork,
  lock: Lock,
  step: (work: AssignmentWork) => Promise<Result[]>,
): Promise<{ results: Result[]; leftovers: Leftovers }> {
  requireSecrecy(course);
  const results: Result[] = [];
  const searched: Survey[] = [];
  for (const [index, assignment] of course.assignments.entries()) {
    const { name, line } = assignment;
    const place = `${name} (${index + 1} of ${course.assignments.length})`;
    const log: Log = { ...shared, progress: (text) => shared.progress(`${place}: ${text}`) };
    let found: Survey | undefined;
    let solution: Solution | undefined;
    try {
      found = await survey(course, assignment, lock);
      solution = await solutionOf(course, assignment, log, options.timeout);
      const work = await AssignmentWork.begin(found, solution, log, options);
      found = work.found;
      searched.push(found);
      work.requireSamples();
      results.push(...(await step(work)));
    } catch (error) {
      const samples = found ? publicSamples(found).map(({ sample }) => sample) : [];
      const places = samples[0] ? samples : [{ file: course.file, name, lineOf: () => line }];
      for (const each of places)
        results.push(unjudged(each, "error", `${name}: ${messageOf(error)}`));
    } finally {
      solution?.discard?.();
    }
  }
  return { results, leftovers: leftoversOf(searched, lock) };
}
