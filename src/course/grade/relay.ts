// The process in which a student's program runs. It only passes messages to and from a worker.

import type { ToWorker } from "../../core/run/remote.js";
import { spawn } from "../../node/platform.js";

const worker = spawn((message) => process.send?.(message));
process.on("message", (message) => worker.postMessage(message as ToWorker));
// An orderly exit would wait for a worker that is stuck.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
