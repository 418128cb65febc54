import { runThrough } from "../core/run/run.js";
import type { Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";
import { argvOf } from "../core/transcript/argv.js";
import type { Recording } from "../core/transcript/recording.js";
import { asRecorded, prefixOf, screenOf, type Transcript } from "../core/transcript/transcript.js";
import { Live } from "./live.js";
import { inputsAt, lightly, pointIn, worthKeeping } from "./points.js";
import { Replay } from "./replay.js";
import type {
  Command,
  Message,
  Place,
  PlayerState,
  Point,
  Press,
  Scene,
  Start,
  Status,
} from "./state.js";
import { countUpTo } from "./stops.js";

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
const AWAIT_RUN: readonly Command["type"][] = ["start", "takeOver", "reset", "rerun"];
/** Seconds for a turn of a run that nobody watches, as in a check. */
const TIMEOUT = 10;
const FRESH: Point = { inputs: [] };

/**
 * All that a visitor or a script can do with a sample and its program. It knows no DOM.
 *
 * Every run starts from a Point, and every run that is left becomes one. So a take-over, a retry,
 * the way back to a run, a link and a reload are one thing, and lose nothing that another keeps.
 */
export class Player {
  /** Without one, the static text shows. */
  #mode: Live | Replay | undefined;
  /** The visitor's own run, while it is on screen. Behind its replay, it rests. */
  #own: Live | undefined;
  #left: Point[] = [];
  /** How many of those the latest row of "resume" commands has yet to bring back. */
  #unvisited = 0;
  /** The file that the visitor opened last. */
  #file: Recording | undefined;
  #notice: Message | undefined;
  #serial = 0;

  constructor(private readonly options: PlayerOptions) {}

  get state(): PlayerState {
    const scene = this.#scene;
    const isInOwnPast = this.#isInOwnPast(scene);
    return {
      ...scene,
      serial: this.#serial,
      notice: this.#notice,
      isOwn: !!this.#own,
      isAway: !!this.#sample && scene.recording !== this.#sample,
      canResume: this.#left.length > 0 || isInOwnPast,
      hasResumedEveryRun: this.#unvisited < 1 && !isInOwnPast,
      showsOwnLine: this.#showsOwnLine(scene),
      canReopen: !!this.#file && scene.recording !== this.#file,
    };
  }

  get place(): Place {
    const scene = this.#scene;
    const left = this.#left.map(lightly);
    const point = this.#own?.point;
    if (point && !this.#isInOwnPast(scene)) return { left, run: lightly(point) };
    if (point) return { left, run: { ...lightly(point), seen: point.seen }, time: scene.time };
    const opened = scene.recording === this.#sample ? undefined : scene.recording;
    return { left, opened, time: this.#mode && scene.time };
  }

  /** Resolves once the command has had its effect: for a run, once that waits or is over. */
  async dispatch(command: Command): Promise<void> {
    const before = this.#mode;
    // A run from a link has no prompts to move among until it has caught up.
    const isBlank = before instanceof Live && before.isBehind && !before.point.seen;
    if (isBlank && MOVES.includes(command.type)) {
      await before.run.settled();
      if (this.#own !== before) return;
    }
    this.#perform(command);
    this.options.onChange();
    const after = this.#mode;
    if (AWAIT_RUN.includes(command.type) && after instanceof Live) await after.run.settled();
  }

  /** Takes the line being typed away from the run, for a text field to edit. */
  takeDraft(): string {
    return this.#mode instanceof Live ? this.#mode.takeDraft() : "";
  }

  /**
   * What starts a run that reaches the point with `stop` lines typed, by default the one on screen.
   * Rejects if the program does otherwise.
   */
  async reproduce(stop?: number): Promise<Start & { seen: Transcript }> {
    const point = this.#pointAt(stop);
    const { seed, argv, stoppedAt, expected } = point;
    const start = { inputs: inputsAt(point), seed, argv, stoppedAt };
    const isChecked = !this.#own && expected;
    // Lines that have not been read yet may turn out to be passwords.
    if (!isChecked && point.seen?.turns.length === start.inputs.length)
      return { ...start, seen: point.seen };
    const run = await runThrough(this.#program, { ...start, timeout: TIMEOUT });
    if (!isChecked) return { ...start, seen: run.transcript };
    const problem = run.failure?.message ?? (await this.#divergence(expected, run.transcript));
    if (problem) throw new Error(problem);
    return { ...start, seed: seed ?? run.transcript.seed, seen: run.transcript };
  }

  dispose(): void {
    this.#enter(undefined);
  }

  get #sample(): Recording | undefined {
    return this.options.status.recording;
  }

  get #program(): Program {
    if (!this.options.program) throw new Error(NO_PROGRAM);
    return this.options.program;
  }

  get #scene(): Scene {
    const scene = this.#mode?.scene ?? { ...this.options.status, shows: "text" };
    if (scene.shows !== "replay" || !this.#own || this.#isInOwnPast(scene)) return scene;
    const { ending, files, screen } = this.#own.scene;
    return { ...scene, ending, files, screen: { ...scene.screen, line: screen.line } };
  }

  /** How many lines are typed at the time shown. */
  get #stop(): number {
    const { stops, time } = this.#scene;
    return Math.max(0, countUpTo(stops, time) - 1);
  }

  /** Whether the visitor's run goes on after this scene, if only by lines that it has yet to read. */
  #isInOwnPast({ shows, stops, time }: Scene): boolean {
    if (!this.#own || shows !== "replay") return false;
    return time !== stops.at(-1) || inputsAt(this.#own.point).length >= stops.length;
  }

  #showsOwnLine(scene: Scene): boolean {
    return !!this.#own && !scene.ending && !this.#isInOwnPast(scene);
  }

  #perform(command: Command): unknown {
    const { phase, recording, stops, time } = this.#scene;
    const [sample, own] = [this.#sample, this.#own];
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
        if (recording && !own) return this.#setTime(0);
        return this.#start({ ...FRESH, argv: recording?.transcript.argv });
      case "reset":
        if (!sample) return this.#start(FRESH);
        return (recording === sample ? this.#replay() : this.#show(sample)).setTime(0);
      case "start":
        return this.#start({ ...command, argv: command.argv ?? sample?.transcript.argv });
      case "takeOver":
        return this.#takeOver(command.stop);
      case "takeOverSample":
        return sample && this.#start(pointIn(sample.transcript, command.stop));
      case "rerun": {
        // A version that crashed early must not cost the next one the inputs that it never read.
        const start = recording ? asRecorded(recording.transcript) : FRESH;
        return this.#start(own ? { ...start, inputs: own.inputs, seed: own.run.seed } : start);
      }
      case "rest":
        return phase === "waiting" && own?.rest();
      case "showText":
        return sample && this.#enter(undefined);
      case "resume":
        return this.#resume();
      case "restore":
        return this.#restore(command.place);
      case "press":
        return this.#press(command.key);
      case "reopen":
        return this.#file && this.#show(this.#file).setTime(Infinity);
      case "open":
        return this.#open(command.name, command.recording);
    }
  }

  #play(): void {
    const { recording, stops } = this.#scene;
    if (!recording) this.#start(FRESH);
    else if (this.#sample || stops.at(-1)) this.#replay().play();
  }

  #pause(): void {
    if (this.#mode instanceof Replay) this.#mode.isPlaying = false;
  }

  #seek(stop: number): void {
    this.#pause();
    this.#setTime(stop < 0 ? 0 : (this.#scene.stops[stop] ?? Infinity));
  }

  /** A live run stays live unless the time is in its past. */
  #setTime(time: number): void {
    if (!this.#scene.recording) this.#start(FRESH);
    if (!(this.#mode instanceof Live) || time < this.#scene.time) this.#replay().setTime(time);
  }

  /** Typing into a replay takes it over. After a failed start, keys wait for "Try again". */
  #press(key: Press): void {
    const mode = this.#mode;
    const isTyping = typeof key === "object" || key === "eof" || !this.#scene.recording;
    if (mode instanceof Live) (mode.isResting ? this.#takeOver() : mode).press(key);
    else if (this.#showsOwnLine(this.#scene)) this.#pressAtOwnLine(key);
    else if (this.options.program && isTyping) this.#takeOver().press(key);
  }

  /** The run rests behind its replay. To be stopped at its prompt, it must first get there again. */
  #pressAtOwnLine(key: Press): void {
    const point = this.#pointAt();
    if (key !== "interrupt") this.#start(point).press(key);
    else this.#start({ ...point, stoppedAt: (point.seen?.output.length ?? 0) + 1 });
  }

  #open(name: string, recording: Recording): void {
    this.#file = recording;
    this.#show(recording).setTime(Infinity);
    const notice = recording.cast?.notice;
    this.#notice = { text: notice ? `${name}: ${notice}` : `Opened ${name}.` };
  }

  /** The run that was on screen goes to the far end, so that every run that was left comes round. */
  #resume(): void {
    const own = this.#own?.point;
    const point = this.#isInOwnPast(this.#scene) ? own : this.#left.at(-1);
    if (!point) return;
    const unvisited = this.#unvisited - Number(point !== own);
    if (own) this.#left.unshift(own);
    this.#start(point);
    this.#unvisited = unvisited;
  }

  #restore({ run, opened, time, left = this.#left }: Place): void {
    const recording = opened ?? this.#sample;
    this.#left = [...left];
    this.#file = opened ?? this.#file;
    if (run || !recording) this.#start(run ?? FRESH);
    else if (time === undefined) this.#enter(undefined);
    else this.#show(recording);
    if (time !== undefined) this.#replay().setTime(time);
  }

  /** The point with `stop` lines typed, by default the one on screen. */
  #pointAt(stop?: number): Point {
    const { recording, stops, time } = this.#scene;
    const isAtEnd = stop === undefined ? time === stops.at(-1) : stop >= stops.length - 1;
    const isOwnEnd = isAtEnd && this.#own && !this.#isInOwnPast(this.#scene);
    if (!recording || isOwnEnd) return this.#own?.point ?? FRESH;
    const { transcript } = recording;
    const point = pointIn(transcript, stop ?? this.#stop);
    // What follows the last input, as an animation does, plays again unless it has been seen.
    const isSeen = point.seen !== transcript || (isAtEnd && time > 0);
    return {
      ...point,
      ...(!isSeen && { seen: { ...transcript, output: "", pauses: [] } }),
      seed: this.#own?.run.seed ?? point.seed,
    };
  }

  #takeOver(stop?: number): Live {
    const mode = this.#mode;
    const goesOn = mode instanceof Live && !mode.needsNewRun && stop === undefined;
    return goesOn ? mode : this.#start(this.#pointAt(stop));
  }

  #start(point: Point): Live {
    // A command line that cannot be read is refused before the run on screen is lost.
    argvOf(point.argv);
    const live = new Live(this.#program, point, this.options.onChange);
    this.#enter(live, live);
    const { expected } = point;
    live.run.settled().then(async () => {
      if (!expected || live.run.state === "stopped") return;
      const text = await this.#divergence(expected, live.run.transcript).catch(messageOf);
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

  /** The replay of whatever is on screen. */
  #replay(): Replay {
    if (this.#mode instanceof Replay) return this.#mode;
    const { recording } = this.#scene;
    if (!recording) throw new Error("there is nothing to replay yet");
    return this.#show(recording, this.#own);
  }

  #show(recording: Recording, own?: Live): Replay {
    return this.#enter(new Replay(recording, this.options.showsTyping), own);
  }

  /** The one way to change what is on screen, so no run is left without a way back. */
  #enter<Mode extends Live | Replay | undefined>(mode: Mode, own?: Live): Mode {
    const previous = this.#own;
    const left = previous && previous !== own ? [...this.#left, previous.point] : this.#left;
    const sample = this.#sample ? asRecorded(this.#sample.transcript) : FRESH;
    this.#left = worthKeeping(left, own ? [sample, own.point] : [sample]);
    this.#unvisited = this.#left.length;
    this.#mode = mode;
    this.#own = own;
    this.#serial++;
    this.#notice = { text: this.#scene.recording?.cast?.notice ?? "" };
    previous?.rest();
    return mode;
  }
}
