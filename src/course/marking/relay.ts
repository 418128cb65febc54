// The process in which a student's files are built, or else their program runs, in a worker.

import type { ToWorker } from "../../core/run/remote.js";
import { messageOf } from "../../core/text/errors.js";
import type { Project } from "../../languages/language.js";
import { LANGUAGES } from "../../languages/table.js";
import { buildProject } from "../../node/build.js";
import { spawn } from "../../node/platform.js";

const send = (message: unknown): unknown => process.send?.(message);
const language = LANGUAGES.find(({ id }) => id === process.argv[2]);
if (language) {
  process.once("message", (project) =>
    buildProject(language, project as Project, () => {}).then(send, (error) =>
      send(new Error(messageOf(error))),
    ),
  );
} else {
  const worker = spawn(send);
  process.on("message", (message) => worker.postMessage(message as ToWorker));
}
// An orderly exit would wait for a worker that is stuck.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
