// The large folders that a site may have beside its scripts. Each comes from an optional package.

import { fileURLToPath } from "node:url";
import { LANGUAGES } from "../languages/table.js";
import { pathIn } from "../node/host.js";
import { findPeer } from "../node/peers.js";

/** Which are wanted, by their options of `site`. */
export type Extras = Readonly<Record<string, boolean | undefined>>;

/**
 * Where each file is on disk, by its path in a site. A package that is `wanted` must be installed;
 * with no `wanted`, these are the files of all that are.
 */
export function extraFiles(wanted?: Extras): Map<string, string> {
  const files = new Map<string, string>();
  for (const { download } of LANGUAGES) {
    if (!download || !(wanted ? wanted[download.option] : findPeer(download.peer))) continue;
    const folder = `sample-run-${download.option}`;
    for (const name of Object.keys(download.files))
      files.set(
        `${folder}/${name}`,
        pathIn({ ...download, purpose: `--${download.option}` }, name),
      );
    const licence = new URL(`../licenses/${download.licence}`, import.meta.url);
    files.set(`${folder}/LICENSE.txt`, fileURLToPath(licence));
  }
  return files;
}
