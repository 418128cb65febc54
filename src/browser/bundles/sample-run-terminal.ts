import type { PartExports } from "../loader/contract.js";
import { besideScript, provide, startWorker } from "../parts.js";
import { View } from "../view/view.js";
import { drawnText } from "../view/xterm.js";

const home = besideScript(".").href;

provide({
  createView: (frame, load, status) => new View(frame, { home, load, worker: startWorker }, status),
  drawnText,
} satisfies PartExports["terminal"]);
