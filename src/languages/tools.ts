// How a language is built and run with its own tools, such as gcc or python3. Only Node does this.
//
// A little code of ours runs inside the program. It hands over one line for each read, takes its clock
// and random numbers from the seed as a Machine does, and writes Reports among the output.
//
// It finds its settings in the environment: SAMPLE_RUN_SEED; SAMPLE_RUN_NAME, the program's name on
// its command line; SAMPLE_RUN_MERGED, if stderr goes where stdout does; and SAMPLE_RUN_TRACE, if it
// is to report the line of each write.

import type { SourceLine } from "../core/stdio/stdio.js";
import type { Project, Refused } from "./language.js";
import type { Files } from "./machine/folder.js";

/** On stdout, a Report is this, its kind, a space, its text and a zero byte. */
export const REPORT_START = "\0sample-run:";

/** A place is "file:line", or whatever `locate` takes. */
export type ReportKind =
  /** It is about to read a line. */
  | "read"
  /** It has used the seed. */
  | "seed"
  /** It has skipped a sleep of so many seconds. */
  | "sleep"
  /** The place that the next output comes from. */
  | "printing"
  /** The place that it is at, after it has computed for a while. */
  | "looping"
  /** It is about to end by an error: the place, a line break, and the error's words if it has any. */
  | "failed"
  /** It has used a source of random numbers that no seed can fix, which this names. */
  | "unseeded";

export interface RealTools {
  /** The commands that it needs for these sources. */
  commandsFor(sources: readonly string[]): readonly string[];
  /** How to get those commands, for the message that one is missing. */
  readonly howToInstall?: string;
  /** Makes what every build needs, and has it remembered. Rejects with a ToolError if the tools are unfit. */
  prepare?(host: ToolHost): Promise<unknown>;
  /** Rejects only for a fault that is not the sources'. */
  build(project: Project, host: ToolHost): Promise<RealBuild | Refused>;
}

export interface ToolHost {
  /** It holds the Project's files. Commands run in it, and a run may read it. */
  readonly folder: string;
  /** Rejects if the command cannot be started. */
  run(command: readonly string[]): Promise<{ messages: string } | Refused>;
  put(files: Files): void;
  read(name: string): Uint8Array;
  /** What `make` gives, or gave before with the same tools: in this process or, if it `isLasting`, ever. */
  remember<T>(job: string, make: () => Promise<T>, isLasting?: boolean): Promise<T>;
}

export interface RealBuild {
  /** A run's own arguments come after these words. */
  readonly command: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** What each run's folder starts with, beside the data. "built" is all that the build has left. */
  readonly files?: Files | "built";
  /** Set if nothing of ours runs inside it. Its input is then piped in, and no seed reaches it. */
  readonly isOpaque?: boolean;
  /** A right program passes with this environment too. `advice` is for one that does not. */
  readonly secondTry?: { readonly env: Readonly<Record<string, string>>; readonly advice: string };
  /** The sources that make the program. */
  readonly used: readonly string[];
  /** The compiler's warnings. */
  readonly advice: string;
  /** The line of each place, where that is not "file:line" already. */
  locate?(places: readonly string[]): Promise<(SourceLine | undefined)[]>;
}

/** A real tool is missing, or is too old. That is never the fault of the sources. */
export class ToolError extends Error {}
