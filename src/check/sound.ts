// Whether a run is fit to be saved. It serves `record` and `check --update`.

import { constants } from "node:os";
import { errorOf } from "../core/run/failure.js";
import { parseTranscript } from "../core/transcript/recording.js";
import type { Transcript } from "../core/transcript/transcript.js";
import type { Outcome } from "../judge/outcome.js";
import { readText } from "../node/files.js";
import { hasContent } from "../samples/replaceable.js";

/** A shell or a wrapper tells of its child's crash by 128 plus the signal's number. */
const CRASHES = ["SIGILL", "SIGTRAP", "SIGABRT", "SIGBUS", "SIGFPE", "SIGKILL", "SIGSEGV"] as const;

const DELETE_FIRST = "if that is right, delete the old sample first";

/** The crash that this exit code stands for, if any. */
export function signalIn(ending: Transcript["ending"]): string | undefined {
  return CRASHES.find((name) => 128 + constants.signals[name] === ending);
}

/** Throws unless the run is fit to be saved in place of `old`, where there is one. */
export function requireSound({ transcript, failure }: Outcome, old?: Old): void {
  if (failure) throw errorOf(failure);
  const { ending, turns } = transcript;
  const signal = signalIn(ending);
  if (signal)
    throw new Error(`the program crashed: exit code ${ending} is a shell's word for ${signal}`);
  if (!old) return;
  // An uncaught Python exception, for one, is nothing but an exit code.
  if (ending !== 0 && ending !== "wait" && ending !== old.ending)
    throw new Error(`the program ended with exit code ${ending}; ${DELETE_FIRST}`);
  const shown = old.turns.findIndex(
    ({ hidden, input }, index) => hidden && turns[index]?.input === input && !turns[index].hidden,
  );
  if (shown >= 0) {
    throw new Error(
      `input ${shown + 1} is a password, and would be shown. A command can hide it only with --tty; ${DELETE_FIRST}`,
    );
  }
}

type Old = Pick<Transcript, "ending" | "turns">;

/** The run in the file, if there is one. */
export function runIn(file: string): Old | undefined {
  try {
    return hasContent(file) ? readText(file, parseTranscript) : undefined;
  } catch {
    // A file with a typo in it is still worth more than a crash.
    return { ending: 0, turns: [] };
  }
}
