import { programs } from "./game/programs.js";
import type { Program as AnyProgram, Stdio } from "./stdio/stdio.js";

export { record } from "./run/record.js";
export type { FullStdio, Stdio } from "./stdio/stdio.js";
export { parseTranscript } from "./transcript/recording.js";
export { formatTranscript } from "./transcript/text.js";
export type { Transcript, Turn } from "./transcript/transcript.js";

/** A console program. It gives its exit code; nothing means 0. */
export type Program<Io = Stdio> = AnyProgram<Io>;

export const rps: Program = programs.rps;
export const rpsSmore: Program = programs["rps-smore"];
export const launcher: Program = programs.launcher;
