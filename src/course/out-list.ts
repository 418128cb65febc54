// The list in `out` of the files that `build` wrote there. Only those are ever replaced or deleted.

import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { contentOf, withFile } from "../node/files.js";

export const LIST = "sample-run-built.json";
export const LIST_VERSION = 1;

/** Fingerprints, by which `build` knows what it need not do again. */
export interface Made {
  /** Of what the program or the recorded answers were made from. */
  readonly from?: string | undefined;
  /** Of the solution and the samples, if they all matched. */
  readonly passed?: string | undefined;
}

export interface Listed extends Made {
  /** Of the keys that say what may be published. */
  readonly terms: string;
  readonly program?: { readonly name: string; readonly fingerprint: string } | undefined;
}

export interface OutList {
  readonly version: number;
  readonly release?: string;
  /** The path of its folder from the course's. A generator's copy of the folder lies elsewhere. */
  readonly out?: string;
  readonly assignments: Readonly<Record<string, Listed | undefined>>;
  readonly files: readonly string[];
}

/** One that cannot be read lists nothing, and none can list a file outside its folder. */
export function readList(file: string): OutList {
  try {
    const list: OutList = JSON.parse(String(contentOf(file)));
    const files = list.files.filter((path) => !/(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path));
    if (list.version === LIST_VERSION)
      return { ...list, assignments: { ...list.assignments }, files };
  } catch {
    // As if there were none.
  }
  return { version: LIST_VERSION, assignments: {}, files: [] };
}

/** Removes a file of the folder, and each folder in it that is empty then. */
export function removeListed(folder: string, path: string): void {
  withFile(join(folder, path), () => {
    rmSync(join(folder, path));
    for (let up = dirname(path); up !== "." && !readdirSync(join(folder, up))[0]; up = dirname(up))
      rmdirSync(join(folder, up));
  });
}
