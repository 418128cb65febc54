// From source files on disk to one file that a page runs.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize, setFlagsFromString } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { inert } from "../core/text/controls.js";
import type { Builder, Built, Gather, Language, Project, Refused } from "../languages/language.js";
import type { Files } from "../languages/machine/folder.js";
import { builderOf, isCode, LANGUAGES } from "../languages/table.js";
import { readFile, writeAtomically } from "./files.js";
import { readFolder } from "./folder.js";
import { hostOf } from "./host.js";
import { peerFolder } from "./peers.js";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sample-run");

/** `folder` is packed into the program. */
export async function buildProgram(
  paths: readonly string[],
  folder: string | undefined,
  flags: readonly string[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const data = folder === undefined ? undefined : readFolder(folder);
  const { language, project } = await gatherProject(paths, flags);
  return (await buildAloud(language, { ...project, data })).bytes;
}

/** Progress and the compiler's messages go to stderr. Rejects if the sources are refused. */
export async function buildAloud(language: Language, project: Project): Promise<Built> {
  let last = "";
  const built = await buildProject(language, project, (step) => {
    if (step !== last) show(`${step} ...\n`);
    last = step;
  });
  if ("error" in built) {
    show(built.messages);
    throw new Error(built.error);
  }
  show(built.advice + built.differences.map((each) => `warning: ${each}\n`).join(""));
  return built;
}

/** The files that these sources need, and their language. */
export async function gatherProject(
  paths: readonly string[],
  flags: readonly string[] = [],
): Promise<{ language: Language; project: Project }> {
  const language = paths.map(builderOf).find(Boolean);
  if (!language) {
    const endings = LANGUAGES.flatMap(({ sources }) => sources?.endings ?? []);
    throw new Error(`${paths[0]}: not a source file (${endings.join(", ")})`);
  }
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
    remember: (job, inputs, make) => remember(version + job, inputs, () => unoptimised(make)),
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

async function remember<T>(job: string, inputs: Files, make: () => Promise<T>): Promise<T> {
  const hash = createHash("sha256").update(job);
  for (const [path, bytes] of inputs) hash.update(`\0${path}\0${bytes.length}\0`).update(bytes);
  const file = join(CACHE, hash.digest("hex"));
  try {
    return deserialize(gunzipSync(readFileSync(file)));
  } catch {
    // It has not been made before.
  }
  const result = await make();
  try {
    writeAtomically(file, gzipSync(serialize(result)));
  } catch {
    // Without a place to keep it, it is just made again next time.
  }
  return result;
}

function show(text: string): void {
  process.stderr.write(text.replace(/.+/g, inert));
}
