/** What a console program may do. Lines never hold their line ending. */
export interface Stdio {
  write(text: string): void;
  /** The next line, or null once input has ended. */
  readLine(): Promise<string | null>;
  /** One integer for a program that wants chance: fresh for a live run, the same on replay. */
  seed(): number;
}

/** A console program. It gives its exit code; nothing means 0. */
export type Program = (io: Stdio) => Promise<number | undefined> | Promise<void>;

/** A typed line, or null for the end of input. */
export type Input = string | null;
