import { pacingOf } from "../../run/pacing.js";
import { Run } from "../../run/run.js";
import { Tape } from "../../run/tape.js";
import type { Input, Program } from "../../stdio/stdio.js";
import type { Recording } from "../../transcript/recording.js";
import { EMPTY_LINE, edit } from "../../tty/editor.js";
import type { Picture } from "../../tty/painter.js";
import type { Press } from "../element/keys.js";
import type { Audience, Scene } from "./scene.js";

/** A Run and the line being typed. A line is echoed when the program reads it, not before. */
export class Live implements Scene {
  readonly #tape = new Tape();
  readonly #run: Run;
  #line = EMPTY_LINE;
  #news = "";
  /** How many of the first inputs the program has yet to read. */
  #behind: number;

  constructor(
    program: Program,
    inputs: readonly Input[],
    seed: number | undefined,
    private readonly audience: Audience,
  ) {
    this.#behind = inputs.length;
    this.#run = new Run(program, {
      inputs,
      seed,
      onOutput: (text) => {
        this.#tape.write(text);
        this.#news += text;
        audience.paintSoon();
      },
      onInput: (input) => {
        this.#tape.echo(input);
        if (this.#behind-- > 0) this.#news = "";
      },
      onSettle: () => {
        audience.announce(this.#news);
        this.#news = "";
        audience.paint();
        audience.report();
      },
    });
  }

  get recording(): Recording {
    return { transcript: this.#run.transcript };
  }

  get picture(): Picture {
    const line = this.#run.isOver ? EMPTY_LINE : this.#line;
    return { tape: this.#tape, end: this.#tape.text.length, line };
  }

  get status(): Scene["status"] {
    const { state, failure, transcript } = this.#run;
    const { stops } = pacingOf({ transcript });
    const place = { stops, time: stops.at(-1) ?? 0, isLive: true };
    if (failure)
      return { ...place, state: "failed", ending: `The program failed: ${failure.message}` };
    if (state === "stopped") return { ...place, state: "ended", ending: "Interrupted by Ctrl+C." };
    const ending =
      state === "ended" ? `The program ended with exit code ${transcript.ending}.` : "";
    return { ...place, state, ending };
  }

  get turnsShown(): number {
    return this.#run.transcript.turns.length;
  }

  /** Whether the run has yet to reach the point that it was started at. */
  get isCatchingUp(): boolean {
    return this.#behind > 0 && !this.#run.isOver;
  }

  settled(): Promise<void> {
    return this.#run.settled();
  }

  press(key: Press): void {
    if (this.#run.isOver) return;
    if (key === "interrupt") {
      this.stop();
      return;
    }
    const { line, inputs } = edit(this.#line, key);
    this.#line = line;
    for (const input of inputs) this.#run.send(input);
    this.audience.paint();
    if (inputs.length > 0) this.audience.report();
  }

  stop(): void {
    this.#run.stop();
  }
}
