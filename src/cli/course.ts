// The commands that work on a course, but for `serve`.

import { inert } from "../core/text/controls.js";
import type { Assignment, Course } from "../course/assignment.js";
import { type CourseOptions, readCourse } from "../course/file.js";
import type { Log } from "../course/solution.js";
import { CourseWork, type Row, type WorkOptions } from "../course/work.js";
import { describe, type Result } from "../judge/result.js";
import { exitCodeOf, hasColor } from "./check.js";
import { showProgress, warn } from "./warn.js";

/** Where no line can be replaced, as in a CI log, progress is shown only this often. */
const PLAIN_PROGRESS_MS = 2000;

/** Says each thing once, though `check --update` goes over the course twice. */
function consoleLog(): Log {
  const said = new Set<string>();
  const sayOnce = (say: (text: string) => void) => (text: string) => {
    showProgress("");
    if (text && !said.has(text)) say(text);
    said.add(text);
  };
  let shownAt = 0;
  return {
    warn: sayOnce(warn),
    quote: sayOnce((text) => console.error(text.trimEnd().replace(/.+/g, inert))),
    progress(text) {
      if (process.stderr.isTTY) showProgress(text.slice(0, (process.stderr.columns || 80) - 1));
      else if (performance.now() > shownAt + PLAIN_PROGRESS_MS) {
        shownAt = performance.now();
        console.error(`${inert(text)} ...`);
      }
    },
  };
}

export async function buildCourse(options: CourseOptions & WorkOptions): Promise<void> {
  const course = readCourse(options);
  const log = consoleLog();
  // Only a build that reaches its end may exit 0.
  process.exitCode = 2;
  const { rows, wrong } = await new CourseWork(course, options, log)
    .build()
    .finally(() => showProgress(""));
  process.exitCode = wrong[0] ? exitCodeOf(wrong) : 0;
  for (const result of wrong) {
    if (result.status === "error") log.warn(result.message);
    else process.stdout.write(describe(result, hasColor()));
  }
  for (const { assignment, coverage } of rows)
    if (coverage) console.log(inert(`${assignment.name}: ${coverage}`));
  console.log(tableOf(course, rows));
}

function tableOf({ assignments }: Course, rows: readonly Row[]): string {
  const lines = assignments.map((assignment) => {
    const row = rows.find((each) => each.assignment === assignment);
    if (!row) return [assignment.name, "-", "nothing new: it was not built"];
    return [
      assignment.name,
      `${row.samples}${row.failed ? ` (${row.failed} failed)` : ""}`,
      exposureOf(row),
    ];
  });
  const table = [["Assignment", "Samples", "What students get of the solution"], ...lines];
  const widthOf = (column: number): number =>
    Math.max(...table.map((cells) => cells[column]?.length ?? 0));
  return table
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

function exposureOf({ assignment: { live, language }, hasProgram }: Row): string {
  if (!hasProgram) return "replays only";
  if (live === "answers") return "recorded answers only";
  const showsCode = !language?.sources || language.sources.showsCode;
  return showsCode ? "the program, whose code anyone can read" : "the compiled program";
}

export async function checkCourse(
  options: CourseOptions & WorkOptions & { update?: boolean },
): Promise<Result[]> {
  const work = new CourseWork(readCourse(options), options, consoleLog());
  return (options.update ? work.update() : work.check()).finally(() => showProgress(""));
}

/** The course, and the one assignment that an autograder is for. It needs no solution. */
export function gradedAssignment(only: readonly string[] | undefined): [Course, Assignment] {
  const course = readCourse({ only, mayLack: ["source"] });
  const [assignment, other] = course.assignments;
  if (!assignment || other)
    throw new Error(
      `pick one assignment with --only: ${course.all.map(({ name }) => name).join(", ")}`,
    );
  return [course, assignment];
}

export function writeAutograder(options: CourseOptions): never {
  throw new Error(
    `${gradedAssignment(options.only)[1].name} was read, but this command cannot use it yet`,
  );
}
