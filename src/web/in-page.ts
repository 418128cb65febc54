// A JavaScript program without `isolate`, which shares the page's thread.

import { errorOf, failureOf, isRunError, lineIn } from "../core/run/failure.js";
import type { Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";
import { programOfModule } from "../languages/javascript/module.js";
import { importProgram } from "./import-program.js";

/** Where a program's errors are shown. */
interface Messages {
  say(message: string, isError: true): void;
}

/**
 * Imports the program. Until the signal aborts, an error in one of its timers, or in a helper that it
 * did not await, is shown with its line. That ends no run: the page cannot tell whose timer it was.
 * Gives nothing for a module that exports `needsWorker`.
 */
export async function loadIntoPage(
  module: { url: string; name: string },
  messages: Messages,
  signal: AbortSignal,
): Promise<Program | undefined> {
  const exports = await importProgram(module.url);
  if ("needsWorker" in exports) return undefined;
  const program = programOfModule(exports);
  const show = (error: unknown): void => {
    // A RunError is for a write to a run that is over, which has its own message.
    const place = !isRunError(error) && lineIn(module, error);
    if (place) messages.say(`Error at ${place.file}:${place.line}: ${messageOf(error)}.`, true);
  };
  addEventListener("error", ({ error }) => show(error), { signal });
  addEventListener("unhandledrejection", ({ reason }) => show(reason), { signal });
  return async (io) => {
    try {
      return (await program(io)) ?? 0;
    } catch (error) {
      throw errorOf({ source: lineIn(module, error), ...failureOf(error) });
    }
  };
}
