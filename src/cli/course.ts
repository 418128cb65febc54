// The commands that work on a course.

import { type CourseOptions, readCourse } from "../course/file.js";

function unfinished(options: CourseOptions): never {
  throw new Error(`${readCourse(options).file} was read, but this command cannot use it yet`);
}

export const [buildCourse, checkCourse, writeAutograder] = [unfinished, unfinished, unfinished];
