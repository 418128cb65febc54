import type { Recording } from "../core/transcript/recording.js";
import type { Transcript } from "../core/transcript/transcript.js";

/** Where a sample is kept. */
export interface SamplePlace {
  readonly file: string;
  /** What a report calls it: the file, or the page and the element's line. */
  readonly name: string;
  /** The file's line for a line of the transcript, if they are not the same. */
  readonly lineOf?: (line: number) => number;
}

/** A run that a program is expected to repeat. */
export interface Sample extends SamplePlace, Recording {
  /** The element that shows it, if it comes from a page. */
  readonly page?: {
    readonly file: string;
    readonly line: number;
    readonly program?: string | undefined;
  };
  /** The path or name of the program that its page gives it, or why that cannot be found. */
  readonly program?: string | Error | undefined;
  /** For one that is only a part of its file: its offsets in that text, and what to put there for another run. */
  readonly part?: {
    readonly source: string;
    readonly range: [number, number];
    spell(transcript: Transcript): string;
  };
}

/** A sample that cannot be read. */
export interface Unreadable extends SamplePlace {
  readonly error: string;
}
