import { LineError, messageOf } from "../text/errors.js";
import { argvOf } from "./argv.js";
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
  /** Says what of the file is missing from the transcript. */
  readonly notice?: string | undefined;
}

/** Tells the format from the content. Throws an error that names the line and the cause. */
export function parseRecording(text: string): Recording {
  const cast = isCast(text) ? parseCast(text) : undefined;
  const recording: Recording = cast
    ? { cast, ...transcriptOfCast(cast) }
    : { transcript: parseText(text) };
  try {
    argvOf(recording.transcript.argv);
  } catch (error) {
    throw new LineError(
      text.slice(0, Math.max(0, text.search(/\[\[:argv/))).split("\n").length,
      messageOf(error),
    );
  }
  return recording;
}

/** Reads a transcript or an asciicast. Throws an error that names the line and the cause. */
export function parseTranscript(text: string): Transcript {
  return parseRecording(text).transcript;
}

/** The cast, if another tool wrote it. Only such a cast is tied to its size and its events. */
export function foreignCast({ cast }: Recording): Cast | undefined {
  return cast?.header.sample_run ? undefined : cast;
}
