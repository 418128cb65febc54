// `build` and `check` of a whole course.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../core/text/errors.js";
import { formatTranscript } from "../core/transcript/text.js";
import type { Result } from "../judge/result.js";
import type { Sample } from "../judge/sample.js";
import type { Flags } from "../judge/verdict/flags.js";
import type { Assignment, Course } from "./assignment.js";
import { checkSamples } from "./check/check.js";
import { Lock } from "./lock.js";
import { Out } from "./out.js";
import { folderOf, publicationOf } from "./publish.js";
import { updateAssignment } from "./rewrite.js";
import { isReadable, readSamples, type Survey, shownIn, survey } from "./samples.js";
import { type Job, search, unclaimed } from "./search.js";
import {
  fingerprintOf,
  type Log,
  type ProgramFile,
  Refusal,
  type RunOptions,
  Solutions,
} from "./solution.js";

/** Flags are added to each assignment's own. */
export type WorkOptions = RunOptions & Flags;

/** What `build` did for one assignment. */
export interface Row {
  readonly assignment: Assignment;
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

export class CourseWork {
  readonly #solutions: Solutions;

  constructor(
    readonly course: Course,
    readonly options: WorkOptions,
    readonly log: Log,
  ) {
    this.#solutions = new Solutions(options);
  }

  /** Writes the lock and `out`. Gives a Row for each assignment that was built, and what is wrong. */
  async build(): Promise<{ rows: Row[]; wrong: Result[] }> {
    const [lock, out] = [new Lock(this.course), new Out(this.course)];
    const rows: Row[] = [];
    const results = await this.#each(lock, async (job) => {
      const { found, solution, log } = job;
      const { assignment } = found;
      const last = out.last(assignment);
      const { from, passed } = fingerprintsOf(job);
      const wrong = last?.passed === passed ? [] : (await checkShown(job)).filter(isWrong);
      const isLive = assignment.live === "program";
      const make = (): Promise<ProgramFile | undefined> =>
        isLive ? solution.pack() : record(job, wrong);
      const program = last?.from === from ? last?.program : await make();
      out.set(
        assignment,
        publicationOf(found, program),
        { from, passed: wrong[0] ? undefined : passed },
        program,
      );
      if (assignment.live !== "answers") lock.set(assignment.name, UNRECORDED);
      const { coverage, faults } = lock.get(assignment.name);
      if (faults > 0 && last?.from === from) {
        const folder = join(this.course.out, folderOf(assignment.name));
        log.warn(
          `${assignment.name}: the solution crashes or hangs on some answers; to see them again, delete ${folder} and build`,
        );
      }
      rows.push({
        assignment,
        samples: shownIn(found).length,
        failed: wrong.length,
        hasProgram: !!program,
        coverage,
      });
      return wrong;
    });
    lock.save();
    this.log.progress(`Writing ${this.course.out}`);
    out.write(this.log.warn);
    return { rows, wrong: results };
  }

  /** One Result for each sample, and one more if `build` has something to do. Writes nothing. */
  async check(): Promise<Result[]> {
    const [lock, out] = [new Lock(this.course), new Out(this.course)];
    const results = await this.#each(lock, async (job) => {
      const { found, solution, options } = job;
      const { assignment } = found;
      const hidden = await readSamples(assignment.hidden);
      const own = [
        ...(await checkShown(job)),
        ...(await checkSamples(hidden, await solution.open(), options)),
      ];
      const [last, { from }] = [out.last(assignment), fingerprintsOf(job)];
      // Where a sample fails, that is the thing to mend, and `out` will follow.
      if (!own.some(isWrong))
        out.set(assignment, publicationOf(found, last?.program), { from }, last?.program);
      return own;
    });
    const behind = (file: string, what = ""): Result => {
      const message = `it is out of date${what}; run sample-run build`;
      return { file, name: file, line: null, status: "failed", message };
    };
    // A fresh clone lacks an `out` that is not committed, and nothing old can be published from that.
    if (!existsSync(this.course.out))
      this.log.warn(`${this.course.out} is not here, so it was not checked`);
    else {
      const paths = out.differences();
      const named = paths.slice(0, MAX_NAMED).join(", ") + (paths[MAX_NAMED] ? ", ..." : "");
      if (paths[0]) return [...results, behind(this.course.out, ` (${named})`)];
    }
    return lock.isBehind ? [...results, behind(lock.file)] : results;
  }

  /** Rewrites the samples that differ, and then builds. */
  async update(): Promise<Result[]> {
    const lock = new Lock(this.course);
    const updated = await this.#each(lock, (job) => updateAssignment(job, this.course), false);
    lock.save();
    const { wrong } = await this.build();
    // Lines have moved, so a failure that both passes saw is known by its file.
    const told = new Set(updated.filter(isWrong).map(({ file }) => file));
    return [...updated, ...wrong.filter(({ file }) => !told.has(file))];
  }

  /** An assignment that cannot be worked on gives errors, and the others go on. */
  async #each(lock: Lock, work: (job: Job) => Promise<Result[]>, isLast = true): Promise<Result[]> {
    const { course } = this;
    const results: Result[] = [];
    const searched: Survey[] = [];
    for (const [index, assignment] of course.assignments.entries()) {
      const { name, line, flags } = assignment;
      const place = `${name} (${index + 1} of ${course.assignments.length})`;
      const log: Log = { ...this.log, progress: (text) => this.log.progress(`${place}: ${text}`) };
      let found: Survey | undefined;
      try {
        log.progress("Reading");
        found = await survey(course, assignment, lock.get(name));
        const solution = await this.#solutions.of(assignment, log);
        await search(found, solution, lock, log);
        searched.push(found);
        requireSamples(found);
        results.push(
          ...(await work({ found, solution, lock, log, options: { ...this.options, ...flags } })),
        );
      } catch (error) {
        if (error instanceof Refusal) log.quote(error.messages);
        const message = `${name}: ${messageOf(error)}`;
        const samples = found ? shownIn(found).map(({ sample }) => sample) : [];
        const places = samples[0] ? samples : [{ file: course.file, name, lineOf: () => line }];
        for (const { file, name, lineOf } of places)
          results.push({ file, name, line: lineOf?.(1) ?? null, status: "error", message });
      }
    }
    if (!isLast) return results;
    const { failures, misses } = unclaimed(searched, lock);
    for (const miss of misses) this.log.warn(miss);
    return [...results, ...failures];
  }
}

