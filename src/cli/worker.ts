// The thread in which the command line runs a program file.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { programOfModule } from "../run/programs.js";
import type { Runnable } from "../run/run.js";
import { serveProgram } from "../run/worker-side.js";
import { messageOf } from "../text/errors.js";
import { wasiProgram } from "../wasi/program.js";
import type { ProgramSource } from "./load-program.js";

async function importModule(url: string): Promise<{ default?: unknown }> {
  try {
    return await import(url);
  } catch (error) {
    // Node may take a .js file for CommonJS, by its version or by a package.json above it.
    if (!/Unexpected token 'export'|import statement outside/.test(messageOf(error))) throw error;
    return import(`data:text/javascript;base64,${readFileSync(new URL(url), "base64")}`);
  }
}

async function load(source: ProgramSource): Promise<Runnable> {
  if (typeof source !== "string") return wasiProgram(source);
  try {
    return programOfModule(await importModule(source));
  } catch (error) {
    throw new Error(`cannot load the program: ${messageOf(error)}`);
  }
}

process.removeAllListeners("warning");
parentPort?.on(
  "message",
  serveProgram(load, (message) => parentPort?.postMessage(message)),
);
