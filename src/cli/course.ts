// The commands that work on a course, but for `serve`.

import type { CheckOptions } from "../check/check.js";
import { inert } from "../core/text/controls.js";
import type { Assignment } from "../course/assignment.js";
import { readCourse } from "../course/file.js";
import { build, check, type Summary, update } from "../course/work.js";
import { describe, type Result } from "../judge/result.js";
import { exitCodeOf, hasColor } from "./check.js";
import { consoleLog } from "./log.js";

interface Options extends CheckOptions {
  readonly only?: readonly string[] | undefined;
}

/** So many names of files fit in a row of the table. */
const MAX_NAMED = 3;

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
    ["Assignment", "Samples", "What students get"],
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
  const showsCode = !language?.sources || language.sources.showsCode;
  const program = showsCode ? "the program, whose code anyone can read" : "the compiled program";
  const runs = !row.hasProgram ? "replays" : live === "answers" ? "recorded answers" : program;
  const { files } = row;
  const named = files.length > MAX_NAMED ? `${files.length} files` : files.join(", ");
  return [samples, named ? `${runs}, and ${named}` : runs === program ? runs : `${runs} only`];
}

export async function checkCourse(options: Options): Promise<Result[]> {
  const work = { course: readCourse(options), options, log: consoleLog() };
  return (options.update ? update : check)(work).finally(() => work.log.progress(""));
}
