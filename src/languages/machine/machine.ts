// The computer that a WebAssembly program sees: a terminal, a clock and random numbers. With the
// same seed and input every call answers the same, so an execution can be repeated unseen.

import type { FullStdio, Input, News, SourceLine, TouchedFile } from "../../core/stdio/stdio.js";
import { MAX_FILE } from "../../core/text/limits.js";
import { exactDecoder } from "./decoder.js";
import { MAX_FOLDER } from "./folder.js";
import { CAN_SUSPEND, leave, Wait } from "./waiting.js";

export type Clock = "realtime" | "monotonic";

/** Times are in nanoseconds. */
const SECOND = 1_000_000_000n;
/** Each look at the clock moves it on, so that a loop that waits for it ends. */
export const TICK = 1_000_000n;
/**
 * A program runs ahead of its sleeps, which the terminal keeps in their order. It waits for them
 * after this many and at each doubling, so repeating it costs no more than the run itself.
 */
const SLEEPS_AHEAD = 256;

/** So many writes to files between two waits are told at once. Each copies all the files. */
const MAX_TOLD_WRITES = 100;

/** Far more than any sample has. After that the line is not sought, so a flood stays cheap. */
const MAX_TRACED_WRITES = 50_000;

const encoder = new TextEncoder();

/** What has happened in a run, over all of its executions. */
class History {
  readonly inputs: Input[] = [];
  inputSize = 0;
  written = 0;
  sleeps = 0;
  sleepsAllowed = SLEEPS_AHEAD;
  slept = Promise.resolve();
  /** The reads and sleeps up to the latest wait, which a later execution only repeats. */
  calls = 0;
  tracedWrites = 0;
  printing: SourceLine | undefined;
  /** The bytes of files that were told since the latest wait, and may still be on their way. */
  toldBytes = 0;
  toldWrites = 0;
  readonly decoders = { stdout: exactDecoder(), stderr: exactDecoder() };
}

/**
 * Gives the exit code of a program that `execute` runs from its start, on a fresh Machine.
 * Without JSPI it is called again after each wait.
 */
export async function runOnMachine(
  io: FullStdio,
  execute: (machine: Machine) => Promise<number>,
): Promise<number> {
  const history = new History();
  for (;;) {
    const machine = new Machine(io, history);
    const result = await execute(machine).catch((error: unknown) => {
      if (machine.leftFor !== undefined) return machine.leftFor;
      machine.tellFiles();
      throw error;
    });
    if (result instanceof Wait) await result.ready;
    else {
      machine.tellFiles();
      io.write(history.decoders.stdout() + history.decoders.stderr());
      // A native process keeps only the low byte too.
      return result & 0xff;
    }
  }
}

/** One execution. `read` and `sleep` may wait, so their imports must be `waitable`. */
export class Machine {
  /** Why the execution was left: to wait, or with an exit code. */
  leftFor: Wait | number | undefined;
  /** Gives all files read or written so far, or nothing if there is no news of them. */
  touchedFiles: () => TouchedFile[] | undefined = () => undefined;
  /** Set by a traced program: gives the line of source that the current write comes from. */
  printingLine: (() => SourceLine | undefined) | undefined;

  /** Whether a call that must wait throws a Wait, and is made again. If not, the execution is left. */
  canSuspend = CAN_SUSPEND;

  readonly #io: FullStdio;
  readonly #history: History;
  #ahead: Iterator<Input> = [].values();
  #line = new Uint8Array();
  #linesRead = 0;
  #written = 0;
  #sleeps = 0;
  #calls = 0;
  #elapsed = 0n;
  #counter: number | undefined;

  constructor(io: FullStdio, history: History) {
    this.#io = io;
    this.#history = history;
  }

  get isPiped(): boolean {
    return this.#io.isPiped;
  }

  /** Whether this execution is still doing what an earlier one did, and so has no news. */
  get isRepeating(): boolean {
    return this.#calls < this.#history.calls;
  }

  tell(news: News): void {
    if (!this.isRepeating) this.#io.tell(news);
  }

