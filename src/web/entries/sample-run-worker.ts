import { downloadFailed, unlessStalled } from "../../core/net/trouble.js";
import { Failure } from "../../core/run/failure.js";
import type { Source } from "../../core/run/remote.js";
import { serveProgram } from "../../core/run/worker-side.js";
import type { Program } from "../../core/stdio/stdio.js";
import { programOfModule } from "../../languages/load.js";
import { wasiProgram } from "../../languages/wasi/program.js";
import { OTHER_RELEASE } from "../release.js";

/** A worker that starts from a blob is told where its script is. */
const scripts = (self as { home?: string }).home ?? location.href;

const importUrl = (url: string): Promise<{ default?: unknown }> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ url);

async function programOf(source: Source): Promise<Program> {
  if (source.kind === "wasi") return wasiProgram(source.module);
  if (source.kind === "python") {
    const { href } = new URL(`sample-run-python.js?${BUILD}`, scripts);
    await unlessStalled("Python", () =>
      importUrl(href).catch(() => {
        throw new Error(downloadFailed(href));
      }),
    );
    const program = pythonInWorker(source, scripts);
    // That script has a Failure class of its own, which this one would not know.
    return (io) =>
      program(io).catch(({ kind = "crash", message }: Failure) => {
        throw new Failure(kind, message);
      });
  }
  return programOfModule(await importUrl(source.url));
}

const receive = serveProgram(programOf, (message) => postMessage(message));
if (self.name === BUILD) addEventListener("message", ({ data }) => receive(data));
// The first release gave its worker no name, and its failures no kind.
else postMessage(self.name ? ["fail", "start", OTHER_RELEASE] : ["fail", OTHER_RELEASE]);
