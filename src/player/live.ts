import { Run } from "../core/run/run.js";
import { type Draft, EMPTY_DRAFT, edit } from "../core/stdio/editor.js";
import type { Input, Program } from "../core/stdio/stdio.js";
import type { Recording } from "../core/transcript/recording.js";
import { commandLineOf } from "../core/transcript/transcript.js";
import type { Ending, Point, Press, RunScene } from "./state.js";
import { stopsOf } from "./stops.js";
import { type Timeline, timelineOf } from "./timeline.js";
import { Tape } from "./tty/tape.js";

/** More lines than anyone types ahead by hand. Of a paste, only the last so many show. */
const MAX_SHOWN_AHEAD = 20;

/**
 * A Run and what is typed to it. A line goes on the tape when the program reads it. Until then it
 * shows before the line being typed, with a ↵.
 */
export class Live {
  readonly run: Run;
  /** Every input so far. The program has read the first `#read` of them. */
  readonly inputs: Input[];
  #read = 0;
  #draft: Draft;
  /** Whether the run has yet to reach the point that it was started at. */
  isBehind: boolean;
  readonly #seen: (Timeline & { recording: Recording }) | undefined;
  readonly #tape = new Tape();
  /** The characters printed since the latest input. */
  #printed = 0;
  /** The output since the program last waited. */
  #unspoken = "";
  #ending: Ending | undefined;
  #stoppedAt: number | undefined;
  /** What the run was doing when it was put to rest. */
  #restedIn: Run["state"] | undefined;
  #known: Pick<RunScene, "stops" | "spoken" | "loading" | "files"> = {
    stops: [0],
    spoken: undefined,
    loading: "",
  };
  /** Both are kept until they change, so that a key costs the same in a run of any length. */
  #recording: Recording | undefined;
  #line: Draft | undefined;

  constructor(
    program: Program,
    private readonly start: Point,
    private readonly onChange: (mayWait?: boolean) => void,
  ) {
    const recording = start.seen && { transcript: start.seen };
    this.#seen = recording && { ...timelineOf(recording), recording };
    this.inputs = [...start.inputs, ...(start.ahead ?? [])];
    this.#draft = start.draft ?? EMPTY_DRAFT;
    this.isBehind = !!recording || start.inputs.length > 0 || start.stoppedAt !== undefined;
    this.#tape.write(commandLineOf(start));
    this.run = new Run(program, {
      ...start,
      inputs: this.inputs,
      paced: !this.isBehind && !start.isUnpaced,
      onOutput: (text) => {
        this.#tape.write(text);
        this.#unspoken += text;
        this.#printed += text.length;
        this.#advance();
      },
      onInput: (input, isHidden) => {
        this.#tape.echo(input, isHidden);
        if (this.#read++ < start.inputs.length) this.#unspoken = "";
        this.#printed = 0;
        this.#line = undefined;
        this.#advance();
      },
      onNews: (news) => {
        if ("loading" in news || "files" in news) this.#known = { ...this.#known, ...news };
        if ("loading" in news && news.loading === undefined) this.#advance();
        else onChange(true);
      },
      onSettle: () => this.#settle(),
    });
  }

  get scene(): RunScene {
    const { run } = this;
    const seen = this.isBehind ? this.#seen : undefined;
    this.#recording ??= { transcript: run.transcript };
    const { transcript } = this.#recording;
    if (this.#known.stops.length <= transcript.turns.length) {
      this.#known = { ...this.#known, stops: stopsOf(transcript, this.#known.stops) };
    }
    const { tape, stops } = seen ?? { tape: this.#tape, stops: this.#known.stops };
    const state = this.#restedIn ?? run.state;
    const isHidden = this.#takesKeys && (this.isBehind ? !!this.start.isHidden : run.isHidden);
    this.#line ??= this.#typed();
    const line = this.#takesKeys && !isHidden ? this.#line : EMPTY_DRAFT;
    return {
      ...this.#known,
      shows: "run",
      phase: run.failure ? "failed" : state === "stopped" ? "ended" : state,
      recording: seen?.recording ?? this.#recording,
      stops,
      time: stops.at(-1) ?? 0,
      screen: { tape, end: tape.text.length, line },
      isHidden,
      ending: this.#ending,
      answers: run.offered,
      refused: run.refused,
    };
  }

  /** Where this run is, or is on its way to. */
  get point(): Point {
    const { start, inputs, run } = this;
    const { seed, transcript, isHidden } = run;
    const draft = this.#draft;
    if (this.isBehind || this.#ending?.canRetry) {
      return { ...start, seed, draft, ahead: inputs.slice(start.inputs.length) };
    }
    const isWhole = ["waiting", "ended"].includes(this.#restedIn ?? run.state);
    return {
      ...start,
      seed,
      inputs: inputs.slice(0, this.#read),
      ahead: this.#ending ? [] : inputs.slice(this.#read),
      draft,
      isHidden,
      stoppedAt: this.#stoppedAt,
      seen: transcript,
      expected: isWhole ? transcript : undefined,
    };
  }

  /** Only a new run from `point` can go on from here. */
  get needsNewRun(): boolean {
    return !!this.#restedIn || !!this.#ending?.canRetry;
  }

  get isResting(): boolean {
    return !!this.#restedIn;
  }

  press(key: Press): void {
    if (key === "interrupt") this.#interrupt();
    else if (this.#takesKeys) {
      const { line, inputs } = edit(this.#draft, key);
      this.#draft = line;
      this.#line = undefined;
      for (const input of inputs) {
        this.inputs.push(input);
        this.run.send(input);
        if (this.run.refused !== undefined) break;
      }
    }
  }

  /** Hands over the line being typed, to be edited elsewhere. */
  takeDraft(): string {
    const { before, after } = this.#draft;
    if (before || after) [this.#draft, this.#line] = [EMPTY_DRAFT, undefined];
    return before + after;
  }

  /** Ends the program, but keeps the scene and the point as they are. */
  rest(): void {
    if (this.run.isOver) return;
    this.#restedIn = this.run.state;
    this.run.stop();
  }

  get #isLoading(): boolean {
    return this.#known.loading !== undefined;
  }

  get #takesKeys(): boolean {
    return !this.#ending || this.#ending.canRetry;
  }

  #typed(): Draft {
    const from = Math.max(
      this.#read,
      this.start.inputs.length,
      this.inputs.length - MAX_SHOWN_AHEAD,
    );
    const ahead = this.inputs.slice(from).map((input) => (input === null ? "^D" : `${input}↵`));
    return ahead[0] ? { ...this.#draft, before: ahead.join("") + this.#draft.before } : this.#draft;
  }

  /** The program has begun, read or written. */
  #advance(): void {
    const { inputs, seen, stoppedAt = seen?.output.length ?? 0 } = this.start;
    this.#recording = undefined;
    if (this.#isLoading) this.#known = { ...this.#known, loading: undefined };
    const isThere = this.#read === inputs.length && this.#printed >= stoppedAt;
    if (isThere || this.#read > inputs.length) this.#arrive();
    this.onChange(true);
  }

  /** From here on the screen is the program's own, and its sleeps take their time. */
  #arrive(): void {
    if (!this.isBehind || this.isResting) return;
    this.isBehind = false;
    this.run.isPaced = !this.start.isUnpaced;
    if (this.start.stoppedAt !== undefined) this.#interrupt();
  }

  #interrupt(): void {
    if (this.run.isOver) return;
    this.#stoppedAt = this.#printed + (this.run.state === "waiting" ? 1 : 0);
    this.run.stop();
  }

  #settle(): void {
    const { run } = this;
    if (this.isResting) return;
    const isCutShort = (this.isBehind || this.#isLoading) && this.#stoppedAt !== undefined;
    const canRetry = isCutShort || run.failure?.kind === "start";
    if (run.isOver) this.#ending = { text: endingOf(run), failure: run.failure?.kind, canRetry };
    if (run.refused !== undefined) {
      this.inputs.length = this.#read;
      [this.#draft, this.#line] = [{ before: run.refused ?? "", after: "" }, undefined];
    }
    const stops = stopsOf(run.transcript, this.#known.stops);
    this.#known = { ...this.#known, stops, spoken: { text: this.#unspoken }, loading: undefined };
    this.#recording = undefined;
    this.#unspoken = "";
    if (!canRetry) this.#arrive();
    this.onChange();
  }
}

function endingOf({ failure, state, transcript }: Run): string {
  const place = failure?.source ? `${failure.source.file}:${failure.source.line}: ` : "";
  if (failure?.kind === "start") return `The program could not start: ${place}${failure.message}`;
  if (failure) return `The program failed: ${place}${failure.message}`;
  if (state === "stopped") return "Interrupted: you stopped the program.";
  return `The program ended with exit code ${transcript.ending}.`;
}
