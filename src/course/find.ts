import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

export const COURSE_FILE = "sample-run.yaml";

/** The course file in the current folder or the nearest one above it. */
export function findCourse(name = COURSE_FILE): string | undefined {
  for (let folder = "."; ; folder = join(folder, "..")) {
    if (existsSync(join(folder, name))) return join(folder, name);
    if (resolve(folder) === resolve(folder, "..")) return undefined;
  }
}

const EXAMPLE = `
out: docs/sample-run
assignments:
  grades:
    pages: docs/grades.md
    source: solutions/grades.py`;

/** Its message is ours alone, and has several lines. */
export class NoCourse extends Error {
  /** `otherwise` is what the command takes in place of a course, as "name a file to check". */
  constructor(otherwise?: string) {
    const misnamed = findCourse(COURSE_FILE.replace("yaml", "yml"));
    const advice = misnamed ? `Rename ${misnamed} to that.` : `Start one like this:\n${EXAMPLE}`;
    const missing = `no ${COURSE_FILE} is in this folder or above it`;
    super(`${otherwise ? `${otherwise}, or work on a course: ` : ""}${missing}. ${advice}`);
  }
}
