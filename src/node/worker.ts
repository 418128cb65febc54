// The thread in which the command line runs a program file.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import type { Source } from "../core/run/remote.js";
import { serveProgram } from "../core/run/worker-side.js";
import type { Program } from "../core/stdio/stdio.js";
import { programOfModule } from "../languages/javascript/module.js";
import { wasiProgram } from "../languages/wasi/program.js";
import { programOfScript } from "./host.js";

/** Node may take a .js file for CommonJS, by its version or by a package.json above it. */
async function importModule(url: string): Promise<{ default?: unknown }> {
  try {
    return await import(url);
  } catch (asFile) {
    if (!(asFile instanceof SyntaxError && url.endsWith(".js"))) throw asFile;
    const code = Buffer.from(`${readFileSync(new URL(url))}\n//# sourceURL=${url}`);
    return import(`data:text/javascript;base64,${code.toString("base64")}`).catch((asText) => {
      // An error with a code is Node's own: as text, the module cannot import the files beside it.
      throw asText?.code ? asFile : asText;
    });
  }
}

async function programOf(source: Source): Promise<Program> {
  if (source.kind === "wasi") return wasiProgram(source.module, source.files);
  if (source.kind === "module") return programOfModule(await importModule(source.url), crash);
  return programOfScript(source);
}

const receive = serveProgram(programOf, (message) => parentPort?.postMessage(message));
const crash = (error: unknown): void => receive(["crash", error]);
parentPort?.on("message", receive);
process.on("uncaughtException", crash);
process.on("unhandledRejection", crash);
process.removeAllListeners("warning");
