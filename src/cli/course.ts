// The commands that work on a course, but for `serve`.

import type { CheckOptions } from "../check/check.js";
import { inert } from "../core/text/controls.js";
import type { Assignment, Course } from "../course/assignment.js";
import { readCourse } from "../course/file.js";
import { build, check, type Summary, update } from "../course/work.js";
import { describe, type Result } from "../judge/result.js";
import { readText } from "../node/files.js";
import { exitCodeOf, hasColor } from "./check.js";
import { consoleLog } from "./log.js";

interface Options extends CheckOptions {
  readonly only?: readonly string[] | undefined;
  readonly submission?: string | undefined;
  /** The file with the MarkScheme, in an autograder. */
  readonly scheme?: string | undefined;
}

export async function buildCourse(options: Options): Promise<void> {
  const [course, log] = [readCourse(options), consoleLog(true)];
  // Only a build that reaches its end may exit 0.
  process.exitCode = 2;
  const { results, rows, listings } = await build({ course, options, log }).finally(() =>
    log.progress(""),
  );
  process.exitCode = results[0] ? exitCodeOf(results) : 0;
  for (const result of results) {
    if (result.status === "error") log.warn(result.message);
    else process.stdout.write(describe(result, hasColor()));
  }
  for (const [name, { coverage }] of rows) if (coverage) console.log(inert(`${name}: ${coverage}`));
  if (listings > 0) console.log(`Blocks that are no run, such as code: ${listings}`);
  const table = [
    ["Assignment", "Samples", "What students get of the solution"],
    ...course.assignments.map((each) => [each.name, ...cellsOf(each, rows.get(each.name))]),
  ];
  const widthOf = (column: number): number =>
    Math.max(...table.map((row) => row[column]?.length ?? 0));
  for (const [name = "", samples = "", exposure] of table)
    console.log(`${name.padEnd(widthOf(0))}  ${samples.padEnd(widthOf(1))}  ${exposure}`);
}

function cellsOf({ live, language }: Assignment, row: Summary | undefined): string[] {
  if (!row) return ["-", "nothing new: it was not built"];
  const samples = `${row.samples}${row.failed ? ` (${row.failed} failed)` : ""}`;
  if (!row.hasProgram) return [samples, "replays only"];
  if (live === "answers") return [samples, "recorded answers only"];
  const showsCode = !language?.sources || language.sources.showsCode;
  return [samples, showsCode ? "the program, whose code anyone can read" : "the compiled program"];
}

export async function checkCourse(options: Options): Promise<Result[]> {
  if (options.submission !== undefined) {
    const { checkSubmission } = await import("../course/marking/submission.js");
    const { parseScheme, schemeOf } = await import("../course/marking/scheme.js");
    const { submission, scheme } = options;
    if (scheme !== undefined)
      return checkSubmission(readText(scheme, parseScheme), submission, {
        ...options,
        secrets: [scheme],
      });
    const [course, assignment] = gradedAssignment(options);
    const secrets = [...assignment.hidden, ...assignment.source];
    return checkSubmission(await schemeOf(course, assignment), submission, { ...options, secrets });
  }
  const work = { course: readCourse(options), options, log: consoleLog() };
  return (options.update ? update : check)(work).finally(() => work.log.progress(""));
}

/** The course, and the one assignment that an autograder is for. It needs no solution. */
function gradedAssignment({ only }: Options): [Course, Assignment] {
  const course = readCourse({ only, mayLack: ["source"] });
  const [assignment, other] = course.assignments;
  if (!assignment || other)
    throw new Error(
      `pick one assignment with --only: ${course.all.map(({ name }) => name).join(", ")}`,
    );
  return [course, assignment];
}

export async function writeAutograder(options: Options & { output: string }): Promise<void> {
  const { gradescope } = await import("./gradescope.js");
  await gradescope(...gradedAssignment(options), options.output);
}