export function requireSamples(found: Survey): void {
  const { pages, assignment } = found;
  const blocks = pages.flatMap(({ blocks }) => blocks);
  if (shownIn(found)[0] || assignment.hidden[0] || blocks.some(({ typed, was }) => typed ?? was))
    return;
  const files = pages.map(({ file }) => file).join(", ");
  const cause = files ? `no block of ${files} is a run of the program` : "add pages or samples";
  throw new Error(`it has no sample: ${cause}${found.opening ? `; ${found.opening}` : ""}`);
}

export async function checkShown({ found, solution, options, log }: Job): Promise<Result[]> {
  const samples = shownIn(found).map(({ sample }) => sample);
  const onProgress = (done: number, total: number): void =>
    log.progress(`Checked ${done} of ${total}`);
  return checkSamples(samples, await solution.open(), { ...options, onProgress });
}

const readable = (found: Survey): Sample[] =>
  shownIn(found)
    .map(({ sample }) => sample)
    .filter(isReadable);

export function fingerprintsOf({ found, solution }: Job): {
  from: string | undefined;
  passed: string;
} {
  const { live, answers, flags } = found.assignment;
  const texts = readable(found).map(({ transcript }) => formatTranscript(transcript));
  const from = live === "answers" ? [texts, answers, flags] : [];
  return {
    from: live ? fingerprintOf(solution.fingerprint, live, from) : undefined,
    passed: fingerprintOf(solution.fingerprint, texts, shownIn(found).length, flags),
  };
}

/** The recorded answers, if the assignment is to have them. The samples that are `wrong` get none. */
export async function record(job: Job, wrong: readonly Result[]): Promise<ProgramFile | undefined> {
  const { found, solution, lock, log } = job;
  const { name, live, answers } = found.assignment;
  const samples = readable(found).filter(
    (sample) => !wrong.some(({ name }) => name === sample.name),
  );
  lock.set(name, UNRECORDED);
  if (live !== "answers" || !samples[0]) return undefined;
  const { recordAnswers } = await import("./answers/record.js");
  const { bytes, summary, faults } = await recordAnswers(
    await solution.open(),
    samples,
    answers,
    (runs) => log.progress(`Recording answers, run ${runs}`),
  );
  lock.set(name, { coverage: summary, faults: faults.length });
  for (const fault of faults) log.warn(`${name}: ${fault}`);
  return bytes && { name: "program.answers", bytes: new Uint8Array(bytes) };
}
