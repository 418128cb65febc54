// The large libraries are optional peers, which only those install who need them.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** The folder of the package, if it is installed. */
export function findPeer(name: string): string | undefined {
  const places = createRequire(import.meta.url).resolve.paths(name) ?? [];
  return places
    .map((place) => join(place, name))
    .find((folder) => existsSync(join(folder, "package.json")));
}

/** The folder of the package, or an error that says what to install. */
export function peerFolder(name: string, purpose: string): string {
  const folder = findPeer(name);
  if (folder) return folder;
  throw new Error(`${purpose} needs one more package: npm install --save-dev ${name}`);
}
