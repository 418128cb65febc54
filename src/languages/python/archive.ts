// A .pyz: a zip of a program and its data, which Python 3.14 itself can run too.

import { unzipSync, zipSync } from "fflate";
import { checkFiles, type Files, FOLDER_FULL, MAX_FOLDER } from "../machine/folder.js";

/** Where Python starts a .pyz: ours has bytecode, and one from Python's zipapp has source. */
export const BYTECODE_MAIN = "__main__.pyc";
const SOURCE_MAIN = "__main__.py";

/** The file that holds a Manifest. A .pyz from Python's zipapp has none. */
const MANIFEST = "__sample-run__.json";
const VERSION = 1;
/** Any fixed date will do: the same sources must give the same bytes. */
const ZIP_DATE = new Date(2000, 0, 1);

export interface Archive {
  readonly files: Files;
  readonly main: string;
  readonly isTraced?: boolean | undefined;
  readonly provided?: readonly string[] | undefined;
}

export function pack({ files, ...about }: Archive): Uint8Array<ArrayBuffer> {
  checkFiles(files);
  const manifest = new TextEncoder().encode(JSON.stringify({ version: VERSION, ...about }));
  // A traced build is run at once, and never downloaded.
  const options = { level: about.isTraced ? 0 : 9, mtime: ZIP_DATE } as const;
  return zipSync({ ...Object.fromEntries(files), [MANIFEST]: manifest }, options);
}

export function unpack(bytes: Uint8Array): Archive {
  let size = 0;
  const fits = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize;
    return size <= MAX_FOLDER;
  };
  let files: Map<string, Uint8Array>;
  let manifest: (Archive & { version: number }) | undefined;
  try {
    files = new Map(Object.entries(unzipSync(bytes, { filter: fits })));
    if (files.has(MANIFEST)) manifest = JSON.parse(new TextDecoder().decode(files.get(MANIFEST)));
  } catch {
    throw new Error("it is damaged, or not a .pyz; build it again with sample-run build");
  }
  if (size > MAX_FOLDER) throw new Error(FOLDER_FULL);
  if (manifest ? manifest.version !== VERSION : files.has(BYTECODE_MAIN))
    throw new Error("another release of Sample Run built it; build it again with this one");
  files.delete(MANIFEST);
  const main = [manifest?.main, SOURCE_MAIN].find((path) => files.has(path ?? ""));
  if (!main) throw new Error("it has no main module; build it with sample-run build");
  return { ...manifest, files, main };
}
