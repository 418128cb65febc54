// Why a native command's run may differ for a reason that is not in its text, and what to do.

import type { Stale } from "../../judge/result.js";
import { changedSince } from "../../node/native/changes.js";
import type { TargetOptions } from "./targets/table.js";

const FILES = "with --files DIR, each run starts in a fresh copy of that folder";

/** What a command that ran in the user's own folder has changed there, as a sentence. */
export function changedFiles({ files }: TargetOptions, since: number): string | undefined {
  const changed = files === undefined && changedSince(since);
  return changed
    ? `${changed} changed while the program ran, so another run may start differently; ${FILES}`
    : undefined;
}

/** A traceback shows the prompt too, but in quotes. */
function isAskedIn(line: string, prompt: string): boolean {
  return line.includes(prompt) && !line.includes(`"${prompt}`) && !line.includes(`'${prompt}`);
}

/** For the first failure of a check. `passesAlone` runs it again, if others ran beside it. */
export async function hintsFor(
  { sample: { transcript: expected }, outcome }: Stale,
  options: TargetOptions,
  started: number,
  passesAlone?: () => Promise<boolean>,
): Promise<string[]> {
  const prompts = expected.turns.map(({ output }) =>
    output.slice(output.lastIndexOf("\n") + 1).trim(),
  );
  const isOnStderr = prompts.some(
    (prompt) => prompt && outcome.stderr?.some((line) => isAskedIn(line, prompt)),
  );
  if (!options.tty && (isOnStderr || expected.turns.some(({ hidden }) => hidden))) {
    return [
      `${isOnStderr ? "the prompts go to stderr" : "the run reads a password"}, which needs a terminal: add --tty`,
    ];
  }
  const changed = changedFiles(options, started);
  if (changed) return [changed + (passesAlone ? ", and --jobs 1 runs one sample at a time" : "")];
  if (!(await passesAlone?.())) return [];
  return [`it passes when run alone. If samples disturb each other, use --jobs 1; ${FILES}`];
}
