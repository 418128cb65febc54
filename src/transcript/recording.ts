import { type Cast, isCast, parseCast } from "./cast.js";
import { transcriptOfCast } from "./from-cast.js";
import { parseText } from "./text.js";
import type { Transcript } from "./transcript.js";

/** What a file holds: always a transcript, and the asciicast that it came from, if any. */
export interface Recording {
  readonly transcript: Transcript;
  readonly cast?: Cast;
  /** For each turn, the index of the cast's event that starts its typing. */
  readonly answers?: readonly number[];
}

/** Tells the format from the content. Throws an error that names the line and the cause. */
export function parseRecording(text: string): Recording {
  if (!isCast(text)) return { transcript: parseText(text) };
  const cast = parseCast(text);
  return { cast, ...transcriptOfCast(cast) };
}

/** Reads a transcript or an asciicast. Throws an error that names the line and the cause. */
export function parseTranscript(text: string): Transcript {
  return parseRecording(text).transcript;
}

/** The cast, if another tool wrote it. Only such a cast is tied to its size and its events. */
export function foreignCast({ cast }: Recording): Cast | undefined {
  return cast?.header.sample_run ? undefined : cast;
}
