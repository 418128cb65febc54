// A JavaScript program without `isolate`, which shares the page's thread.

import { isRunError, lineIn } from "../core/run/failure.js";
import { messageOf } from "../core/text/errors.js";
import { download } from "./files.js";
import { importUrl } from "./host.js";

/** Where a program's errors are shown. */
export interface Messages {
  say(message: string, isError: true): void;
}

/**
 * Imports the program. Until the signal aborts, an error in one of its timers, or in a helper that it
 * did not await, is shown with its line. That ends no run: the page cannot tell whose timer it was.
 */
export async function importIntoPage(
  module: { url: string; name: string },
  messages: Messages,
  signal: AbortSignal,
): Promise<{ default?: unknown }> {
  const exports = await importUrl<{ default?: unknown }>(module.url).catch(async (error) => {
    // A failed import does not say why it failed; a fetch of the same file does.
    await download(module.name);
    throw error;
  });
  const show = (error: unknown): void => {
    // A RunError is for a write to a run that is over, which has its own message.
    const place = !isRunError(error) && lineIn(module, error);
    if (place) messages.say(`Error at ${place.file}:${place.line}: ${messageOf(error)}.`, true);
  };
  addEventListener("error", ({ error }) => show(error), { signal });
  addEventListener("unhandledrejection", ({ reason }) => show(reason), { signal });
  return exports;
}
