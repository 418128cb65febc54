// The folder that a program starts in, as plain data.

import { MB } from "../../core/text/limits.js";

/** Each file by its path, with "/" between the names. A path that ends in "/" is a folder. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** Bytes in a program's folder, as it is packed and while the program runs. */
export const MAX_FOLDER = 32 * MB;
/** What each file counts for beyond its content, so that empty ones have a limit too. */
export const FILE_OVERHEAD = 512;

export const FOLDER_FULL = `the program's files are larger than the limit of ${MAX_FOLDER / MB} MB`;

/** Refuses too much data, and a path that would lead out of the folder. */
export function checkFiles(files: Files): void {
  let size = 0;
  for (const [path, bytes] of files) {
    if (/^\/|(?:^|\/)\.\.(?:\/|$)|\0/.test(path)) throw new Error(`${path} leaves the folder`);
    size += bytes.length + FILE_OVERHEAD;
  }
  if (size > MAX_FOLDER) throw new Error(FOLDER_FULL);
}
