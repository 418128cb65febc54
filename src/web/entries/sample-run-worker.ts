// The worker that runs a program file.

import type { Source } from "../../core/run/remote.js";
import { serveProgram } from "../../core/run/worker-side.js";
import type { Program } from "../../core/stdio/stdio.js";
import { programOfModule } from "../../languages/javascript/module.js";
import { wasiProgram } from "../../languages/wasi/program.js";
import { openLanguage } from "../host.js";
import { importProgram } from "../import-program.js";
import { OTHER_RELEASE } from "../release.js";

async function programOf(source: Source): Promise<Program> {
  if (source.kind === "wasi") return wasiProgram(source.module, source.files);
  if (source.kind === "module") return programOfModule(await importProgram(source.url), crash);
  const { open, host } = await openLanguage(source.language, "runtime");
  return open(source, host);
}

const receive = serveProgram(programOf, (message) => postMessage(message));
const crash = (error: unknown): void => receive(["crash", error]);
// A built Node program puts a listener of its own here.
self.onunhandledrejection = (event) => {
  event.preventDefault();
  crash(event.reason);
};
addEventListener("error", (event) => {
  event.preventDefault();
  crash(event.error ?? event.message);
});
if (self.name === BUILD) addEventListener("message", ({ data }) => receive(data));
else postMessage(["fail", "start", OTHER_RELEASE]);
