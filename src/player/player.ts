import type { Input, Program } from "../stdio/stdio.js";
import type { Recording } from "../transcript/recording.js";
import { inputsOf, prefixOf, type Transcript } from "../transcript/transcript.js";
import { countUpTo } from "../tty/sorted.js";
import { divergence } from "./divergence.js";
import { Live } from "./live.js";
import { Replay } from "./replay.js";
import type { Command, Message, PlayerState, Press, Status } from "./state.js";

export interface PlayerOptions {
  /** How things stand at first. Its recording, if it has one, is the sample. */
  readonly status: Status;
  /** Why there is no sample, if there should be one. */
  readonly error?: unknown;
  readonly program: Program | undefined;
  /** Whether a replay types key by key. */
  showsTyping(): boolean;
  /** The state has changed. With `mayWait`, more may follow at once, as in a flood of output. */
  onChange(mayWait?: boolean): void;
}

const NO_PROGRAM = "this recording has no program to run; set the program attribute";
const MOVES: readonly Command["type"][] = ["seek", "setTime", "previous", "next"];

/** All that a visitor or a script can do with a sample and its program. It knows no DOM. */
export class Player {
  /** Until there is one, the static text shows. */
  #mode: Live | Replay | undefined;
  /** Whether the run on screen is the visitor's own, live or replayed. */
  #isOwn = false;
  #notice: Message | undefined;

  constructor(private readonly options: PlayerOptions) {}

  get state(): PlayerState {
    const sample = this.options.status.recording;
    const state = this.#mode?.state ?? this.options.status;
    return { ...state, notice: this.#notice, isAway: !!sample && state.recording !== sample };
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
    const awaitsRun = ["start", "takeOver", "reset"].includes(command.type);
    if (awaitsRun && this.#mode instanceof Live) await this.#mode.run.settled();
  }

  /** The run up to the point on screen, once it has got there. */
  async shown(): Promise<Transcript | undefined> {
    if (this.#mode instanceof Live && this.#mode.isCatchingUp) await this.#mode.run.settled();
    return this.#shown();
  }

  dispose(): void {
    this.#enter(undefined, false);
  }

  #perform(command: Command): unknown {
    const { phase, recording, stops, time } = this.state;
    const sample = this.options.status.recording;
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
        return this.#seek(command.stop);
      case "previous":
        // While playing, the clock has always just left a prompt, which would be landed on again.
        return this.#seek(stops[stop] === time || isPlaying ? stop - 1 : stop);
      case "next":
        return this.#seek(stop + 1);
      case "restart":
        return this.#isOwn || !recording ? this.#start([]) : this.#setTime(0);
      case "reset":
        if (!sample) return this.#start([]);
        return (recording === sample ? this.#replay() : this.#show(sample)).setTime(0);
      case "start":
        return this.#start(command.inputs, command.seed);
      case "takeOver":
        return this.#takeOver();
      case "press":
        return this.#press(command.key);
      case "open":
        return this.#open(command.name, command.recording);
    }
  }

  #play(): void {
    const { recording, stops } = this.state;
    if (!recording) this.#begin();
    else if (this.options.status.recording || stops.at(-1)) this.#replay().play();
  }

  #begin(): void {
    if (this.options.error) throw this.options.error;
    this.#start([]);
  }

  #pause(): void {
    if (this.#mode instanceof Replay) this.#mode.isPlaying = false;
  }

  #seek(stop: number): void {
    this.#pause();
    this.#setTime(this.state.stops[Math.max(0, Math.floor(stop) || 0)] ?? Infinity);
  }

  /** A live run stays live unless the time is in its past. */
  #setTime(time: number): void {
    if (!this.state.recording) this.#begin();
    if (!this.state.isLive || time < this.state.time) this.#replay().setTime(time);
  }

  /** Typing into a replay takes it over. */
  #press(key: Press): void {
    const { isLive, recording } = this.state;
    const isTyping = typeof key === "object" || key === "eof";
    if (this.options.program && (isLive || isTyping || !recording)) this.#takeOver().press(key);
  }

  #open(name: string, recording: Recording): void {
    this.#show(recording).setTime(Infinity);
    const notice = recording.cast?.notice;
    this.#notice = { text: notice ? `${name}: ${notice}` : `Opened ${name}.` };
  }

  #shown(): Transcript | undefined {
    const { recording, stops, time } = this.state;
    return recording && prefixOf(recording.transcript, Math.max(0, countUpTo(stops, time) - 1));
  }

  #takeOver(): Live {
    if (this.#mode instanceof Live) return this.#mode;
    const shown = this.#shown();
    const live = this.#start(shown ? inputsOf(shown) : [], shown?.seed);
    live.run.settled().then(() => {
      if (!shown || this.#mode !== live || live.run.failure) return;
      const text = divergence(shown, live.run.transcript);
      if (text) this.#notice = { text, isError: true };
      this.options.onChange();
    });
    return live;
  }

  #start(inputs: readonly Input[], seed?: number): Live {
    const { program, error, onChange } = this.options;
    if (!program) throw error ?? new Error(NO_PROGRAM);
    return this.#enter(new Live(program, { inputs, seed }, onChange), true);
  }

  /** The replay of whatever is on screen. */
  #replay(): Replay {
    if (this.#mode instanceof Replay) return this.#mode;
    const { recording } = this.state;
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
    this.#notice = { text: mode?.state.recording?.cast?.notice ?? "" };
    if (previous instanceof Live) previous.run.stop();
    return mode;
  }
}
