// What a student has handed in, read from a folder, a zip or one file. Clutter is never opened.

import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { MB } from "../core/text/limits.js";
import { isClutter, MAX_FILES } from "../judge/intake.js";
import { unzip } from "../judge/unzip.js";
import { FILE_OVERHEAD, type Files, MAX_FOLDER } from "../languages/machine/folder.js";
import { isWithin, readBytes, withFile } from "./files.js";

export interface HandedIn {
  readonly files: Files;
  /** Large files that are no code, such as a report or a video. They were not read. */
  readonly tooLarge: readonly string[];
}

/** A file that may not have been read yet. */
export interface Entry {
  /** As the student sees it, with "/" between the names. */
  readonly path: string;
  readonly size: number;
  read(): Uint8Array;
}

/** No student's own data is larger. With a few such files, the rest would still fit. */
const MAX_DATA = 8 * MB;

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

export const isArchive = (path: string): boolean => /\.(?:zip|rar|7z|tar|t?gz|xz|bz2)$/i.test(path);

/** Every file in or below the path, but for clutter. One file gives itself. */
export function entriesAt(top: string): Entry[] {
  const root = realpathSync(top);
  const entries: Entry[] = [];
  const visit = (real: string, path: string, above: readonly string[]): void => {
    const stat = statSync(real);
    if (stat.isFile()) entries.push({ path, size: stat.size, read: () => readBytes(real) });
    if (!stat.isDirectory() || above.includes(real) || existsSync(join(real, "pyvenv.cfg"))) return;
    if (entries.length > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files`);
    for (const name of readdirSync(real).sort()) {
      // A name that is not UTF-8 cannot be opened, and nor can a link to nothing.
      if (isClutter(name) || !existsSync(join(real, name))) continue;
      const inside = realpathSync(join(real, name));
      // A link could lead to the solution.
      if (isWithin(root, inside)) visit(inside, path ? `${path}/${name}` : name, [...above, real]);
    }
  };
  visit(root, statSync(root).isFile() ? basename(top) : "", []);
  return entries;
}

/** Opens the zips if there is no code beside them. Throws if the files cannot be read, or are too many. */
export function readEntries(
  entries: readonly Entry[],
  isCode: (path: string) => boolean,
): HandedIn {
  const files = new Map<string, Uint8Array>();
  const tooLarge: string[] = [];
  let [count, total] = [0, 0];
  const admit = (path: string, size: number): boolean => {
    if (path.endsWith("/") || isClutter(path)) return false;
    if (size > MAX_DATA && !isCode(path)) return !tooLarge.push(path);
    total += size + FILE_OVERHEAD;
    if (++count > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files`);
    if (total > MAX_FOLDER) throw new Error(`it is larger than the limit of ${MAX_FOLDER / MB} MB`);
    return true;
  };
  // Beside code, a zip is most often the starter code that it was unpacked from.
  const opensZips = !entries.some(({ path }) => isCode(path));
  const zips = entries.filter(({ path }) => isZip(path));
  for (const { path, size, read } of entries) {
    withFile(path, () => {
      if (!isZip(path)) return admit(path, size) && files.set(path, read());
      const folder = zips[1] ? `${path}/` : "";
      for (const [name, bytes] of opensZips ? unzip(read(), admit) : [])
        files.set(folder + name, bytes);
    });
  }
  const names = [...files.keys(), ...tooLarge];
  const closed = !names.some(isCode) && names.find(isArchive);
  if (closed)
    throw new Error(`the code may be in ${closed}, but only a zip is opened, and none inside it`);
  return { files, tooLarge };
}
