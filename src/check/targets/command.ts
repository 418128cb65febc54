// A native command as a Target. It runs in the user's folder and with the real clock, so one run can
// differ from the next. All that follows from that is here.

import { setTimeout as sleep } from "node:timers/promises";
import { once } from "../../core/once.js";
import type { TouchedFile } from "../../core/stdio/stdio.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import { type Outcome, outcomeOf, stderrOf, withMoreStderr } from "../../judge/outcome.js";
import { type Recorder, repeating, withUntouched } from "../../judge/target.js";
import { readData } from "../../node/folder.js";
import { turnTaker } from "../../node/jobs.js";
import { USE_FILES } from "../../node/native/advice.js";
import { CLOCK_LAG_MS, changedSince } from "../../node/native/changes.js";
import {
  environment,
  type NativeCommand,
  pipedProgram,
  typedProgram,
  unbuffered,
} from "../../node/native/command.js";
import { placer } from "../../node/native/place.js";
import { watchFresh, watchNamed } from "../../node/native/written.js";
import type { CheckRecorder, Settled } from "./target.js";

/** Characters of stderr that `record` passes on: many screens, but no flood. */
const STDERR_SHOWN = 65_536;

export function commandTarget(options: Settled): CheckRecorder {
  const { command = [], cwd = process.cwd(), files, tty, timeout } = options;
  const place = placer(command, cwd, files);
  const native = { tty, env: environment() };
  const data = once(() => readData(files));
  const inTurn = turnTaker();
  let typedEnv = tty ? native.env : undefined;
  /** When each transcript was last run or made. */
  const ranAt = new WeakMap<Transcript, number>();
  let firstStart: number | undefined;
  let running = 0;
  let hasOverlapped = false;

  type Start = (hooks: Pick<NativeCommand, "place" | "onStderr">) => Promise<Outcome>;

  /** In the user's own folder, a run whose files count must be the only one. */
  function runOnce(
    expected: Transcript | undefined,
    isWatched: boolean,
    start: Start,
  ): Promise<Outcome> {
    const needsFolder = files === undefined && !!expected?.files;
    return inTurn(needsFolder, () => runNow(expected, isWatched, start));
  }

  async function runNow(
    expected: Transcript | undefined,
    isWatched: boolean,
    start: Start,
  ): Promise<Outcome> {
    // Two runs within one second would get the same numbers from `srand(time(0))`.
    const last = expected && ranAt.get(expected);
    if (last) await sleep(Math.max(0, last - (last % 1000) + 1000 + CLOCK_LAG_MS - Date.now()));
    firstStart ??= Date.now();
    if (++running > 1) hasOverlapped = true;
    let end = "";
    let room = isWatched ? STDERR_SHOWN : -1;
    const onStderr = (text: string): void => {
      end = withMoreStderr(end, text);
      if (room >= 0)
        process.stderr.write(
          text.length > room ? `${text.slice(0, room)}\n(the rest of stderr is left out)\n` : text,
        );
      room -= text.length;
    };
    let written: TouchedFile[] = [];
    const watchedPlace: NativeCommand["place"] = (io) => {
      const placed = place(io);
      const shown = expected?.files?.map(({ name }) => name) ?? [];
      const look = files === undefined ? watchNamed(cwd, shown) : watchFresh(placed.cwd);
      io.signal.addEventListener("abort", () => {
        written = look();
      });
      return placed;
    };
    const run = await start({ onStderr, place: watchedPlace }).finally(() => running--);
    for (const each of [expected, run.transcript]) if (each) ranAt.set(each, Date.now());
    const outcome = { ...run, files: written, stderr: stderrOf(end.replaceAll("\t", "  ")) };
    return expected?.files ? withUntouched(outcome, expected, data()) : outcome;
  }

  const record: Recorder["record"] = (drive, { expected, isWatched = false, withStderr } = {}) =>
    runOnce(expected, isWatched, async (hooks) => {
      const guesses: number[] = [];
      const prompts = expected?.turns.map(({ output }) => output) ?? [];
      typedEnv ??= unbuffered(native.env);
      const program = typedProgram(
        { ...native, ...hooks, env: typedEnv, mergesStderr: withStderr },
        prompts,
        guesses,
      );
      return { ...outcomeOf(await drive(program, { timeout })), guesses };
    });

  async function run(transcript: Transcript): Promise<Outcome> {
    const drive = repeating(transcript);
    // A pipe would end the input where the transcript waits, so there the input is kept open.
    const outcome = await (tty || transcript.ending === "wait"
      ? record(drive, { expected: transcript })
      : runOnce(transcript, false, (hooks) =>
          drive(pipedProgram({ ...native, ...hooks }), { timeout }).then(outcomeOf),
        ));
    return tty ? outcome : { ...outcome, seen: "stdout" };
  }

  function changedFiles(): string | undefined {
    const changed = files === undefined && firstStart && changedSince(cwd, firstStart);
    return changed
      ? `${changed} changed while the program ran, so another run may start differently; ${USE_FILES}`
      : undefined;
  }

  return {
    run: ({ transcript }) => run(transcript),
    record,
    command: { tty: !!tty, changedFiles, hasOverlapped: () => hasOverlapped },
  };
}
