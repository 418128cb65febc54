import { inert } from "../core/text/controls.js";
import type { Log } from "../node/log.js";
import { showProgress, warn } from "./warn.js";

/** Often enough to show that a long build is alive, without filling a CI job's log. */
const PLAIN_PROGRESS_MS = 2000;

/**
 * Says each thing once, however often a course is gone over. Progress shows on a terminal and, if the
 * work `isLong`, as plain lines anywhere else.
 */
export function consoleLog(isLong = false): Log {
  const said = new Set([""]);
  const once = (say: (text: string) => void) => (text: string) => {
    showProgress("");
    if (!said.has(text)) say(text);
    said.add(text);
  };
  let shownAt = 0;
  return {
    warn: once(warn),
    quote: once((text) => console.error(text.trimEnd().replace(/.+/g, inert))),
    progress(text) {
      showProgress(text.slice(0, (process.stderr.columns || Infinity) - 1));
      // A step whose count goes up is still the same step.
      const step = text.replace(/(?<=: .*)\d+/g, "");
      const isDue = performance.now() > shownAt + PLAIN_PROGRESS_MS && !said.has(step);
      if (!isLong || !isDue || process.stderr.isTTY) return;
      shownAt = performance.now();
      said.add(step);
      console.error(`${inert(text)} ...`);
    },
  };
}
