import type { Recording } from "../core/transcript/recording.js";

/** A sample without a seed still gets the same clock and numbers each time. */
export const USUAL_SEED = 1;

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
  /** What the course's starter code prints before the run. It may stand in a paste. */
  readonly preamble?: {
    /** A regular expression, in which ^ is the start of any line. */
    readonly pattern: string;
    /** How a student gets past it, to the run. */
    readonly advice: string;
  };
  /** For an optional part of an assignment, which a program may leave out. */
  readonly optional?: {
    /** What such a program prints in its place, in any letter case. */
    readonly sign: string;
    readonly message: string;
  };
}

/** A sample that cannot be read. */
export interface Unreadable extends SamplePlace {
  readonly error: string;
}

export const isReadable = <Readable extends Sample>(
  sample: Readable | Unreadable,
): sample is Readable => !("error" in sample);
