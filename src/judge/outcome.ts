import type { Failure } from "../core/run/failure.js";
import type { Run } from "../core/run/run.js";
import type { SourceLine, TouchedFile } from "../core/stdio/stdio.js";
import { withStrayBytes } from "../core/text/output.js";
import { visible } from "../core/text/visible.js";
import { screenOf, stdoutOf, type Transcript } from "../core/transcript/transcript.js";
import type { Medium } from "./text/lines.js";

/** From offset `at` of stdout up to the next Origin, this line printed. Undefined if it is not known. */
export interface Origin {
  readonly at: number;
  readonly source: SourceLine | undefined;
}

/** Output that was redirected to a file or copied from a screen, with all that stands around the run. */
export interface SavedOutput {
  readonly text: string;
  /** It came as a file, and not through the clipboard. */
  readonly isFile?: boolean | undefined;
  /** It is only the start of a file that is too large to read. */
  readonly isCut?: boolean | undefined;
  /** What the student says it is. */
  readonly medium?: "stdout" | "copy" | undefined;
}

/** What stood around the run in a SavedOutput. */
export interface PasteContext {
  /** Set if there is only the sample's preamble, and no run: what to do about that. */
  readonly notStarted?: string;
  /** Lines at the run's ends that may be the program's or the terminal's. They are not in the output. */
  readonly aside?: readonly string[];
  /** A line of the output that a terminal also prints for a crash. */
  readonly suspect?: string | undefined;
  /** No command stands above the copy, so its start may have scrolled away. */
  readonly isHeadless?: boolean;
  /** The line of the sample at which the copy starts, if that is not the first. */
  readonly startsAt?: number | undefined;
}

/** What a target did with a sample's inputs. It holds no judgement. */
export interface Outcome {
  /** Where no turns were seen, all the text is its last output. */
  readonly transcript: Transcript;
  /** How much of the run could be seen. "turns" is all: the output, and where it read each line. */
  readonly seen: "turns" | Medium;
  /** Set if only stdout counts, but its turns are known too. No hole then reaches across one. */
  readonly hasTurns?: boolean | undefined;
  readonly failure?: Failure | undefined;
  /** The first and last lines of stderr, where that is kept apart. They are shown only with a failure. */
  readonly stderr?: readonly string[];
  /** Of a run on pipes: the same program on a terminal, where stderr shows too. */
  readonly onTerminal?: Outcome;
  /** Which line printed what, in rising order. Offsets count in `stdoutOf(transcript)`. */
  readonly origins?: readonly Origin[] | undefined;
  /** The program's source files, by the names that its SourceLines use, so that a line can be shown. */
  readonly code?: ReadonlyMap<string, Uint8Array> | undefined;
  /** What the build or the run did that gcc, g++ or python3 on Linux would do otherwise. */
  readonly differences?: readonly string[] | undefined;
  /** An error that nothing caught, after which the program ended with an exit code. */
  readonly uncaught?:
    | { readonly message: string; readonly source?: SourceLine | undefined }
    | undefined;
  /** The files that the run read or wrote. Undefined if the target cannot see them. */
  readonly files?: readonly TouchedFile[] | undefined;
  /** The name of a source of random numbers that the run used, and that no seed can fix. */
  readonly unseeded?: string | undefined;
  /** The numbers of the inputs that were typed without knowing that the program waited. */
  readonly guesses?: readonly number[];
  /** Of a file that is no match as stdout: how it reads as a copy of a screen, which it may be. */
  readonly asScreen?: Outcome;
  /** What was seen around the run, if a student brought its output. */
  readonly paste?: PasteContext;
}

/** Lines of stderr that are shown. Java names its exception first, and Python last. */
const [STDERR_FIRST, STDERR_LAST] = [3, 8];
/** Characters that are kept of each end of stderr: room for those lines. */
const STDERR_KEPT = 3000;

/** Adds to what has been kept of stderr. Only its two ends stay. */
export function withMoreStderr(kept: string, more: string): string {
  const all = kept + more;
  if (all.length <= 2 * STDERR_KEPT) return all;
  return `${all.slice(0, STDERR_KEPT)}\n${all.slice(1 - STDERR_KEPT)}`;
}

/** An Outcome's `stderr`, from what was kept of it. */
export function stderrOf(text: string): string[] {
  const lines = text.split("\n").filter(Boolean);
  const middle = lines.length - STDERR_FIRST - STDERR_LAST;
  if (middle > 0) lines.splice(STDERR_FIRST, middle, "…");
  return lines.map((line) => visible(line));
}

export function outcomeOf({ transcript, failure }: Run): Outcome {
  return { transcript, seen: "turns", failure };
}

/** The Outcome of which only a text is known. */
export function textOutcome(output: string, seen: Medium, ending: Transcript["ending"]): Outcome {
  return { transcript: { turns: [], output, ending }, seen };
}

export function mediumOf({ seen }: Outcome): Medium {
  return seen === "turns" ? "stdout" : seen;
}

export function textOf(outcome: Outcome): string {
  return (mediumOf(outcome) === "stdout" ? stdoutOf : screenOf)(outcome.transcript);
}

/** The content that the run left under that name. */
export function contentLeft({ files }: Pick<Outcome, "files">, name: string): string | undefined {
  const file = files?.find(
    ({ path }) => path === name.replace(/^\.[\\/]/, "").replaceAll("\\", "/"),
  );
  return file && withStrayBytes(file.bytes);
}

export function writtenNames({ files = [] }: Pick<Outcome, "files">): string[] {
  return files.flatMap(({ path, isWritten }) => (isWritten ? path : [])).sort();
}
