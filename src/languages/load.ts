// What a page needs of a program before it has downloaded the table of languages.

import { onceLoaded } from "../core/once.js";
import { RunError } from "../core/run/failure.js";
import { BUILT_IN_NAMES, type BuiltIns, type Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";

export function isBuiltIn(name: string): name is keyof BuiltIns {
  return BUILT_IN_NAMES.some((builtIn) => builtIn === name);
}

/**
 * The program is opened as its first run starts, so lines typed meanwhile are just typed ahead.
 * If that fails, so does the run, and the next one tries again.
 */
export function onFirstRun(name: string, open: () => Promise<Program>): Program {
  const load = onceLoaded(open);
  return async (io) => {
    const program = await load().catch((error: unknown) => {
      throw new RunError("start", `${name}: ${messageOf(error)}`);
    });
    return io.signal.aborted ? 0 : ((await program(io)) ?? 0);
  };
}
