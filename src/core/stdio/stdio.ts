/** What every console program may do. Lines never hold their line ending. */
export interface Stdio {
  write(text: string): void;
  /** The next line, or null once input has ended. */
  readLine(): Promise<string | null>;
  /** One integer to seed random numbers with: fresh for a live run, the same on replay. */
  seed(): number;
}

/** What a Run gives its program. One that stands for a thread or a process needs all of it. */
export interface FullStdio extends Stdio {
  /** The program's name, and then its arguments. */
  readonly argv: readonly string[];
  write(text: string, stream?: "stderr"): void;
  readLine(options?: ReadOptions): Promise<Input>;
  /** Takes real time only where someone is watching; a replay pauses there too. */
  sleep(seconds: number): Promise<void>;
  /** @internal */
  tell(news: News): void;
  /** @internal What `seed()` will give. Looking does not put it in the transcript. */
  readonly givenSeed: number;
  /** @internal Whether a program that asks for a terminal is told that it has none. */
  readonly isPiped: boolean;
  /** @internal The inputs that the next reads will give without waiting. */
  ahead(): Input[];
  /** Aborted once the run is over, however that comes about. */
  readonly signal: AbortSignal;
}

export interface ReadOptions {
  /** As for a password, neither the line nor its Enter is echoed. */
  hidden?: boolean;
  /** @internal The only inputs that this read takes. Any other is dropped, with those after it. */
  answers?: readonly Input[];
  /** @internal How many of the first `answers` get a button; by default all. */
  offered?: number | undefined;
}

/** What the runtime under a program has to report, beside the program's output. */
export type News =
  /** What must be loaded before the program starts, or "" if it has no name; then undefined. */
  | { loading: string | undefined }
  /** The files that the program has used so far. */
  | { files: readonly TouchedFile[] }
  /** Whether the last input turned out to be echoed, which only a terminal's output shows. */
  | { echoed: boolean }
  /** The line of source that the next writes come from; undefined if that is not known. */
  | { printing: SourceLine | undefined }
  /** The loop that has gone on for a while, if any. It is blamed for a time-out, until input is read. */
  | { looping: SourceLine | undefined }
  /** An error that nothing caught, in a language that then ends with an exit code of its own. */
  | { uncaught: { message: string; source?: SourceLine | undefined } }
  /** It has used a source of random numbers that no seed can fix, which this names. */
  | { unseeded: string }
  /** Something that has just happened, and that gcc, g++ or python3 on Linux would do otherwise. */
  | { difference: string };

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

export interface TouchedFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly isWritten: boolean;
}

/** A console program. It gives its exit code; nothing means 0. */
export type Program<Io = FullStdio> = (io: Io) => Promise<number | undefined> | Promise<void>;

/** A typed line, or null for the end of input. */
export type Input = string | null;

export const BUILT_IN_NAMES = ["rps", "rps-smore", "launcher"] as const;

export type BuiltIns = Readonly<Record<(typeof BUILT_IN_NAMES)[number], Program<Stdio>>>;
