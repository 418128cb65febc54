// Whether a command's run may have left something behind for the next.

import { fstatSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** No program under test keeps its data there. */
const UNWATCHED = /^(?:\.git|node_modules)$/;
/** Looking at so many takes about a tenth of a second. */
const MAX_WATCHED = 20_000;
/** Files and C's time() follow a coarser clock than Date's. */
export const CLOCK_LAG_MS = 20;

/** A file or folder below `here` that has changed since then, if one is found. Near ones come first. */
export function changedSince(here: string, time: number): string | undefined {
  const paths = ["."];
  const ownOutput = [1, 2].map((descriptor) => fstatSync(descriptor).ino);
  let folder: string | undefined;
  for (const path of paths) {
    try {
      const stat = lstatSync(join(here, path));
      const hasChanged = stat.mtimeMs >= time - CLOCK_LAG_MS;
      if (hasChanged && stat.isFile() && !ownOutput.includes(stat.ino)) return path;
      if (hasChanged && stat.isDirectory()) folder ??= path;
      if (!stat.isDirectory()) continue;
      for (const name of readdirSync(join(here, path))) {
        if (!UNWATCHED.test(name) && paths.length < MAX_WATCHED) paths.push(join(path, name));
      }
    } catch {
      // What cannot be read was not written either.
    }
  }
  return folder === "." ? "this folder" : folder;
}
