import type { Outcome } from "../compare/outcome.js";
import type { Program } from "../stdio/stdio.js";
import type { Sample } from "./sample.js";

/** What samples are checked against or recorded from. It runs, and never judges. */
export interface Target {
  run(sample: Sample): Promise<Outcome>;
  /** The same, to be typed into turn by turn. A target without it cannot be recorded. */
  readonly program?: Program;
  /** How many samples it can take at once, if there is a limit. */
  readonly jobs?: number;
  close?(): Promise<void>;
}
