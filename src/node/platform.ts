import { fileURLToPath, pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { isRemote, readResponse } from "../core/download.js";
import { remoteProgram, type Spawn } from "../core/run/remote.js";
import type { Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";
import { programs } from "../game/programs.js";
import type { Platform } from "../languages/language.js";
import { isBuiltIn } from "../languages/load.js";
import type { Files } from "../languages/machine/folder.js";
import { CAN_SUSPEND } from "../languages/machine/waiting.js";
import { builderOf, builtName, load, runnerOf } from "../languages/table.js";
import { readBytes } from "./files.js";
import { readFolder } from "./folder.js";

/** A program is small, so a server that takes longer is not answering. */
const DOWNLOAD_MS = 30_000;
/** The engine's own stack, with room for as many calls as fit into Linux's 8 MB. */
const STACK_MB = 32;

const pathOf = (name: string): string => (name.startsWith("file:") ? fileURLToPath(name) : name);

async function read(name: string): Promise<Uint8Array<ArrayBuffer>> {
  if (!isRemote(name)) return readBytes(pathOf(name));
  return readResponse(await fetch(name, { signal: AbortSignal.timeout(DOWNLOAD_MS) }));
}

export const spawn: Spawn = (listener) => {
  // A call that can be suspended has a stack of its own. V8 sizes that by these flags, in KB.
  for (const flag of CAN_SUSPEND ? ["stack-size", "wasm-stack-switching-stack-size"] : [])
    setFlagsFromString(`--${flag}=${STACK_MB * 1024}`);
  return new Worker(new URL("worker.js", import.meta.url), {
    resourceLimits: { stackSizeMb: STACK_MB },
  })
    .on("message", listener)
    .on("error", (error) => listener(["fail", "crash", messageOf(error)]))
    .on("exit", (code) => listener(["exit", code]));
};

export const NODE: Platform = {
  read,
  async urlOf(name) {
    const code = Buffer.from(await read(name));
    if (isRemote(name)) return `data:text/javascript;base64,${code.toString("base64")}`;
    return pathToFileURL(pathOf(name)).href;
  },
  inWorker: (source) => remoteProgram(source, spawn),
  inThread: async (script) => (await import("./host.js")).programOfScript(script),
};

/** A program, with what a check needs to know of it. `code` has the sources that its News may name. */
export interface Loaded {
  readonly program: Program;
  readonly code?: Files;
  readonly differences?: readonly string[];
}

/**
 * A program file runs in a worker thread, so that even an endless loop can be ended. A source is
 * built now, outside any run's time limit. `files` is the folder that the program starts in.
 */
export async function loadProgram(
  name: string,
  files: string | undefined,
  isTraced = false,
): Promise<Loaded> {
  if (isBuiltIn(name)) {
    if (files !== undefined) throw new Error(`--files cannot reach the built-in program ${name}`);
    return { program: programs[name] };
  }
  const folder = files === undefined ? undefined : readFolder(files);
  const program = load(name, { ...NODE, folder, isTraced });
  const isSource = !isRemote(name) && builtName(name) !== name;
  if (!needsBuilding(name) && !(isTraced && isSource)) return { program };
  const { buildAloud, gatherProject } = await import("./build.js");
  const { language, project } = await gatherProject([pathOf(name)]);
  if (!needsBuilding(name)) return { program, code: project.files };
  const { bytes, differences } = await buildAloud(language, { ...project, data: folder, isTraced });
  return { program: loadBuilt(builtName(name), bytes), code: project.files, differences };
}

/** The program in these bytes, of the kind that the name's ending says. */
export function loadBuilt(name: string, bytes: Uint8Array<ArrayBuffer>): Program {
  return load(name, { ...NODE, read: async () => bytes, urlOf: () => pathToFileURL(name).href });
}

/** Whether this is a source on disk that cannot run as it is. */
export function needsBuilding(name: string): boolean {
  return !isRemote(name) && !runnerOf(name) && !!builderOf(name);
}
