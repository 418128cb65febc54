// No solution, hidden sample or mark may lie where the site publishes it.

import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { MB } from "../core/text/limits.js";
import { isWithin, realPathOf } from "../node/files.js";
import { type Course, isFolder, secretsOf } from "./assignment.js";
import { type CopiedFolder, copiedFolders, publisherOf } from "./site-rules.js";

/** Throws unless the site leaves this path out. `what` is as in "an autograder's zip". */
export function requireUnpublished(course: Course, path: string, what: string): void {
  refuseIn(copiedFolders(course), path, what, "Put it");
}

function refuseIn(
  folders: readonly CopiedFolder[],
  path: string,
  what: string,
  verb = "Move it",
): void {
  const folder = publisherOf(folders, path);
  if (folder)
    throw new Error(`${path} is ${what}, and your site would publish it. ${verb} ${folder.advice}`);
}

/** Throws for the first secret that the site would publish. */
export function requireSecrecy(course: Course): void {
  const folders = copiedFolders(course);
  const secrets = course.all.flatMap(secretsOf);
  for (const { path, what } of secrets) refuseIn(folders, path, what);
  for (const { path, isLink } of folders.flatMap(filesIn)) {
    if (/\.zip$/i.test(path) && isAutograder(path))
      refuseIn(folders, path, "an autograder, with the hidden samples");
    const secret =
      isLink && secrets.find((each) => isWithin(realPathOf(path), realPathOf(each.path)));
    if (secret) refuseIn(folders, path, `a link to ${secret.what}`);
  }
}

/** The files and links that are published from this folder. */
function filesIn({ path: top, leavesOut }: CopiedFolder): { path: string; isLink: boolean }[] {
  const below = (folder: string): ReturnType<typeof filesIn> =>
    readdirSync(join(top, folder), { withFileTypes: true })
      .filter(({ name }) => !leavesOut(folder + name))
      .flatMap((entry) =>
        entry.isDirectory()
          ? below(`${folder}${entry.name}/`)
          : { path: join(top, folder, entry.name), isLink: entry.isSymbolicLink() },
      );
  return isFolder(top) ? below("") : [];
}

/** A zip lists its files' names at its end. */
function isAutograder(path: string): boolean {
  try {
    const [descriptor, end] = [openSync(path, "r"), Buffer.alloc(MB)];
    readSync(descriptor, end, 0, MB, Math.max(0, fstatSync(descriptor).size - MB));
    closeSync(descriptor);
    return end.includes("run_autograder") && end.includes("node_modules/sample-run/");
  } catch {
    return false;
  }
}
