import { programs } from "./run/programs.js";
import type { Program } from "./stdio/stdio.js";

export { record } from "./run/record.js";
export type { Program, Stdio } from "./stdio/stdio.js";
export { parseTranscript } from "./transcript/recording.js";
export { formatTranscript } from "./transcript/text.js";
export type { Transcript, Turn } from "./transcript/transcript.js";

export const rps: Program = programs.rps;
export const rpsSmore: Program = programs["rps-smore"];
export const launcher: Program = programs.launcher;
