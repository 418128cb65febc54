// `check --submission`, and the command that an autograder's zip runs.

import { existsSync } from "node:fs";
import { REPORTERS } from "../check/reporters/table.js";
import { messageOf } from "../core/text/errors.js";
import type { Assignment, Course } from "../course/assignment.js";
import { readCourse } from "../course/file.js";
import { forStudent, type Mark, Marker, type Marks } from "../course/marking/marker.js";
import { type MarkingOptions, openMarker } from "../course/marking/open.js";
import { openRunner } from "../course/marking/runner.js";
import { parseScheme } from "../course/marking/scheme.js";
import type { Result } from "../judge/result.js";
import { readText, writeAtomically } from "../node/files.js";
import { entriesAt } from "../node/handed-in.js";

export interface PickOptions {
  readonly only?: readonly string[] | undefined;
}

/** The course, and the one assignment that is to be marked. The files of one key need not be there. */
export function markedAssignment({ only }: PickOptions, mayLack = "source"): [Course, Assignment] {
  const course = readCourse({ only, mayLack: [mayLack] });
  const [assignment, other] = course.assignments;
  if (!assignment || other)
    throw new Error(
      `pick one assignment with --only: ${course.all.map(({ name }) => name).join(", ")}`,
    );
  return [course, assignment];
}

export async function checkSubmission(
  path: string,
  options: MarkingOptions & PickOptions,
): Promise<Result[]> {
  if (!existsSync(path)) throw new Error(`--submission ${path}: there is no such folder or zip`);
  const marker = await openMarker(...markedAssignment(options), options);
  return forStudent(await marker.mark(marker.read(() => entriesAt(path))));
}

const OUT_OF_TIME = "it was not run: the earlier tests used up the autograder's time";

/** Writes Gradescope's results.json after each test, and ends this process after so many `seconds`. */
export async function autograde(
  [schemeFile = "", submission = "", resultsFile = ""]: string[],
  { user, seconds }: { user?: string; seconds: number },
): Promise<void> {
  const scheme = readText(schemeFile, parseScheme);
  const write = (marks: Marks): void =>
    writeAtomically(resultsFile, REPORTERS.gradescope?.(forStudent(marks), { color: false }) ?? "");
  const marks = scheme.tests.map((test): Mark => {
    const { file, name, points, isHidden } = test;
    const mark = { score: 0, maxScore: points, isHidden };
    return {
      test,
      result: { file, name, line: null, status: "failed", message: OUT_OF_TIME, ...mark },
    };
  });
  const onMark = (mark: Mark, index: number): void => {
    marks[index] = mark;
    write({ marks, files: [], details: "" });
  };
  try {
    const runner = await openRunner(scheme, { user, secrets: [schemeFile] });
    write({ marks, files: [], details: "" });
    setTimeout(() => process.exit(0), seconds * 1000).unref();
    const marker = new Marker(scheme, runner, { jobs: 1, onMark });
    write(await marker.mark(marker.read(() => entriesAt(submission))));
  } catch (error) {
    const output = `No mark was given, by a fault of the autograder: ${messageOf(error)}. Please tell the course staff.`;
    writeAtomically(resultsFile, JSON.stringify({ score: 0, output }));
    throw error;
  }
}
