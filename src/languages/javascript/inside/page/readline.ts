// `readline` and `readline/promises`, for input that comes in whole lines.

import { EventEmitter } from "events/events.js";
import { CURSOR, refuseRawKeys, type Stdin, type Stdout } from "../streams.js";

interface Options {
  input: Stdin;
  output?: Stdout | undefined;
  prompt?: string | undefined;
}

type Answer = (line: string) => void;

class Interface extends EventEmitter {
  readonly input: Stdin;
  readonly output: Stdout | undefined;
  closed = false;
  #prompt: string;
  #question: { text: string; answer: Answer } | undefined;
  #partial = "";

  constructor({ input, output, prompt = "> " }: Options) {
    super();
    [this.input, this.output, this.#prompt] = [input, output, prompt];
    const onData = (chunk: unknown): void => this.write(String(chunk));
    const onEnd = (): void => {
      if (this.#partial) this.emit("line", this.#partial);
      this.close();
    };
    input.on("data", onData).on("end", onEnd).resume();
    this.once("close", () => input.off("data", onData).off("end", onEnd));
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#question?.text ?? this.#prompt;
  }

  prompt(): void {
    this.resume();
    this.output?.write(this.getPrompt());
  }

  question(text: string, ...rest: unknown[]): unknown {
    if (this.closed)
      throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    this.#question ??= { text, answer: rest.at(-1) as Answer };
    return this.prompt();
  }

  /** As in Node, the text counts as input. */
  write(text: string): void {
    const lines = (this.#partial + text).split(/\r?\n/);
    this.#partial = lines.pop() ?? "";
    for (const line of lines) {
      const question = this.#question;
      this.#question = undefined;
      if (question) question.answer(line);
      else this.emit("line", line);
    }
  }

  pause(): this {
    if (!this.input.isPaused()) this.input.pause() && this.emit("pause");
    return this;
  }

  resume(): this {
    if (this.input.isPaused()) this.input.resume() && this.emit("resume");
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause().closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncGenerator<string> {
    const lines: string[] = [];
    let wake = (): void => {};
    this.on("line", (line) => lines.push(line) && wake()).on("close", () => wake());
    const isOpen = (): boolean => !this.closed;
    return (async function* () {
      while (lines.length > 0 || isOpen()) {
        if (lines.length > 0) yield lines.shift() ?? "";
        else
          await new Promise<void>((done) => {
            wake = done;
          });
      }
    })();
  }
}

class PromisingInterface extends Interface {
  override question(text: string): Promise<string> {
    return new Promise((answer) => super.question(text, answer));
  }
}

export const promises = {
  Interface: PromisingInterface,
  createInterface: (options: Options): Interface => new PromisingInterface(options),
};

export const readline = {
  Interface,
  promises,
  createInterface: (options: Options): Interface => new Interface(options),
  emitKeypressEvents: (): never => refuseRawKeys("emitKeypressEvents"),
  ...Object.fromEntries(
    Object.entries(CURSOR).map(([name, sequence]) => [
      name,
      (output: Stdout, x?: number, y?: number) => output.write(sequence(x, y)),
    ]),
  ),
};
