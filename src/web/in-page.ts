// A JavaScript program without `isolate`, which shares the page's thread.

import { isRunError, lineIn } from "../core/run/failure.js";
import { messageOf } from "../core/text/errors.js";
import { importProgram } from "./import-program.js";

/** Where a program's errors are shown. */
interface Messages {
  say(message: string, isError: true): void;
}

/**
 * Imports the program. Until the signal aborts, an error in one of its timers, or in a helper that it
 * did not await, is shown with its line. That ends no run: the page cannot tell whose timer it was.
 */
export async function importIntoPage(
  name: string,
  messages: Messages,
  signal: AbortSignal,
): Promise<{ default?: unknown }> {
  const module = { name, url: new URL(name, document.baseURI).href };
  const exports = await importProgram(module.url);
  const show = (error: unknown): void => {
    // A RunError is for a write to a run that is over, which has its own message.
    const place = !isRunError(error) && lineIn(module, error);
    if (place) messages.say(`Error at ${place.file}:${place.line}: ${messageOf(error)}.`, true);
  };
  addEventListener("error", ({ error }) => show(error), { signal });
  addEventListener("unhandledrejection", ({ reason }) => show(reason), { signal });
  return exports;
}
