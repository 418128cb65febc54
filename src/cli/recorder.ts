// Makes a transcript fit to keep, for `record` and `check --update`.

import { existsSync } from "node:fs";
import { sentenceOf } from "../compare/report.js";
import { readText, writeAtomically } from "../node/files.js";
import type { Run, Runnable } from "../run/run.js";
import type { Input } from "../stdio/stdio.js";
import { FORMATS } from "../transcript/formats.js";
import { parseTranscript } from "../transcript/recording.js";
import type { Transcript } from "../transcript/transcript.js";
import { interactiveProgram } from "./interactive.js";
import { loadProgram } from "./load-program.js";
import { commandTarget, runWithInputs, type TargetOptions } from "./target.js";
import { warn } from "./warn.js";

const STDERR = "stderr is no part of the transcript; to take it in, use -- sh -c 'COMMAND 2>&1'";
const BUFFERED =
  "nothing was printed before the last input. If the program has prompts, it holds them in " +
  "a buffer when it writes to a pipe: call fflush(stdout) after each, or setvbuf() at the start";

export async function programToRecord(options: TargetOptions): Promise<Runnable> {
  const { program = "", command, timeout } = options;
  return command ? interactiveProgram(command, timeout) : loadProgram(program);
}

export async function runToRecord(
  inputs: readonly Input[],
  seed: number | undefined,
  options: TargetOptions,
): Promise<Run> {
  // An executable times each of its turns itself.
  const seconds = options.command ? undefined : options.timeout;
  return runWithInputs(await programToRecord(options), inputs, seed, seconds);
}

/** Writes the run to the file, or throws an error that says why the file is left as it was. */
export async function save(
  file: string,
  { transcript, error }: Run,
  format: "transcript" | "cast" | "cast3",
  { command, timeout }: TargetOptions,
): Promise<void> {
  const refuse = (cause: string): never => {
    throw new Error(`${file} was not written: ${cause}`);
  };
  if (error !== undefined) refuse(error);
  const { ending, turns, output } = transcript;
  const oldEnding = endingOf(file) ?? ending;
  // An uncaught Python exception, for one, is nothing but an exit code.
  if (ending !== 0 && ending !== "wait" && ending !== oldEnding) {
    refuse(`the program ended with exit code ${ending}; if that is right, delete the file first`);
  }
  if (command) {
    const { passed, problem, mistakes, stderr } = await commandTarget(command, timeout).check(
      transcript,
      {},
    );
    const difference = problem ?? (mistakes[0] && sentenceOf(mistakes[0]));
    if (!passed) {
      refuse(
        `a second, piped run differs (${difference}); does the program use chance or a clock?`,
      );
    }
    if (stderr) warn(`${file}: ${STDERR}`);
    if (output && turns.length > 0 && turns.every((turn) => !turn.output))
      warn(`${file}: ${BUFFERED}`);
  }
  writeAtomically(file, FORMATS[format]({ transcript }));
}

function endingOf(file: string): Transcript["ending"] | undefined {
  try {
    return existsSync(file) && !file.startsWith("/dev/")
      ? readText(file, parseTranscript).ending
      : undefined;
  } catch {
    // A file with a typo in it is still worth more than a crash.
    return 0;
  }
}
