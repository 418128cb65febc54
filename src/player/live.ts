import { Run } from "../core/run/run.js";
import { EMPTY_DRAFT, edit } from "../core/stdio/editor.js";
import type { Program } from "../core/stdio/stdio.js";
import { commandLineOf } from "../core/transcript/transcript.js";
import type { PlayerState, Press, Start } from "./state.js";
import { stopsOf } from "./stops.js";
import type { Screen } from "./tty/painter.js";
import { Tape } from "./tty/tape.js";

/** What the visitor was looking at when they took over. */
export interface Seen {
  /** It stays until the program has caught up. Undefined is the static text. */
  readonly screen: Screen | undefined;
  /** How much of the output after the last input was shown. Up to there, no sleep waits. */
  readonly length: number;
}

/** A Run and the line being typed. A line is echoed when the program reads it, not before. */
export class Live {
  readonly run: Run;
  /** What was typed before the program got going, for another try if it never does. */
  readonly earlyKeys: Press[] = [];
  readonly #tape = new Tape();
  #line = EMPTY_DRAFT;
  /** How many of the first inputs the program has yet to read. */
  #behind: number;
  #hasBegun = false;
  /** The output since the latest prompt. */
  #fresh = "";
  #known: Pick<PlayerState, "stops" | "spoken" | "loading" | "files"> = { stops: [0] };
  /** Kept until the program reads or writes, so that a key costs the same in a run of any length. */
  #recording: PlayerState["recording"];

  constructor(
    program: Program,
    readonly start: Start,
    readonly seen: Seen | undefined,
    onChange: (mayWait?: boolean) => void,
  ) {
    this.#behind = start.inputs.length;
    this.#tape.write(commandLineOf(start));
    let unpacedUntil = start.isUnpaced ? Infinity : (seen?.length ?? 0);
    const progress = (): void => {
      this.#recording = undefined;
      if (this.#behind > 0) return;
      this.#hasBegun = true;
      this.run.isPaced ||= this.#fresh.length >= unpacedUntil;
    };
    this.run = new Run(program, {
      ...start,
      paced: this.#behind === 0 && unpacedUntil === 0,
      onOutput: (text) => {
        this.#tape.write(text);
        this.#fresh += text;
        progress();
        onChange(true);
      },
      onInput: (input, isHidden) => {
        this.#tape.echo(input, isHidden);
        if (this.#behind-- > 0) this.#fresh = "";
        else if (!start.isUnpaced) unpacedUntil = 0;
        progress();
      },
      onNews: (news) => {
        this.#known = { ...this.#known, ...news };
        onChange(true);
      },
      onSettle: () => {
        const stops = stopsOf(this.run.transcript, this.#known.stops);
        this.#known = { ...this.#known, stops, spoken: { text: this.#fresh }, loading: undefined };
        this.#hasBegun ||= this.run.failure?.kind !== "start";
        this.#recording = undefined;
        this.#fresh = "";
        onChange();
      },
    });
  }

  get state(): PlayerState {
    const { run, seen } = this;
    const tape = this.#tape;
    this.#recording ??= { transcript: run.transcript };
    const { transcript } = this.#recording;
    if (this.#known.stops.length <= transcript.turns.length) {
      this.#known = { ...this.#known, stops: stopsOf(transcript, this.#known.stops) };
    }
    const { stops, loading } = this.#known;
    const line = run.isOver || run.isHidden ? EMPTY_DRAFT : this.#line;
    return {
      ...this.#known,
      phase: run.failure ? "failed" : run.state === "stopped" ? "ended" : run.state,
      recording: this.#recording,
      time: stops.at(-1) ?? 0,
      screen: seen && !this.#hasBegun ? seen.screen : { tape, end: tape.text.length, line },
      isLive: true,
      isHidden: run.isHidden && !run.isOver,
      loading: loading ?? (this.#hasBegun || run.isOver ? undefined : "Starting the program…"),
      failure: run.failure?.kind,
      ending: endingOf(run),
    };
  }

  /** Whether the run has yet to reach the point that it was started at. */
  get isCatchingUp(): boolean {
    return this.#behind > 0 && !this.run.isOver;
  }

  press(key: Press): void {
    if (key === "interrupt") this.run.stop();
    else {
      if (!this.#hasBegun) this.earlyKeys.push(key);
      const { line, inputs } = edit(this.#line, key);
      this.#line = line;
      for (const input of inputs) this.run.send(input);
    }
  }
}

function endingOf(run: Run): string | undefined {
  if (run.failure?.kind === "start") return `The program could not start: ${run.failure.message}`;
  if (run.failure) return `The program failed: ${run.failure.message}`;
  if (run.state === "stopped") return "Interrupted by Ctrl+C.";
  return run.isOver ? `The program ended with exit code ${run.transcript.ending}.` : undefined;
}
