// The thread in which the command line runs a program file.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import type { Source } from "../core/run/remote.js";
import { serveProgram } from "../core/run/worker-side.js";
import type { Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";
import { programOfModule } from "../languages/javascript/language.js";
import type { Runtime } from "../languages/language.js";
import { wasiProgram } from "../languages/wasi/program.js";
import { hostOf } from "./host.js";

async function importModule(url: string): Promise<{ default?: unknown }> {
  try {
    return await import(url);
  } catch (error) {
    // Node may take a .js file for CommonJS, by its version or by a package.json above it.
    if (!/Unexpected token 'export'|import statement outside/.test(messageOf(error))) throw error;
    return import(`data:text/javascript;base64,${readFileSync(new URL(url), "base64")}`);
  }
}

async function programOf(source: Source): Promise<Program> {
  if (source.kind === "wasi") return wasiProgram(source.module, source.files);
  if (source.kind === "module") return programOfModule(await importModule(source.url));
  const runtime: Runtime = (await import(`../languages/${source.language}/runtime.ts`)).default;
  return runtime(source, hostOf(source.language));
}

process.removeAllListeners("warning");
parentPort?.on(
  "message",
  serveProgram(programOf, (message) => parentPort?.postMessage(message)),
);
