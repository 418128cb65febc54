import { runThrough } from "../core/run/run.js";
import type { Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";
import { argvOf } from "../core/transcript/argv.js";
import type { Recording } from "../core/transcript/recording.js";
import { asRecorded, prefixOf, screenOf, type Transcript } from "../core/transcript/transcript.js";
import { Live, type Seen } from "./live.js";
import { Replay } from "./replay.js";
import type { Command, Message, PlayerState, Press, Start, Status } from "./state.js";
import { countUpTo } from "./tty/sorted.js";

export interface PlayerOptions {
  /** How things stand at first. Its recording, if it has one, is the sample. */
  readonly status: Status;
  readonly program: Program | undefined;
  /** Whether a replay types key by key. */
  showsTyping(): boolean;
  /** Gives divergence.ts, which is large and seldom needed. */
  loadDivergence(): Promise<typeof import("./divergence.js")>;
  /** The state has changed. With `mayWait`, more may follow at once, as in a flood of output. */
  onChange(mayWait?: boolean): void;
}

const NO_PROGRAM = "this recording has no program to run; set the program attribute";
const MOVES: readonly Command["type"][] = ["seek", "setTime", "previous", "next"];
const AWAIT_RUN: readonly Command["type"][] = ["start", "takeOver", "reset"];
/** Seconds for a turn of a run that nobody watches. */
const TIMEOUT = 10;

/** All that a visitor or a script can do with a sample and its program. It knows no DOM. */
export class Player {
  /** Without one, the static text shows. */
  #mode: Live | Replay | undefined;
  /** Whether the run on screen is the visitor's own, live or replayed. */
  #isOwn = false;
  /** A live run that the visitor left, perhaps by a slip of the hand. */
  #left: Transcript | undefined;
  #notice: Message | undefined;
  #serial = 0;

  constructor(private readonly options: PlayerOptions) {}

  get state(): PlayerState {
    const state = this.#mode?.state ?? this.options.status;
    const isAway = !!this.#sample && state.recording !== this.#sample;
    return {
      ...state,
      serial: this.#serial,
      notice: this.#notice,
      isAway,
      canResume: !!this.#left,
    };
  }

  /** Resolves once the command has had its effect: for a run, once that waits or is over. */
  async dispatch(command: Command): Promise<void> {
    const before = this.#mode;
    // A run that was just taken over has no stops to move among until it has caught up.
    if (MOVES.includes(command.type) && before instanceof Live && before.isCatchingUp) {
      await before.run.settled();
      if (this.#mode !== before && !(this.#mode instanceof Replay)) return;
    }
    this.#perform(command);
    this.options.onChange();
    const after = this.#mode;
    if (AWAIT_RUN.includes(command.type) && after instanceof Live) await after.run.settled();
  }

  /** What starts a run that reaches the point on screen. Rejects if the program does otherwise. */
  async reproduce(): Promise<Start> {
    if (this.#mode instanceof Live && this.#mode.isCatchingUp) await this.#mode.run.settled();
    const shown = this.#shown();
    if (!shown || this.#isOwn) return startOf(shown);
    const run = await runThrough(this.#program, { ...startOf(shown), timeout: TIMEOUT });
    const problem = run.failure?.message ?? (await this.#divergence(shown, run.transcript));
    if (problem) throw new Error(`A link would not show this run. ${problem}`);
    return { ...startOf(shown), seed: run.transcript.seed };
  }

  dispose(): void {
    this.#enter(undefined, false);
  }

  get #sample(): Recording | undefined {
    return this.options.status.recording;
  }

  get #program(): Program {
    if (!this.options.program) throw new Error(NO_PROGRAM);
    return this.options.program;
  }

  #perform(command: Command): unknown {
    const { phase, recording, stops, time, failure } = this.state;
    const sample = this.#sample;
    const isPlaying = phase === "playing";
    const stop = countUpTo(stops, time) - 1;
    switch (command.type) {
      case "play":
        return this.#play();
      case "pause":
        return this.#pause();
      case "toggle":
        return isPlaying ? this.#pause() : this.#play();
      case "tick":
        return isPlaying && this.#setTime(time + command.seconds);
      case "setTime":
        return this.#setTime(command.time);
      case "seek":
        return this.#seek(Math.max(0, Math.floor(command.stop) || 0));
      case "previous":
        // While playing, the clock has always just left a prompt, which would be landed on again.
        return this.#seek(stops[stop] === time || isPlaying ? stop - 1 : stop);
      case "next":
        return this.#seek(stop + 1);
      case "restart":
        if (failure === "start") return this.#takeOver();
        if (recording && !this.#isOwn) return this.#setTime(0);
        return this.#startAnew({ inputs: [], argv: recording?.transcript.argv });
      case "reset":
        if (!sample) return this.#startAnew({ inputs: [] });
        return (recording === sample ? this.#replay() : this.#show(sample)).setTime(0);
      case "start":
        return this.#startAnew({ ...command, argv: command.argv ?? sample?.transcript.argv });
      case "takeOver":
        return this.#takeOver(command.stop);
      case "showText":
        return sample && this.#enter(undefined, false);
      case "resume":
        return this.#left && this.#runAs(this.#left);
      case "press":
        return this.#press(command.key);
      case "open":
        return this.#open(command.name, command.recording);
    }
  }

  #play(): void {
    const { recording, stops } = this.state;
    if (!recording) this.#startAnew({ inputs: [] });
    else if (this.#sample || stops.at(-1)) this.#replay().play();
  }

  #pause(): void {
    if (this.#mode instanceof Replay) this.#mode.isPlaying = false;
  }

  #seek(stop: number): void {
    this.#pause();
    this.#setTime(stop < 0 ? 0 : (this.state.stops[stop] ?? Infinity));
  }

  /** A live run stays live unless the time is in its past. */
  #setTime(time: number): void {
    if (!this.state.recording) this.#startAnew({ inputs: [] });
    if (!this.state.isLive || time < this.state.time) this.#replay().setTime(time);
  }

  /** Typing into a replay takes it over. */
  #press(key: Press): void {
    const isTyping = typeof key === "object" || key === "eof" || !this.state.recording;
    if (this.#mode instanceof Live) this.#mode.press(key);
    else if (this.options.program && isTyping) this.#takeOver().press(key);
  }

  #open(name: string, recording: Recording): void {
    this.#show(recording).setTime(Infinity);
    const notice = recording.notice;
    this.#notice = { text: notice ? `${name}: ${notice}` : `Opened ${name}.` };
  }

  /** The run up to a stop, by default the one on screen. */
  #shown(stop?: number): Transcript | undefined {
    const { recording, stops, time } = this.state;
    const count = stop ?? Math.max(0, countUpTo(stops, time) - 1);
    return recording && prefixOf(recording.transcript, count);
  }

  #takeOver(stop?: number): Live {
    const mode = this.#mode;
    if (!(mode instanceof Live) || stop !== undefined) return this.#runAs(this.#shown(stop));
    if (mode.run.failure?.kind !== "start") return mode;
    const retry = this.#start(mode.start, mode.seen);
    for (const key of mode.earlyKeys) retry.press(key);
    return retry;
  }

  /** Runs the program to the end of a transcript, and says so if it prints something else. */
  #runAs(shown: Transcript | undefined): Live {
    if (!shown) return this.#start({ inputs: [] });
    const { screen, stops, time } = this.state;
    const isAllSeen = shown.ending === "wait" || (time > 0 && time === stops.at(-1));
    const live = this.#start(startOf(shown), {
      screen,
      length: isAllSeen ? shown.output.length : 0,
    });
    if (this.#left && leadsUpTo(this.#left, shown)) this.#left = undefined;
    live.run.settled().then(async () => {
      if (live.run.state === "stopped") return;
      const text = await this.#divergence(shown, live.run.transcript).catch(messageOf);
      if (!text || this.#mode !== live) return;
      this.#notice = { text: `${text} This screen is the program's.`, isError: true };
      this.options.onChange();
    });
    return live;
  }

  async #divergence(recorded: Transcript, whole: Transcript): Promise<string | undefined> {
    const run = prefixOf(whole, recorded.turns.length);
    if (screenOf(run) === screenOf(recorded)) return undefined;
    return (await this.options.loadDivergence()).divergence(recorded, run);
  }

  #startAnew(start: Start): void {
    this.#start(start);
    this.#left = undefined;
  }

  #start(start: Start, seen?: Seen): Live {
    // A command line that cannot be read is refused before the run on screen is lost.
    argvOf(start.argv);
    return this.#enter(new Live(this.#program, start, seen, this.options.onChange), true);
  }

  /** The replay of whatever is on screen. */
  #replay(): Replay {
    if (this.#mode instanceof Replay) return this.#mode;
    const { recording, failure } = this.state;
    if (failure === "start" && this.#sample) return this.#show(this.#sample);
    if (!recording) throw new Error("there is nothing to replay yet");
    return this.#show(recording, this.#isOwn);
  }

  #show(recording: Recording, isOwn = false): Replay {
    return this.#enter(new Replay(recording, this.options.showsTyping), isOwn);
  }

  #enter<Mode extends Live | Replay | undefined>(mode: Mode, isOwn: boolean): Mode {
    const previous = this.#mode;
    this.#mode = mode;
    this.#isOwn = isOwn;
    this.#serial++;
    this.#notice = { text: this.state.recording?.notice ?? "" };
    if (!(previous instanceof Live)) return mode;
    const { transcript } = previous.run;
    const kept = [this.#left, this.#sample?.transcript];
    const isKept = kept.some((other) => other && leadsUpTo(transcript, other));
    if (transcript.turns.length > 0 && !isKept) this.#left = transcript;
    previous.run.stop();
    return mode;
  }
}

function startOf(transcript: Transcript | undefined): Start {
  return transcript ? asRecorded(transcript) : { inputs: [] };
}

/** Whether `longer` starts with all the inputs of `run`. */
function leadsUpTo(run: Transcript, longer: Transcript): boolean {
  return run.turns.every(({ input }, index) => input === longer.turns[index]?.input);
}
