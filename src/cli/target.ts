// What a transcript is checked against or recorded from.

import { type Comparison, compare, compareRun } from "../compare/compare.js";
import type { Flags } from "../compare/flags.js";
import { readText } from "../node/files.js";
import { Run, type Runnable } from "../run/run.js";
import type { Input } from "../stdio/stdio.js";
import { visible } from "../text/visible.js";
import { inputsOf, stdinOf, stdoutOf, type Transcript } from "../transcript/transcript.js";
import { CannotStart, timedOut } from "./child.js";
import { loadProgram } from "./load-program.js";
import { runPiped } from "./piped.js";

export interface TargetOptions {
  readonly program?: string;
  readonly command?: string[];
  readonly url?: string;
  readonly output?: string;
  readonly timeout: number;
}

export interface Target {
  /** How many transcripts it can take at once, if not one for each processor. */
  readonly lanes?: number;
  check(transcript: Transcript, flags: Flags): Promise<Comparison & { stderr?: string }>;
  close?(): Promise<void>;
}

/** Throws unless the options name exactly one target. `usage` lists those that would do. */
export function requireOneTarget(options: TargetOptions, usage: string): void {
  const { program, command, url, output } = options;
  const given = [program, command, url, output].filter((value) => value !== undefined);
  if (given.length !== 1 || command?.length === 0) throw new Error(`give one of ${usage}`);
}

export async function openTarget(options: TargetOptions): Promise<Target> {
  const { program, command, url, output = "", timeout } = options;
  if (program !== undefined) return programTarget(await loadProgram(program), timeout);
  if (command) return commandTarget(command, timeout);
  if (url !== undefined) return (await import("./page-target.js")).pageTarget(url, timeout);
  const { comparePasted } = await import("../compare/pasted.js");
  const pasted = readText(output, (text) => text);
  return { check: async (transcript, flags) => comparePasted(transcript, pasted, flags) };
}

/** The failures that are no fault of one run, from a worker or a child process. */
const CANNOT_RUN = /^cannot (?:load the program|start )/;

/** Runs a program until it has used up the inputs, ends, fails or takes too long. */
export async function runWithInputs(
  program: Runnable,
  inputs: readonly Input[],
  seed: number | undefined,
  seconds: number | undefined,
): Promise<Run> {
  const run = new Run(program, { inputs, seed });
  const timer = seconds && setTimeout(() => run.stop(timedOut(seconds)), seconds * 1000);
  await run.settled();
  clearTimeout(timer);
  run.stop();
  if (run.error?.match(CANNOT_RUN)) throw new CannotStart(run.error);
  return run;
}

function programTarget(program: Runnable, seconds: number): Target {
  return {
    async check(transcript, flags) {
      const run = await runWithInputs(program, inputsOf(transcript), transcript.seed, seconds);
      return compareRun(transcript, run.transcript, run.error, flags);
    },
  };
}

const STDERR_LINES = 5;

export function commandTarget(command: readonly string[], seconds: number): Target {
  return {
    async check(transcript, flags) {
      if (transcript.ending === "wait") return checkWaiting(command, transcript, flags, seconds);
      const run = await runPiped(command, stdinOf(transcript), seconds);
      const { stdout: text, failure, code: ending } = run;
      const comparison = compare(transcript, { text, view: "stdout", failure, ending }, flags);
      if (comparison.passed) return { ...comparison, stderr: run.stderr };
      const errors = run.stderr.split("\n").filter(Boolean).slice(-STDERR_LINES);
      const notes = errors.map((line) => `stderr: ${visible(line)}`);
      return { ...comparison, notes: [...notes, ...comparison.notes] };
    },
  };
}

/** A pipe would end the input where the transcript waits, so the input is kept open. */
async function checkWaiting(
  command: readonly string[],
  transcript: Transcript,
  flags: Flags,
  seconds: number,
): Promise<Comparison> {
  const program = (await import("./interactive.js")).interactiveProgram(command, seconds);
  const { transcript: run, error } = await runWithInputs(
    program,
    inputsOf(transcript),
    0,
    undefined,
  );
  return compare(
    transcript,
    { text: stdoutOf(run), view: "stdout", ending: run.ending, failure: error },
    flags,
  );
}
