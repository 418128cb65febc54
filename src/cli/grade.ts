// `grade`.

import { join } from "node:path";
import { inert } from "../core/text/controls.js";
import { MarksFolder } from "../course/grading/folder.js";
import { gradeClass } from "../course/grading/grade.js";
import { summaryOf } from "../course/grading/page.js";
import { scoreOf } from "../course/grading/record.js";
import { openClass } from "../course/grading/students.js";
import { type MarkingOptions, openMarker } from "../course/marking/open.js";
import { solutionNames } from "../course/names.js";
import { requireUnpublished } from "../course/secrets.js";
import { isWithin, realPathOf } from "../node/files.js";
import { consoleLog } from "./log.js";
import { markedAssignment, type PickOptions } from "./marking.js";

type GradeOptions = MarkingOptions & PickOptions & { output: string };

/** Students without a mark who are named here. marks.csv has them all. */
const MAX_NAMED = 10;

export async function grade(
  path: string,
  { output, jobs, ...options }: GradeOptions,
): Promise<void> {
  const [course, assignment] = markedAssignment(options);
  requireUnpublished(course, join(output, "marks.csv"), "a sheet of marks");
  if (isWithin(realPathOf(path), realPathOf(output)))
    throw new Error(`${output} is inside ${path}, where it would be taken for a student`);
  const log = consoleLog(true);
  const handedIn = await openClass(path, solutionNames(assignment));
  try {
    for (const name of handedIn.strays) log.warn(`${name} belongs to no student`);
    if (!handedIn.students[0]) throw new Error(`${path} holds no student's folder, zip or source`);
    const marking = { ...options, explainsHidden: true, privateFolders: [path, output] };
    const all = await gradeClass(handedIn, {
      folder: new MarksFolder(output),
      jobs,
      openMarker() {
        log.progress("Checking the solution");
        return openMarker(course, assignment, marking);
      },
      onProgress: (done, total) => log.progress(`Marked ${done} of ${total}`),
    });
    log.progress("");
    const unmarked = all.students.filter((each) => scoreOf(each) === null);
    for (const { name, reason } of unmarked.slice(0, MAX_NAMED))
      console.log(inert(`No mark for ${name}: ${reason}`));
    const old = all.students.filter(({ isNew }) => !isNew).length;
    console.log(summaryOf(all) + (old > 0 ? ` The files of ${old} had been marked before.` : ""));
    console.log(`Wrote marks.csv, index.html and feedback/ in ${inert(output)}`);
  } finally {
    handedIn.close();
  }
}
