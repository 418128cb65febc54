import type { CheckOptions } from "./check/check.js";
import type { Program as AnyProgram, Stdio } from "./core/stdio/stdio.js";
import { programs } from "./game/programs.js";
import type { Result } from "./judge/result.js";

export { record } from "./core/run/record.js";
export type { FullStdio, Stdio } from "./core/stdio/stdio.js";
export { parseTranscript } from "./core/transcript/recording.js";
export { formatTranscript } from "./core/transcript/text.js";
export type { Transcript, Turn } from "./core/transcript/transcript.js";

/** A console program. It gives its exit code; nothing means 0. */
export type Program<Io = Stdio> = AnyProgram<Io>;

export const rps: Program = programs.rps;
export const rpsSmore: Program = programs["rps-smore"];
export const launcher: Program = programs.launcher;

export type { CheckOptions, Result };

/** In Node only: checks transcripts, and the samples in pages, as `sample-run check` does. */
export async function check(
  files: readonly string[],
  options: CheckOptions = {},
): Promise<Result[]> {
  // A bundler must not follow this, into Node's modules and the optional packages.
  const { href } = new URL("check.js", `${import.meta.url}`);
  return (await import(/* webpackIgnore: true */ /* @vite-ignore */ href)).check(files, options);
}
