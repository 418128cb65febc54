// What `serve` sends to its page, whole, each time that any of it changes.

/** The stream of server-sent events, from the server's root. */
export const EVENTS_PATH = "sample-run-events";

export interface Preview {
  /** Why the course file cannot be read, or the one program not be built. */
  readonly error: string;
  /** A save is being built. With `serve --program`, the event then tells nothing else. */
  readonly isBuilding?: boolean;
  /** With `serve --program`: its URL, which changes with every save. */
  readonly program?: string | undefined;
  readonly assignments: readonly PreviewAssignment[];
}

export interface PreviewAssignment {
  readonly name: string;
  readonly title: string;
  /** What is being done, or else how its samples fared. */
  readonly status: string;
  /** What students get, where the preview runs more than that. */
  readonly students: string;
  /** Whether `program` is that of the last save. Recorded answers come some seconds later. */
  readonly isCurrent: boolean;
  readonly hasSelfCheck: boolean;
  /** Why it cannot be built. The program is then the last that could. */
  readonly error: string;
  readonly warnings: readonly string[];
  /** A URL that changes whenever the program does. */
  readonly program?: string | undefined;
  readonly samples: readonly PreviewSample[];
}

export interface PreviewSample {
  /** Its file and line. */
  readonly place: string;
  /** A <sample-run> without a program. */
  readonly html: string;
  /** How the program differs from it, if it does. */
  readonly report: string;
}
