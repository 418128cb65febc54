// Where an element's program comes from. It is fetched only for a run.

import { onceLoaded } from "../../../core/once.js";
import { failureOf, RunError } from "../../../core/run/failure.js";
import type { Program } from "../../../core/stdio/stdio.js";
import type { Platform } from "../../../languages/language.js";
import { isBuiltIn, onFirstRun } from "../../../languages/load.js";
import type { Parts } from "../loader/contract.js";
import type { Frame } from "../loader/frame.js";

/**
 * The program of that name. Its workers end with the signal. One that `isDue` is about to run, and
 * is fetched at once, so that it arrives while xterm.js opens.
 */
export function namedProgram(
  name: string,
  frame: Frame,
  parts: Parts,
  signal: AbortSignal,
  isDue: boolean,
): Program {
  const loadHere: Platform["loadHere"] = async (module) =>
    (await parts.load("in-page")).loadIntoPage(module, frame, signal);
  const open = onceLoaded(async () => {
    if (isBuiltIn(name)) return (await parts.load("game")).programs[name];
    const { loadFile, pagePlatform } = await parts.load("programs");
    return loadFile(name, pagePlatform(parts, signal, frame.host.isolate ? undefined : loadHere));
  });
  if (isDue && name) open().catch(() => {});
  const program = afterLoading(name, open);
  return /\.m?js(?:[?#]|$)/.test(name) ? namingMissingModule(program, name, parts) : program;
}

function namingMissingModule(program: Program, name: string, parts: Parts): Program {
  return async (io) => {
    try {
      return (await program(io)) ?? 0;
    } catch (error) {
      if (failureOf(error).kind !== "start") throw error;
      const missing = await parts
        .load("files")
        .then((part) => part.missingModule(name))
        .catch(() => undefined);
      throw missing ? new RunError("start", `${name}: ${missing}`) : error;
    }
  };
}

/** Shows the editor at once, and gives the program that it holds. */
export function editedProgram(frame: Frame, parts: Parts, signal: AbortSignal): Program {
  const open = onceLoaded(async () => {
    const { edit } = await parts.load("edit");
    signal.throwIfAborted();
    return edit(frame, parts, signal);
  });
  // If it does not load, a run tries again and says why.
  open().catch(() => {});
  return afterLoading(frame.host.program, open);
}

/** Tells the run when the wait is over, so that a silent program is not taken for a download. */
function afterLoading(name: string, open: () => Promise<Program>): Program {
  return onFirstRun(name, async () => {
    const program = await open();
    return async (io) => {
      io.tell({ loading: undefined });
      return (await program(io)) ?? 0;
    };
  });
}
