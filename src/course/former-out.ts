// After `out` is changed, what `build` wrote in the old folder must not stay published.

import { existsSync, readdirSync, rmdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { readCache, writeCache } from "../node/cache.js";
import { realPathOf } from "../node/files.js";
import { fingerprintOf } from "../node/fingerprint.js";
import type { Log } from "../node/log.js";
import { type Course, pathFrom } from "./assignment.js";
import { LIST, readList, removeListed } from "./out-list.js";

const cacheKey = ({ file }: Course): string => fingerprintOf("out", resolve(file));

/** The other folders whose own list says that they were this course's `out`. */
export function formerOuts(course: Course): string[] {
  const { root, out } = course;
  const options = { cwd: root, ignore: "**/node_modules", followSymbolicLinks: false };
  const inside = globSync(`**/${LIST}`, options).map(dirname);
  // One that lies outside the course's folder cannot be searched for.
  const last = readCache<string>(cacheKey(course)) ?? [];
  return [...new Set(inside.concat(last))]
    .map((path) => join(root, path))
    .filter((folder) => readList(join(folder, LIST)).out === pathFrom(root, folder))
    .filter((folder) => realPathOf(folder) !== realPathOf(out));
}

export function removeFormerOuts(course: Course, log: Log): void {
  for (const folder of formerOuts(course)) {
    for (const path of [...readList(join(folder, LIST)).files, LIST])
      if (existsSync(join(folder, path))) removeListed(folder, path);
    if (!readdirSync(folder)[0]) rmdirSync(folder);
    log.warn(`what build had written in ${folder} is removed, since out is ${course.out} now`);
  }
  writeCache(cacheKey(course), pathFrom(course.root, course.out));
}
