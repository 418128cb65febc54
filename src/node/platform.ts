import { fileURLToPath, pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { readResponse } from "../core/net/response.js";
import type { Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";
import { programs } from "../game/programs.js";
import { isPython, isSource, needsPython } from "../languages/c/names.js";
import { isRemote, load, type Platform } from "../languages/load.js";
import { compileWasi } from "../languages/wasi/module.js";
import { readBytes } from "./files.js";
import { readFolder } from "./folder.js";

const DOWNLOAD_MS = 30_000;
/** The engine's own stack, with room for as many calls as fit into Linux's 8 MB. */
const STACK_MB = 32;

const pathOf = (name: string): string => (name.startsWith("file:") ? fileURLToPath(name) : name);

async function read(name: string): Promise<Uint8Array<ArrayBuffer>> {
  if (!isRemote(name)) return readBytes(pathOf(name));
  return readResponse(await fetch(name, { signal: AbortSignal.timeout(DOWNLOAD_MS) }));
}

const NODE: Platform = {
  game: async () => programs,
  read,
  async urlOf(name) {
    const code = Buffer.from(await read(name));
    if (isRemote(name)) return `data:text/javascript;base64,${code.toString("base64")}`;
    return pathToFileURL(pathOf(name)).href;
  },
  compileWasi,
  spawn: (listener) =>
    new Worker(new URL("worker.js", import.meta.url), { resourceLimits: { stackSizeMb: STACK_MB } })
      .on("message", listener)
      .on("error", (error) => listener(["fail", "crash", messageOf(error)]))
      .on("exit", (code) => listener(["exit", code])),
};

/**
 * A program file runs in a worker thread, so that even an endless loop can be ended. A source is
 * built now, outside any run's time limit. `files` is the folder that the program starts in.
 */
export async function loadProgram(name: string, files: string | undefined): Promise<Program> {
  if (files !== undefined && needsPython(name))
    return load(name, { ...NODE, folder: readFolder(files) });
  if (!needsBuilding(name, files)) {
    if (files !== undefined)
      throw new Error(`--files is for C, C++ and Python files here, not for ${name}`);
    return load(name, NODE);
  }
  const { buildProgram } = await import("./build.js");
  const bytes = await buildProgram([pathOf(name)], files);
  return load(builtName(name), { ...NODE, read: async () => bytes });
}

export function needsBuilding(name: string, files: string | undefined): boolean {
  return (
    !isRemote(name) && (isSource(name) || (files !== undefined && /\.(?:wasm|py)$/i.test(name)))
  );
}

export const builtName = (name: string): string =>
  name.replace(/\.[^.]+$/, isPython(name) ? ".pyz" : ".wasm");
