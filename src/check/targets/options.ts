import type { Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import type { Recorder, Target } from "../../judge/target.js";
import type { Flags } from "../../judge/text/flags.js";

export interface TargetOptions extends Flags {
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

/** A Target that knows of causes outside a sample's text has these too. Each gives a sentence. */
export interface CheckTarget extends Target {
  adviceOnFailure?(sample: Sample, outcome: Outcome): Promise<string | undefined>;
  /** Which of the user's files has changed since the first run began, if any has. */
  changedFiles?(): string | undefined;
}

export interface CheckRecorder extends CheckTarget, Recorder {
  adviceOnTyped?(outcome: Outcome): string[];
  /** Sets a run that was typed into beside the kind that `check` makes, or else beside a new one. */
  whyCheckFails?(typed: Transcript, checked?: Outcome): Promise<string | undefined>;
}
