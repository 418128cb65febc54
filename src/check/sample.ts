import { readText } from "../node/files.js";
import { parseRecording, type Recording } from "../transcript/recording.js";

/** A run that a program is expected to repeat, and where it is kept. */
export interface Sample extends Recording {
  readonly file: string;
}

/** Throws an error that names the file, the line and the cause. */
export function samplesIn(file: string): Sample[] {
  return [{ file, ...readText(file, parseRecording) }];
}
