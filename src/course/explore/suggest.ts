// Hidden tests to propose: from the samples alone, or for the faults that a class has.

import type { Transcript } from "../../core/transcript/transcript.js";
import { inParallel } from "../../node/jobs.js";
import type { Assignment } from "../assignment.js";
import type { Class } from "../grading/students.js";
import { proven } from "../marking/fairness.js";
import { Marker, type MarkOptions } from "../marking/marker.js";
import type { MarkedTest } from "../marking/scheme.js";
import type { Budget } from "./explore.js";
import type { Exploration, SureRun } from "./open.js";
import { pick, pickWithSimplest } from "./pick.js";

export interface Suggestion {
  readonly transcript: Transcript;
  readonly why: string;
  /** With a class: the names of the students that it catches. */
  readonly caught?: readonly string[];
}

export const MAX_SUGGESTIONS = 12;
/** Some ten seconds of runs. Without a runtime of the page's, each starts a process or a worker anew. */
export const budgetFor = ({ language }: Assignment): Budget =>
  language?.download ? { sweeps: 650, total: 1200 } : { sweeps: 250, total: 400 };
/** The runs that each student's program is tried on. With random numbers, a failure costs many more. */
const [POOL, SEEDED_POOL] = [100, 24];

/** The weightiest things that only this run shows. */
const whyOf = ({ gains }: SureRun): string =>
  [...new Set(gains.map(({ why }) => why))].slice(0, 2).join("; ");

export async function fromSamples(
  { best }: Exploration,
  counted: readonly string[],
): Promise<Suggestion[]> {
  const runs = await best(MAX_SUGGESTIONS, counted);
  return runs.map((run) => ({ transcript: run.transcript, why: whyOf(run) }));
}

export interface Marking {
  readonly assignment: Assignment;
  readonly marker: Marker;
  readonly options: MarkOptions;
}

export interface ClassFindings {
  readonly suggestions: readonly Suggestion[];
  /** How many students pass every test, and how many of those differ from the solution all the same. */
  readonly passing: number;
  readonly differing: number;
}

/** The fewest and simplest runs that catch the programs which pass every test and still differ. */
export async function fromClass(
  { explorer, best }: Exploration,
  counted: readonly string[],
  { students }: Class,
  { assignment, marker, options }: Marking,
  onProgress: (done: number) => void,
): Promise<ClassFindings> {
  const isSeeded = explorer.found.some(({ outcome }) => outcome.transcript.seed !== undefined);
  const pool = await best(isSeeded ? SEEDED_POOL : POOL, counted, pickWithSimplest);
  const tests = pool.map(
    ({ transcript }, index): MarkedTest => ({
      file: "",
      name: `run ${index + 1}`,
      transcript,
      isHidden: true,
      points: 1,
    }),
  );
  // As for a saved test, the solution shows whether stderr counts.
  const own = marker.scheme.tests;
  const all = await proven(
    { ...marker.scheme, tests: [...own, ...tests] },
    assignment,
    marker.runner,
    options,
  );
  const further = new Marker(
    { ...all, tests: all.tests.slice(own.length) },
    marker.runner,
    options,
  );
  let done = 0;
  const failures = await inParallel(students, undefined, async ({ entries }) => {
    const handedIn = await entries().then(
      (found) => marker.read(() => found),
      (error: Error) => error,
    );
    const passes = (await marker.mark(handedIn)).marks.every(
      ({ result }) => result.status === "passed",
    );
    const marks = passes ? (await further.mark(handedIn)).marks : undefined;
    onProgress(++done);
    return marks?.map(({ result }) => result.status === "failed");
  });

  const candidates = pool.map((run, index) => {
    const caught = students.flatMap(({ name }, at) =>
      failures[at]?.[index] ? { name, key: String(at) } : [],
    );
    const features = caught.map(({ key }) => ({ key, weight: 1, why: "" }));
    // Only among runs that catch as many does the size count.
    return { run, caught: caught.map(({ name }) => name), features, size: run.run.size / 1e6 };
  });
  return {
    suggestions: pick(candidates, [], MAX_SUGGESTIONS).map(({ run: { run, caught } }) => ({
      transcript: run.transcript,
      why: whyOf(run),
      caught,
    })),
    passing: failures.filter(Boolean).length,
    differing: failures.filter((each) => each?.includes(true)).length,
  };
}
