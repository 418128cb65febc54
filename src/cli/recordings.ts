import { readText } from "../node/files.js";
import { parseRecording, type Recording } from "../transcript/recording.js";
import { warn } from "./warn.js";

/** Reads a transcript or a cast, and says so if part of it was lost. */
export function readRecording(path: string): Recording {
  const recording = readText(path, parseRecording);
  if (recording.cast?.notice) warn(`${path}: ${recording.cast.notice}`);
  return recording;
}
