import { type Run, type RunOptions, runThrough } from "../core/run/run.js";
import type { Program } from "../core/stdio/stdio.js";
import { asRecorded, type Transcript } from "../core/transcript/transcript.js";
import type { Sample, Unreadable } from "./sample.js";
import type { Outcome } from "./verdict/outcome.js";

/** Starts a Run of the program, gives it its inputs, and resolves once it has stopped. */
export type Drive = (program: Program, options: RunOptions) => Promise<Run>;

/** Gives a program what this transcript's run was given. */
export function repeating(transcript: Transcript): Drive {
  return (program, options) => runThrough(program, { ...asRecorded(transcript), ...options });
}

/** What samples are checked against or recorded from. It runs, and never judges. */
export interface Target {
  /** Undefined if it has nothing to run this sample on. */
  run(sample: Sample): Promise<Outcome | undefined>;
  /** It runs in the user's folder, and with the real clock, so one run can differ from the next. */
  readonly isNative?: boolean;
  /** The samples that it shows itself. */
  readonly samples?: readonly (Sample | Unreadable)[];
  /** How many samples it can take at once, if there is a limit. */
  readonly jobs?: number;
  close?(): Promise<void>;
}

/** A target that can be typed into, turn by turn. */
export interface Recorder extends Target {
  /** With `isWatched`, the user sees its stderr. `expected` helps to tell when it waits. */
  record(drive: Drive, options?: { expected?: Transcript; isWatched?: boolean }): Promise<Outcome>;
}
