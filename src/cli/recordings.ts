import { readText } from "../node/files.js";
import { inert } from "../text/controls.js";
import { parseRecording, type Recording } from "../transcript/recording.js";

/** Reads a transcript or a cast, and says so if part of it was lost. */
export function readRecording(path: string): Recording {
  const recording = readText(path, parseRecording);
  if (recording.cast?.notice) warn(`${path}: ${recording.cast.notice}`);
  return recording;
}

export function warn(message: string): void {
  console.error(`sample-run: ${inert(message)}`);
}
