// process.stdin, stdout and stderr.

import { EventEmitter } from "events/events.js";
import type { Machine } from "../../machine/machine.js";
import type { Callback, Keyboard, Loop } from "./loop.js";

export const bytesOf = (data: unknown): Uint8Array =>
  data instanceof Uint8Array ? data : new TextEncoder().encode(String(data));

export function refuseRawKeys(name: string): never {
  throw new Error(`${name} needs raw keys, and Sample Run gives whole lines`);
}

/** The escape sequences of `readline`, by the names of its functions. */
export const CURSOR = {
  clearLine: (side = 0) => `\x1b[${side < 0 ? 1 : side > 0 ? 0 : 2}K`,
  clearScreenDown: () => "\x1b[0J",
  cursorTo: (x = 0, y?: number) =>
    typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`,
  moveCursor: (x = 0, y = 0) => step(x, "D", "C") + step(y, "A", "B"),
};

const step = (by: number, back: string, forth: string): string =>
  by ? `\x1b[${Math.abs(by)}${by < 0 ? back : forth}` : "";

export class Stdout extends EventEmitter {
  readonly fd: number;
  readonly isTTY: true | undefined;
  readonly columns = 80;
  readonly rows = 24;
  readonly #loop: Loop;

  constructor(loop: Loop, fd: 1 | 2) {
    super();
    this.#loop = loop;
    this.fd = fd;
    this.isTTY = !loop.machine.isPiped || undefined;
    for (const [name, sequence] of Object.entries(CURSOR))
      Object.assign(this, { [name]: (x?: number, y?: number) => this.write(sequence(x, y)) });
  }

  write(data: unknown, ...rest: unknown[]): boolean {
    if (typeof data !== "string" && !(data instanceof Uint8Array))
      throw new TypeError('The "chunk" argument must be of type string or an instance of Buffer');
    this.#loop.machine.write(bytesOf(data), this.fd === 2 ? "stderr" : undefined);
    const done = rest.at(-1);
    if (typeof done === "function") this.#loop.nextTick(done as Callback);
    return true;
  }
}

type Chunk = string | Uint8Array;

export class Stdin extends EventEmitter implements Keyboard {
  readonly fd = 0;
  readonly isTTY: true | undefined;
  hasPrompted = false;
  readableEnded = false;
  /** Undefined until it is first paused or resumed. */
  #isFlowing: boolean | undefined;
  #encoding: string | undefined;
  readonly #unread: Chunk[] = [];
  readonly #toBuffer: (bytes: Uint8Array) => Buffer;

  constructor(machine: Machine, toBuffer: (bytes: Uint8Array) => Buffer) {
    super();
    this.isTTY = !machine.isPiped || undefined;
    this.#toBuffer = toBuffer;
    this.on("newListener", (name) => {
      if (name === "data") this.#isFlowing ??= true;
    });
  }

  get isListening(): boolean {
    return !this.readableEnded && (!!this.#isFlowing || this.listenerCount("readable") > 0);
  }

  deliver(line: Uint8Array): void {
    this.hasPrompted = false;
    if (line.length === 0) {
      this.readableEnded = true;
      for (const name of ["readable", "end", "close"]) this.emit(name);
      return;
    }
    const buffer = this.#toBuffer(line);
    const chunk = this.#encoding ? buffer.toString(this.#encoding as BufferEncoding) : buffer;
    if (this.listenerCount("readable") === 0) this.emit("data", chunk);
    else {
      this.#unread.push(chunk);
      this.emit("readable");
    }
  }

  read(): Chunk | null {
    return this.#unread.shift() ?? null;
  }

  setEncoding(encoding = "utf8"): this {
    this.#encoding = encoding;
    return this;
  }

  setRawMode(): never {
    refuseRawKeys("setRawMode");
  }

  resume(): this {
    this.#isFlowing = true;
    return this;
  }

  pause(): this {
    this.#isFlowing = false;
    return this;
  }

  isPaused(): boolean {
    return this.#isFlowing === false;
  }

  unref(): this {
    return this.pause();
  }

  destroy(): this {
    this.readableEnded = true;
    return this;
  }

  pipe(output: Stdout): Stdout {
    this.on("data", (chunk) => output.write(chunk));
    return output;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Chunk> {
    while (!this.readableEnded) {
      await new Promise((done) => this.once("readable", done));
      yield* this.#unread.splice(0);
    }
  }
}
