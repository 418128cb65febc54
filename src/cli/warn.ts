import { inert } from "../core/text/controls.js";

/** One line on stderr, in which a user's text stays text. */
export function warn(message: string): void {
  console.error(`sample-run: ${inert(message)}`);
}

/** A quick command shows no progress at all. */
const PROGRESS_AFTER_MS = 500;
let isShown = false;

/** On a terminal, a line that the next one replaces. An empty one clears it. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || performance.now() < PROGRESS_AFTER_MS || !(text || isShown)) return;
  isShown = text !== "";
  process.stderr.write(`\r\x1b[K${inert(text)}`);
}