  /** Up to `length` bytes of one line; none at the end of input. */
  read(length: number, options?: { hidden?: boolean }): Uint8Array {
    if (this.leftFor !== undefined) leave();
    this.#calls++;
    if (this.#line.length === 0 && length > 0) {
      if (this.#linesRead === this.#history.inputs.length) this.#fetchInput(options);
      const input = this.#history.inputs[this.#linesRead];
      if (input === null) return this.#line;
      this.#linesRead++;
      this.#line = encoder.encode(`${input}\n`);
    }
    const bytes = this.#line.subarray(0, length);
    this.#line = this.#line.subarray(length);
    return bytes;
  }

  write(bytes: Uint8Array, stream?: "stderr"): void {
    if (this.leftFor !== undefined) leave();
    const history = this.#history;
    const fresh = bytes.subarray(history.written - this.#written);
    this.#written += bytes.length;
    if (fresh.length === 0) return;
    history.written = this.#written;
    if (this.printingLine) this.#tellPrinting();
    this.#io.write(history.decoders[stream ?? "stdout"](fresh), stream);
  }

  sleep(time: bigint): void {
    if (this.leftFor !== undefined) leave();
    if (time <= 0n) return;
    this.#calls++;
    const history = this.#history;
    if (this.#sleeps === history.sleepsAllowed) {
      history.sleepsAllowed *= 2;
      this.tellFiles();
      this.#wait(history.slept);
    }
    this.#elapsed += time;
    if (++this.#sleeps <= history.sleeps) return;
    history.sleeps++;
    if (history.toldBytes < MAX_FOLDER) this.tellFiles();
    history.slept = this.#io.sleep(Number(time) / Number(SECOND));
  }

  now(clock: Clock): bigint {
    this.#elapsed += TICK;
    return this.peek(clock);
  }

  /** The time, without moving it on. The date starts at the seed, taken as seconds since 1970. */
  peek(clock: Clock): bigint {
    return this.#elapsed + (clock === "realtime" ? BigInt(this.#io.seed() >>> 0) * SECOND : 0n);
  }

  /** Fills `bytes` with random ones. */
  random(bytes: Uint8Array): void {
    this.#counter ??= this.#io.seed();
    for (let index = 0; index < bytes.length; index++) {
      this.#counter = (this.#counter + 0x9e3779b9) | 0;
      bytes[index] = scramble(this.#counter);
    }
  }

  exit(code: number): never {
    this.leftFor ??= code;
    leave();
  }

  /** Call this after a write to a file: the run may be stopped before it waits again. */
  wroteFile(): void {
    const history = this.#history;
    if (this.isRepeating || ++history.toldWrites > MAX_TOLD_WRITES) return;
    if (history.toldBytes < MAX_FOLDER) this.tellFiles();
  }

  tellFiles(): void {
    const files = this.touchedFiles();
    if (!files) return;
    this.#io.tell({ files });
    for (const { bytes } of files) this.#history.toldBytes += bytes.length;
  }

  #tellPrinting(): void {
    const history = this.#history;
    const printing = ++history.tracedWrites > MAX_TRACED_WRITES ? undefined : this.printingLine?.();
    const last = history.printing;
    if (printing?.line !== last?.line || printing?.file !== last?.file) this.#io.tell({ printing });
    history.printing = printing;
  }

  #fetchInput(options?: { hidden?: boolean }): void {
    let next = this.#ahead.next();
    if (next.done) {
      this.#ahead = this.#io.ahead().values();
      next = this.#ahead.next();
    }
    if (next.done) {
      this.tellFiles();
      this.#wait(this.#io.readLine(options).then((input) => this.#remember(input)));
    }
    // The line is known already; reading it puts it in its place in the transcript.
    void this.#io.readLine(options);
    this.#remember(next.value);
  }

  #remember(input: Input): void {
    this.#history.inputSize += (input?.length ?? 0) + 1;
    if (this.#history.inputSize > MAX_FILE) throw new Error("more input than the limit of 64 MB");
    this.#history.inputs.push(input);
  }

  /** A run that is over meanwhile never goes on. */
  #wait(until: Promise<void>): never {
    const wait = new Wait(until.then(() => this.#io.signal.aborted && new Promise(() => {})));
    this.#history.toldBytes = 0;
    this.#history.toldWrites = 0;
    if (this.canSuspend) throw wait;
    this.leftFor = wait;
    this.#history.calls = this.#calls;
    leave();
  }
}

/** Spreads a counter's steps over all bits. Stored seeds depend on these exact constants. */
function scramble(counter: number): number {
  const once = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
