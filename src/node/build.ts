// From source files on disk to one file that a page runs.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { isNodeProgram } from "../languages/javascript/kind.js";
import { javascript } from "../languages/javascript/language.js";
import type { Builder, Built, Gather, Language, Project, Refused } from "../languages/language.js";
import { builderOf, isCode, notSource, runnerOf } from "../languages/table.js";
import { cached } from "./cache.js";
import { readFile } from "./files.js";
import { fingerprintOf } from "./fingerprint.js";
import { hostOf } from "./host.js";
import { peerFolder } from "./peers.js";

/** A module that is written for `io` runs as it is, though it has the ending of a source. */
export function isIoModule(path: string): boolean {
  if (runnerOf(path) !== javascript) return false;
  // What cannot be read is reported as it is loaded.
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return !isFile || !isNodeProgram(String(Buffer.from(readFile(path))));
}

/** Whether a page can run this file as it is. */
export function isProgramFile(path: string): boolean {
  return runnerOf(path) === javascript ? isIoModule(path) : !!runnerOf(path);
}

/** The files that these sources need, and their language. */
export async function gatherProject(
  paths: readonly string[],
  flags: readonly string[] = [],
): Promise<{ language: Language; project: Project }> {
  const language = paths.map(builderOf).find(Boolean);
  if (!language) throw notSource(paths);
  const gather: Gather = (await import(`../languages/${language.id}/gather.ts`)).default;
  return { language, project: gather(paths, flags, readFile) };
}

/** Builds in this thread, and prints nothing. */
export async function buildProject(
  language: Language,
  project: Project,
  onProgress: (text: string) => void,
): Promise<Built | Refused> {
  const build: Builder = (await import(`../languages/${language.id}/builder.ts`)).default;
  const { download } = language;
  const version = download
    ? readFileSync(join(peerFolder(download.peer, download.purpose), "package.json"), "utf8")
    : "";
  const built = await build(project, {
    ...hostOf(language.id),
    onProgress,
    remember: (job, inputs, make) =>
      cached(fingerprintOf(version + job, ...[...inputs].flat()), () => unoptimised(make)),
  });
  return "error" in built ? built : { ...built, advice: built.advice + aboutLineEnds(project) };
}

/** Windows hides the CR of each line from a program, so its author may never have seen it. */
function aboutLineEnds({ data = new Map() }: Project): string {
  const paths = [...data]
    .filter(
      ([path, bytes]) => !isCode(path) && !bytes.includes(0) && Buffer.from(bytes).includes("\r\n"),
    )
    .map(([path]) => path);
  if (paths.length === 0) return "";
  const named =
    paths.length > 1 ? `${paths[0]} and ${paths.length - 1} more have` : `${paths[0]} has`;
  return `warning: ${named} Windows line ends (CRLF). In a page, as on Linux, a program may read a \\r at the end of each line; to avoid that, save the data with LF\n`;
}

/** V8 would take longer to optimise a compiler than the compiler runs. */
function unoptimised<T>(work: () => Promise<T>): Promise<T> {
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  return work().finally(() => setFlagsFromString("--wasm-tier-up --wasm-dynamic-tiering"));
}
