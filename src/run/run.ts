import type { Input, Program, Stdio } from "../stdio/stdio.js";
import { messageOf } from "../text/errors.js";
import { ENDLESS_OUTPUT, MAX_OUTPUT } from "../text/limits.js";
import type { Transcript, Turn } from "../transcript/transcript.js";

/** What a program in another thread or process needs from its Run, beyond Stdio. */
export interface Host {
  /** What `io.seed()` will give. Looking does not put it in the transcript. */
  readonly seed: number;
  /** The inputs that the next reads will give without waiting. */
  ahead(): Input[];
  /** Registers the clean-up for when the run is over, however that comes about. */
  onEnd(cleanUp: () => void): void;
}

/** A Program that gets the Host too. */
export interface HostedProgram {
  start(io: Stdio, host: Host): ReturnType<Program>;
}

export type Runnable = Program | HostedProgram;

/** Runs a program to its end, and gives its exit code. */
export async function exitCodeOf(program: Runnable, io: Stdio, host: Host): Promise<number> {
  const code = (await (typeof program === "function" ? program(io) : program.start(io, host))) ?? 0;
  if (!Number.isInteger(code)) throw new Error(`the program returned ${code}, not an exit code`);
  return code;
}

export interface RunOptions {
  seed?: number | undefined;
  /** Typed ahead, before the program starts. */
  inputs?: readonly Input[];
  /** Keeps no transcript, so that a run of any length fits in memory. */
  forget?: boolean;
  onOutput?(text: string): void;
  /** The program has read this input. */
  onInput?(input: Input): void;
  /** The program now waits for input that is not there yet, or is over. */
  onSettle?(): void;
}

const MAX_READS_PAST_END = 10_000;

/** A Program that has been started. */
export class Run {
  state: "running" | "waiting" | "ended" | "stopped" = "running";
  /** Why the run was stopped, if the program was at fault. */
  error: string | undefined;

  readonly #options: RunOptions;
  readonly #seed: number;
  readonly #turns: Turn[] = [];
  readonly #readers: ((input: Input) => void)[] = [];
  readonly #cleanUps: (() => void)[] = [];
  readonly #watchers: (() => void)[] = [];
  #queue: Input[];
  #queueStart = 0;
  #output = "";
  #printed = 0;
  #readsPastEnd = 0;
  #seedAsked = false;
  #ending: Transcript["ending"] = "wait";
  #waitingSince = 0;

  constructor(program: Runnable, options: RunOptions = {}) {
    this.#options = options;
    this.#seed = options.seed ?? Math.floor(Math.random() * 2 ** 31);
    this.#queue = [...(options.inputs ?? [])];
    // Started a moment later, so that no callback fires before the caller holds the Run.
    Promise.resolve()
      .then(() => this.#execute(program))
      .catch((error: unknown) => this.stop(messageOf(error)));
  }

  get transcript(): Transcript {
    const seed = this.#seedAsked && { seed: this.#seed };
    return { turns: [...this.#turns], output: this.#output, ending: this.#ending, ...seed };
  }

  get isOver(): boolean {
    return this.state === "ended" || this.state === "stopped";
  }

  /** How many inputs are typed ahead. */
  get backlog(): number {
    return this.#queue.length - this.#queueStart;
  }

  /** Gives the program a line or the end of input, now or when it next reads. */
  send(input: Input): void {
    if (this.isOver) return;
    const reader = this.#readers.shift();
    if (!reader) {
      this.#queue.push(input);
      return;
    }
    this.#consume(input, { delay: (Date.now() - this.#waitingSince) / 1000 });
    reader(input);
    if (input === null) for (const other of this.#readers.splice(0)) other(null);
    if (this.#readers.length === 0) this.state = "running";
  }

  /** Resolves once the program waits or is over. */
  async settled(): Promise<void> {
    if (this.state === "running") await new Promise<void>((done) => this.#watchers.push(done));
  }

  /** Abandons the program: its reads never finish and its writes throw. */
  stop(error?: string): void {
    if (this.isOver) return;
    this.error = error;
    if (error !== undefined) this.#ending = 1;
    this.#settle("stopped");
  }

  async #execute(program: Runnable): Promise<void> {
    if (this.isOver) return;
    const io: Stdio = {
      write: (text) => this.#write(String(text)),
      readLine: () => this.#read(),
      seed: () => {
        this.#seedAsked = true;
        return this.#seed;
      },
    };
    const host: Host = {
      seed: this.#seed,
      ahead: () => this.#queue.slice(this.#queueStart),
      onEnd: (cleanUp) => (this.isOver ? cleanUp() : void this.#cleanUps.push(cleanUp)),
    };
    const code = await exitCodeOf(program, io, host);
    if (this.isOver) return;
    this.#ending = code;
    this.#settle("ended");
  }

  #write(text: string): void {
    this.#printed += text.length;
    if (this.#printed > MAX_OUTPUT) this.stop(ENDLESS_OUTPUT);
    if (this.state === "stopped") throw new Error("the run was stopped");
    if (this.isOver) return;
    this.#output += text;
    this.#options.onOutput?.(text);
  }

  async #read(): Promise<Input> {
    if (this.#readsPastEnd > MAX_READS_PAST_END) {
      this.stop("endless loop: the program keeps reading after the end of input");
    }
    if (this.isOver) return new Promise(() => {});
    if (this.#readsPastEnd > 0) {
      this.#readsPastEnd++;
      return null;
    }
    if (this.backlog > 0) return this.#consume(this.#queue[this.#queueStart++] ?? null);
    this.#queue = [];
    this.#queueStart = 0;
    this.#waitingSince = Date.now();
    return new Promise((reader) => {
      this.#readers.push(reader);
      this.#settle("waiting");
    });
  }

  #consume(input: Input, timing?: Pick<Turn, "delay">): Input {
    if (input === null) this.#readsPastEnd = 1;
    if (this.#options.forget) this.#printed = 0;
    else this.#turns.push({ output: this.#output, input, ...timing });
    this.#output = "";
    this.#options.onInput?.(input);
    return input;
  }

  #settle(state: Run["state"]): void {
    this.state = state;
    if (this.isOver) for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
    for (const watcher of this.#watchers.splice(0)) watcher();
    this.#options.onSettle?.();
  }
}
