import { type Run, type RunOptions, runThrough } from "../core/run/run.js";
import type { Program } from "../core/stdio/stdio.js";
import { asRecorded, inputsOf, type Transcript } from "../core/transcript/transcript.js";
import type { Files } from "../languages/machine/folder.js";
import {
  contentLeft,
  type Origin,
  type Outcome,
  type SavedOutput,
  stderrOf,
  withMoreStderr,
} from "./outcome.js";
import type { Sample, Unreadable } from "./sample.js";

/** The seconds that a program may go on without reading or ending. */
export const DEFAULT_TIMEOUT = 10;
/** More changes of line than any sample has. Only a flood gets there, and it must fit in memory. */
const MAX_ORIGINS = 100_000;

/** Starts a Run of the program, gives it its inputs, and resolves once it has stopped. */
export type Drive = (program: Program, options: RunOptions) => Promise<Run>;

/** Starts a program with this transcript's seed, arguments and inputs. */
export function repeating(transcript: Transcript): Drive {
  return (program, options) => runThrough(program, { ...asRecorded(transcript), ...options });
}

/** What samples are checked against or recorded from. It runs, and never judges. */
export interface Target {
  /** Undefined if it has nothing to run this sample on. */
  run(sample: Sample): Promise<Outcome | SavedOutput | undefined>;
  /** Of a target that runs on pipes: the same program on a terminal. */
  runOnTerminal?(sample: Sample): Promise<Outcome>;
  /** The samples that it shows itself. */
  readonly samples?: readonly (Sample | Unreadable)[];
  /** How many samples it can take at once, if there is a limit. */
  readonly jobs?: number;
  close?(): Promise<void>;
}

/** A target that can be typed into, turn by turn. */
export interface Recorder extends Target {
  run(sample: Sample): Promise<Outcome | undefined>;
  record(drive: Drive, options?: RecordOptions): Promise<Outcome>;
}

export interface RecordOptions {
  /** The run that it is likely to make, which helps to tell when a command waits. */
  readonly expected?: Transcript;
  /** The user sees a command's stderr. */
  readonly isWatched?: boolean;
  /** A command's stderr is a part of the transcript, as a terminal would show it. */
  readonly withStderr?: boolean;
}

export interface ProgramOptions extends Pick<Outcome, "code" | "differences"> {
  /**
   * As an autograder runs it: there is no terminal, the input ends after the sample's, and only
   * stdout and the exit code count. Otherwise it runs as a terminal shows it.
   */
  readonly piped?: boolean | undefined;
  /** With `piped`: stderr counts too, in its place among stdout. */
  readonly withStderr?: boolean | undefined;
  /** With `piped`: the program does not tell where it reads. */
  readonly isOpaque?: boolean | undefined;
  readonly timeout?: number | undefined;
  /** The folder that each run starts in. A file that a run does not touch is left as it is here. */
  readonly data?: Files | undefined;
  /** For a runtime that is slow to start: a second one would take longer than waiting for the first. */
  readonly oneAtATime?: boolean | undefined;
  /** What must be loaded before the program can start; undefined once it has been. */
  readonly onLoading?: ((text: string | undefined) => void) | undefined;
}

/** The Target of any Program, in a page or in Node. */
export function programTarget(program: Program, options: ProgramOptions = {}): Recorder {
  let last: Promise<unknown> = Promise.resolve();
  function record(drive: Drive, piped = false): Promise<Outcome> {
    const outcome = last.then(() => watch(program, drive, options, piped));
    if (options.oneAtATime) last = outcome.catch(() => {});
    return outcome;
  }
  const onTerminal = async ({ transcript }: Sample): Promise<Outcome> =>
    withUntouched(await record(repeating(transcript)), transcript, options.data);
  async function onPipes({ transcript }: Sample): Promise<Outcome> {
    const inputs = [...inputsOf(transcript), ...(transcript.ending === "wait" ? [] : [null])];
    const drive: Drive = (program, more) => repeating(transcript)(program, { ...more, inputs });
    const outcome = await record(drive, !options.withStderr);
    return {
      ...withUntouched(outcome, transcript, options.data),
      seen: "stdout",
      hasTurns: !options.isOpaque,
    };
  }
  return {
    record: (drive) => record(drive),
    ...(options.piped ? { run: onPipes, runOnTerminal: onTerminal } : { run: onTerminal }),
  };
}

/** Adds the files that the sample shows, and that the run found in its folder and left alone. */
export function withUntouched(outcome: Outcome, sample: Transcript, data?: Files): Outcome {
  const untouched = (sample.files ?? []).flatMap(({ name: path }) => {
    const bytes = contentLeft(outcome, path) === undefined && data?.get(path);
    return bytes ? { path, bytes, isWritten: false } : [];
  });
  return untouched[0] ? { ...outcome, files: [...(outcome.files ?? []), ...untouched] } : outcome;
}

/** One run, with all that its runtime reported. */
async function watch(
  program: Program,
  drive: Drive,
  { timeout = DEFAULT_TIMEOUT, code, differences: known, onLoading }: ProgramOptions,
  piped: boolean,
): Promise<Outcome> {
  const origins: Origin[] = [];
  const differences = new Set(known);
  let uncaught: Outcome["uncaught"];
  let unseeded: string | undefined;
  let files: Outcome["files"] = [];
  let printed = 0;
  let stderr = "";
  const { transcript, failure } = await drive(program, {
    timeout,
    piped,
    onOutput(text, stream) {
      if (piped && stream) stderr = withMoreStderr(stderr, text);
      else printed += text.length;
    },
    onNews(news) {
      if ("loading" in news) onLoading?.(news.loading);
      else if ("difference" in news) differences.add(news.difference);
      else if ("files" in news) ({ files } = news);
      else if ("unseeded" in news) unseeded = news.unseeded;
      else if ("uncaught" in news) uncaught = news.uncaught;
      else if ("printing" in news && origins.length <= MAX_ORIGINS) {
        const source = origins.length < MAX_ORIGINS ? news.printing : undefined;
        origins.push({ at: printed, source });
      }
    },
  });
  return {
    transcript,
    seen: "turns",
    failure,
    uncaught,
    files,
    unseeded,
    stderr: stderrOf(stderr),
    origins,
    code,
    differences: [...differences],
  };
}
