// What a language's runtime and builder are given in Node.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Script } from "../core/run/remote.js";
import type { Program } from "../core/stdio/stdio.js";
import type { Download, Host, Runtime } from "../languages/language.js";
import { LANGUAGES } from "../languages/table.js";
import { peerFolder } from "./peers.js";

/** Where a file of the Download is on disk. Throws if its package is not installed. */
export function pathIn({ peer, purpose, files }: Download, name: string): string {
  return join(peerFolder(peer, purpose), files[name] ?? name);
}

export function hostOf(language: string): Host {
  const download = LANGUAGES.find(({ id }) => id === language)?.download;
  return {
    urlOf: (name) => (download ? pathToFileURL(pathIn(download, name)).href : name),
    async fetch(url) {
      if (url.protocol !== "file:") return fetch(url);
      const isThere = statSync(url, { throwIfNoEntry: false })?.isFile();
      return isThere ? new Response(readFileSync(url)) : new Response(null, { status: 404 });
    },
  };
}

export async function programOfScript(script: Script): Promise<Program> {
  const runtime: Runtime = (await import(`../languages/${script.language}/runtime.ts`)).default;
  return runtime(script, hostOf(script.language));
}
