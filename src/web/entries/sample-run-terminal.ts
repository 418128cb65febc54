import type { PartExports } from "../element/loader/contract.js";
import { View } from "../element/view/view.js";
import { drawnText } from "../element/view/xterm.js";
import { besideScript, provide, startWorker } from "../parts.js";

const home = besideScript(".").href;

provide({
  createView: (frame, load, status) => new View(frame, { home, load, worker: startWorker }, status),
  drawnText,
} satisfies PartExports["terminal"]);
