import { programOfModule } from "../../run/load.js";
import type { Source } from "../../run/remote.js";
import { serveProgram } from "../../run/worker-side.js";
import type { Program } from "../../stdio/stdio.js";
import { wasiProgram } from "../../wasi/program.js";
import { OTHER_RELEASE } from "../release.js";

async function programOf(source: Source): Promise<Program> {
  if (source.kind === "wasi") return wasiProgram(source.module);
  return programOfModule(await import(/* webpackIgnore: true */ /* @vite-ignore */ source.url));
}

const receive = serveProgram(programOf, (message) => postMessage(message));
if (self.name === BUILD) addEventListener("message", ({ data }) => receive(data));
// The first release gave its worker no name, and its failures no kind.
else postMessage(self.name ? ["fail", "start", OTHER_RELEASE] : ["fail", OTHER_RELEASE]);
