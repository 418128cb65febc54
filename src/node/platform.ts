import { fileURLToPath, pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { isRemote, readResponse } from "../core/download.js";
import { remoteProgram, type Spawn } from "../core/run/remote.js";
import { messageOf } from "../core/text/errors.js";
import type { Platform } from "../languages/language.js";
import { CAN_SUSPEND } from "../languages/machine/waiting.js";
import { readBytes } from "./files.js";

/** A program is small, so a server that takes longer is not answering. */
const DOWNLOAD_MS = 30_000;
/** The engine's own stack, with room for as many calls as fit into Linux's 8 MB. */
const STACK_MB = 32;

export const pathOf = (name: string): string =>
  name.startsWith("file:") ? fileURLToPath(name) : name;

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

export const moduleUrl = (code: Uint8Array): string =>
  `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`;

export const NODE: Platform = {
  read,
  async urlOf(name) {
    const code = await read(name);
    return isRemote(name) ? moduleUrl(code) : pathToFileURL(pathOf(name)).href;
  },
  inWorker: (source) => remoteProgram(source, spawn),
  inThread: async (script) => (await import("./host.js")).programOfScript(script),
};
