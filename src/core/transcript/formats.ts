import { formatHtml, formatLine } from "./html.js";
import type { Recording } from "./recording.js";
import { formatTranscript } from "./text.js";
import { castOfTranscript, formatCast } from "./to-cast.js";
import { stdinOf, stdoutOf } from "./transcript.js";

type Writer = (recording: Recording, program?: string) => string;

/** Every format that a recording can be written in, by its name for `convert --to`. */
export const FORMATS = {
  transcript: ({ transcript }) => formatTranscript(transcript),
  cast: ({ transcript, cast }) => formatCast(cast ?? castOfTranscript(transcript), 2),
  cast3: ({ transcript, cast }) => formatCast(cast ?? castOfTranscript(transcript), 3),
  html: ({ transcript }, program) => formatHtml(transcript, program),
  markdown: ({ transcript }, program) => `${formatLine(transcript, program)}\n`,
  stdin: ({ transcript }) => stdinOf(transcript),
  stdout: ({ transcript }) => stdoutOf(transcript),
} satisfies Record<string, Writer>;

export type Format = keyof typeof FORMATS;
