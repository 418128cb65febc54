// The files that a native command has written in its folder.

import * as fs from "node:fs";
import { join, relative, sep } from "node:path";
import type { TouchedFile } from "../../core/stdio/stdio.js";
import { MAX_FOLDER } from "../../languages/machine/folder.js";

/** Far more than a run of any assignment leaves. */
const MAX_FILES = 5000;

/** Call it before the run, in a folder made for that run. Gives a function to call after it. */
export function watchFresh(folder: string): () => TouchedFile[] {
  // A file's clock is coarse, so a write just after the copy could leave its time as it was.
  for (const path of filesIn(folder)) {
    const { atime, mtimeMs } = fs.statSync(join(folder, path));
    fs.utimesSync(join(folder, path), atime, new Date(mtimeMs - 1000));
  }
  return watch(folder, () => filesIn(folder));
}

/** The same in a user's own folder, where only these paths are looked at. */
export function watchNamed(folder: string, paths: readonly string[]): () => TouchedFile[] {
  return watch(folder, () =>
    paths.map((path) => relative(folder, join(folder, path)).replaceAll(sep, "/")),
  );
}

function watch(folder: string, list: () => readonly string[]): () => TouchedFile[] {
  // A link is no file: a student's program could point it at what only its marker may read.
  const stampOf = (path: string): { stamp: string; size: number } | undefined => {
    const stat = fs.lstatSync(join(folder, path), { throwIfNoEntry: false });
    return stat?.isFile()
      ? { stamp: `${stat.mtimeMs} ${stat.size} ${stat.ino}`, size: stat.size }
      : undefined;
  };
  const before = new Map(list().map((path) => [path, stampOf(path)?.stamp]));
  return () => {
    let room = MAX_FOLDER;
    return list().flatMap((path) => {
      try {
        const now = stampOf(path);
        if (!now || now.stamp === before.get(path) || now.size > room) return [];
        room -= now.size;
        return { path, bytes: fs.readFileSync(join(folder, path)), isWritten: true };
      } catch {
        // A file that its program has made unreadable counts as missing.
        return [];
      }
    });
  };
}

function filesIn(folder: string): string[] {
  const [files, folders] = [[] as string[], [""]];
  for (const prefix of folders) {
    try {
      for (const entry of fs.readdirSync(join(folder, prefix), { withFileTypes: true })) {
        if (files.length + folders.length > MAX_FILES) return files;
        if (entry.isFile()) files.push(prefix + entry.name);
        else if (entry.isDirectory()) folders.push(`${prefix}${entry.name}/`);
      }
    } catch {
      // The same holds for a folder.
    }
  }
  return files;
}
