import { serveProgram } from "../../run/worker-side.js";
import { wasiProgram } from "../../wasi/program.js";

const receive = serveProgram(wasiProgram, (message) => postMessage(message));
addEventListener("message", ({ data }) => receive(data));
