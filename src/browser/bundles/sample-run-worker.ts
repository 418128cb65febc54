import { programOfModule } from "../../run/load.js";
import type { Source } from "../../run/remote.js";
import { serveProgram } from "../../run/worker-side.js";
import type { Program } from "../../stdio/stdio.js";
import { wasiProgram } from "../../wasi/program.js";

async function programOf(source: Source): Promise<Program> {
  if (source.kind === "wasi") return wasiProgram(source.module);
  return programOfModule(await import(/* webpackIgnore: true */ /* @vite-ignore */ source.url));
}

const receive = serveProgram(programOf, (message) => postMessage(message));
addEventListener("message", ({ data }) => receive(data));
