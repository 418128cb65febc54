import { Run } from "../run/run.js";
import { EMPTY_LINE, edit } from "../stdio/editor.js";
import type { Input, Program } from "../stdio/stdio.js";
import { Tape } from "../tty/tape.js";
import { stopsOf } from "./pacing.js";
import type { Message, PlayerState, Press, Status } from "./state.js";

/** A Run and the line being typed. A line is echoed when the program reads it, not before. */
export class Live {
  readonly run: Run;
  readonly #tape = new Tape();
  #line = EMPTY_LINE;
  /** How many of the first inputs the program has yet to read. */
  #behind: number;
  #unspoken = "";
  #spoken: Message | undefined;
  /** Kept until the program reads or writes, so that a key costs the same in a run of any length. */
  #record: Pick<Status, "recording" | "stops"> | undefined;

  constructor(
    program: Program,
    { inputs, seed }: { inputs: readonly Input[]; seed?: number | undefined },
    onChange: (mayWait?: boolean) => void,
  ) {
    this.#behind = inputs.length;
    this.run = new Run(program, {
      inputs,
      seed,
      onOutput: (text) => {
        this.#record = undefined;
        this.#tape.write(text);
        this.#unspoken += text;
        onChange(true);
      },
      onInput: (input) => {
        this.#record = undefined;
        this.#tape.echo(input);
        if (this.#behind-- > 0) this.#unspoken = "";
      },
      onSettle: () => {
        this.#record = undefined;
        this.#spoken = { text: this.#unspoken };
        this.#unspoken = "";
        onChange();
      },
    });
  }

  get state(): PlayerState {
    const { run } = this;
    const tape = this.#tape;
    this.#record ??= { recording: { transcript: run.transcript }, stops: stopsOf(run.transcript) };
    return {
      ...this.#record,
      phase: run.failure ? "failed" : run.state === "stopped" ? "ended" : run.state,
      time: this.#record.stops.at(-1) ?? 0,
      isLive: true,
      screen: { tape, end: tape.text.length, line: run.isOver ? EMPTY_LINE : this.#line },
      ending: endingOf(run),
      spoken: this.#spoken,
    };
  }

  /** Whether the run has yet to reach the point that it was started at. */
  get isCatchingUp(): boolean {
    return this.#behind > 0 && !this.run.isOver;
  }

  press(key: Press): void {
    if (key === "interrupt") this.run.stop();
    else {
      const { line, inputs } = edit(this.#line, key);
      this.#line = line;
      for (const input of inputs) this.run.send(input);
    }
  }
}

function endingOf(run: Run): string | undefined {
  if (run.failure) return `The program failed: ${run.failure.message}`;
  if (run.state === "stopped") return "Interrupted by Ctrl+C.";
  return run.isOver ? `The program ended with exit code ${run.transcript.ending}.` : undefined;
}
