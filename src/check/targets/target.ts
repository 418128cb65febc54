import type { Sample, SamplePlace } from "../../judge/sample.js";
import type { Recorder, Target } from "../../judge/target.js";

export interface TargetOptions {
  /** A built-in program's name, or a program file. */
  readonly program?: string | undefined;
  /** A native command and its arguments. No shell is involved. */
  readonly command?: readonly string[] | undefined;
  /** @internal The folder that the command is meant in, if not this one. */
  readonly cwd?: string | undefined;
  /** A page to open in a browser. */
  readonly url?: string | undefined;
  /** A file of saved output. */
  readonly output?: string | undefined;
  /** The folder that each run starts in a fresh copy of. */
  readonly files?: string | undefined;
  /** Runs the command on a terminal, not on pipes. */
  readonly tty?: boolean | undefined;
  /** How many samples run at once. */
  readonly jobs?: number | undefined;
  /** In seconds; 10 by default. */
  readonly timeout?: number | undefined;
}

export type Settled = TargetOptions & { readonly timeout: number };

/** @internal */
export interface CheckTarget extends Target {
  /** Only a native command has this. */
  readonly command?: CommandFacts;
  /** The recorder for a sample that has another program or other files, as in a hidden group. */
  of?(sample: SamplePlace): Promise<CheckRecorder> | undefined;
  /** The program of this sample under its real tools, where it is source and they are installed. */
  real?(sample: Sample): Promise<Recorder | undefined>;
}

/** @internal */
export interface CheckRecorder extends Recorder, Pick<CheckTarget, "command" | "real" | "of"> {}

/** What is known of a command's runs so far. It may explain why two of them differ. */
export interface CommandFacts {
  readonly tty: boolean;
  /** Whether two runs have gone on at the same time. */
  hasOverlapped(): boolean;
  /** A sentence on a file of the user's that has changed since the first run began, if one has. */
  changedFiles(): string | undefined;
}
