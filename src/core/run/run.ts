import type { Input, News, Program, ReadOptions, SourceLine } from "../stdio/stdio.js";
import { MAX_OUTPUT, MB } from "../text/limits.js";
import { argvOf } from "../transcript/argv.js";
import type { Printed, Transcript, Turn } from "../transcript/transcript.js";
import { errorOf, type Failure, failureOf, MAX_READS_PAST_END, timedOut } from "./failure.js";

export interface RunOptions {
  seed?: number | undefined;
  /** The command line. */
  argv?: string | undefined;
  /** Typed ahead, before the program starts. */
  inputs?: readonly Input[];
  /** The seconds that the program may go on without reading or ending. */
  timeout?: number | undefined;
  /** Keeps no transcript, so that a run of any length fits in memory. */
  forget?: boolean;
  /** Someone is watching, so a sleep takes its time. */
  paced?: boolean;
  /** As under an autograder: there is no terminal, and only `onOutput` gets stderr. */
  piped?: boolean;
  onOutput?(text: string, stream?: "stderr"): void;
  /** The program has read this input. */
  onInput?(input: Input, isHidden: boolean): void;
  onNews?(news: Exclude<News, { echoed: boolean }>): void;
  /** The program now waits for input that is not there yet, or is over. */
  onSettle?(): void;
}

/** A time limit is counted in steps, so that other work that blocks this thread uses up only one. */
const TIME_STEPS = 10;
/** A day, in seconds: far less than would overflow a timer. */
const MAX_SLEEP = 86_400;
const ENDLESS_OUTPUT: Failure = {
  kind: "flood",
  message: `endless output: stopped after ${MAX_OUTPUT / MB} MB`,
};
const ENDLESS_READS: Failure = {
  kind: "flood",
  message: "endless loop: the program keeps reading after the end of input",
};
const STOPPED: Failure = { kind: "crash", message: "the run was stopped" };

/** Seconds. Wide enough that two commands started together rarely get the same seed. */
const SEED_SPREAD = 600;
let lastSeed = 0;

/** A Machine's clock starts at the seed, so it is about now, in seconds. It is never given twice. */
export function freshSeed(): number {
  lastSeed = Math.max(lastSeed + 1, Math.floor(Date.now() / 1000 - Math.random() * SEED_SPREAD));
  return lastSeed;
}

/** A Program that has been started. It enforces the limits on time, output and endless reading. */
export class Run {
  state: "running" | "waiting" | "ended" | "stopped" = "running";
  failure: Failure | undefined;
  /** Starts as the option `paced`, and may be changed on the way. */
  isPaced: boolean;
  /** Whether the latest read is of a line that must not be echoed. */
  isHidden = false;
  /** The only inputs that the latest read takes, if it does not take all. */
  answers: readonly Input[] | undefined;
  /** Those of them that are worth a button. */
  offered: readonly Input[] | undefined;
  /** The latest input that was not among them, until one is read. */
  refused: Input | undefined;
  /** Known from the start. The transcript has it only once the program has used it. */
  readonly seed: number;

  readonly #options: RunOptions;
  readonly #turns: Turn[] = [];
  readonly #readers: ((input: Input) => void)[] = [];
  readonly #watchers: (() => void)[] = [];
  readonly #life = new AbortController();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #alarm: ReturnType<typeof setTimeout> | undefined;
  #queue: Input[];
  #queueStart = 0;
  #output = "";
  #pauses: { at: number; seconds: number }[] = [];
  #printed = 0;
  #readsPastEnd = 0;
  #seedAsked = false;
  #looping: SourceLine | undefined;
  #ending: Transcript["ending"] = "wait";
  #waitingSince = 0;

  constructor(program: Program, options: RunOptions = {}) {
    this.#options = options;
    this.isPaced = !!options.paced;
    this.seed = options.seed ?? freshSeed();
    this.#queue = [...(options.inputs ?? [])];
    // Started a moment later, so that no callback fires before the caller holds the Run.
    Promise.resolve()
      .then(() => this.#execute(program))
      .catch((error: unknown) => this.stop(failureOf(error)));
  }

  get transcript(): Transcript {
    const seed = this.#seedAsked && { seed: this.seed };
    const { argv } = this.#options;
    const turns = [...this.#turns];
    return { turns, ...this.#latest, ending: this.#ending, ...seed, ...(argv && { argv }) };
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
    if (this.#readers[0] && this.#refuses(input)) {
      this.#settle("waiting");
      return;
    }
    const reader = this.#readers.shift();
    if (!reader) {
      this.#queue.push(input);
      return;
    }
    const others = input === null ? this.#readers.splice(0) : [];
    if (this.#readers.length === 0) this.state = "running";
    this.#consume(input, { delay: (Date.now() - this.#waitingSince) / 1000 });
    for (const each of [reader, ...others]) each(input);
  }

  /** Resolves once the program waits or is over. */
  async settled(): Promise<void> {
    if (this.state === "running") await new Promise<void>((done) => this.#watchers.push(done));
  }

  /** Abandons the program: its reads never finish and its writes throw. */
  stop(failure?: Failure): void {
    if (this.isOver) return;
    this.failure = failure;
    if (failure) this.#ending = 1;
    this.#settle("stopped");
  }

  get #latest(): Printed {
    return { output: this.#output, ...(this.#pauses[0] && { pauses: [...this.#pauses] }) };
  }

  async #execute(program: Program): Promise<void> {
    if (this.isOver) return;
    this.#resetTimer();
    const code = await program({
      argv: argvOf(this.#options.argv),
      write: (text, stream) => this.#write(String(text), stream),
      readLine: (options) => this.#read(options),
      sleep: (seconds) => this.#sleep(seconds),
      tell: (news) => this.#tell(news),
      seed: () => {
        this.#seedAsked = true;
        return this.seed;
      },
      givenSeed: this.seed,
      isPiped: !!this.#options.piped,
      ahead: () => this.#queue.slice(this.#queueStart),
      signal: this.#life.signal,
    });
    if (!Number.isInteger(code ?? 0)) {
      throw new Error(`the program returned ${code}, not an exit code`);
    }
    if (this.isOver) return;
    this.#ending = code ?? 0;
    this.#settle("ended");
  }

  #write(text: string, stream?: "stderr"): void {
    this.#printed += text.length;
    if (this.#printed > MAX_OUTPUT) this.#stopLoop(ENDLESS_OUTPUT);
    if (this.state === "stopped") throw errorOf(this.failure ?? STOPPED);
    if (this.isOver) return;
    if (stream !== "stderr" || !this.#options.piped) this.#output += text;
    this.#options.onOutput?.(text, stream);
  }

  async #sleep(seconds: number): Promise<void> {
    if (this.isOver) return new Promise(() => {});
    if (!(seconds > 0)) return;
    const at = this.#output.length;
    const before = this.#pauses.at(-1)?.at === at ? this.#pauses.pop() : undefined;
    this.#pauses.push({ at, seconds: Math.min(MAX_SLEEP, seconds + (before?.seconds ?? 0)) });
    if (!this.isPaced) return;
    clearTimeout(this.#timer);
    await new Promise<void>((wake) => {
      this.#alarm = setTimeout(wake, Math.min(seconds, MAX_SLEEP) * 1000);
    });
    this.#resetTimer();
  }

  #tell(news: News): void {
    if (this.isOver) return;
    if ("loading" in news) {
      this.#resetTimer();
      if (news.loading !== undefined) clearTimeout(this.#timer);
    }
    if ("looping" in news) this.#looping = news.looping;
    if ("echoed" in news) {
      const { hidden: _guess, ...turn } = this.#turns.pop() ?? { output: "", input: "" };
      this.#turns.push(news.echoed ? turn : { ...turn, hidden: true });
    } else this.#options.onNews?.(news);
  }

  async #read(options: ReadOptions | undefined): Promise<Input> {
    this.isHidden = !!options?.hidden;
    this.answers = options?.answers;
    this.offered = this.answers?.slice(0, options?.offered);
    if (this.#readsPastEnd > MAX_READS_PAST_END) this.#stopLoop(ENDLESS_READS);
    if (this.isOver) return new Promise(() => {});
    if (this.#readsPastEnd > 0) {
      this.#readsPastEnd++;
      return null;
    }
    const next = this.backlog > 0 ? this.#queue[this.#queueStart++] : undefined;
    if (next !== undefined && !this.#refuses(next)) return this.#consume(next);
    this.#queue = [];
    this.#queueStart = 0;
    this.#waitingSince = Date.now();
    return new Promise((reader) => {
      if (this.#readers.push(reader) === 1) this.#settle("waiting");
    });
  }

  #refuses(input: Input): boolean {
    this.refused = this.answers?.includes(input) === false ? input : undefined;
    return this.refused !== undefined;
  }

  #consume(input: Input, timing?: Pick<Turn, "delay">): Input {
    if (input === null) this.#readsPastEnd = 1;
    const hidden = this.isHidden && input !== null;
    if (this.#options.forget) this.#printed = 0;
    else this.#turns.push({ ...this.#latest, input, ...timing, ...(hidden && { hidden }) });
    this.#output = "";
    this.#pauses = [];
    this.#looping = undefined;
    this.#resetTimer();
    this.#options.onInput?.(input, hidden);
    return input;
  }

  #stopLoop(failure: Failure): void {
    this.stop({ ...failure, ...(this.#looping && { source: this.#looping }) });
  }

  #settle(state: Run["state"]): void {
    this.state = state;
    this.#resetTimer();
    if (this.isOver) {
      clearTimeout(this.#alarm);
      this.#life.abort();
    }
    for (const watcher of this.#watchers.splice(0)) watcher();
    this.#options.onSettle?.();
  }

  #resetTimer(steps = TIME_STEPS): void {
    const { timeout } = this.#options;
    clearTimeout(this.#timer);
    if (!timeout || this.state !== "running") return;
    if (steps === 0) this.#stopLoop(timedOut(timeout));
    else this.#timer = setTimeout(() => this.#resetTimer(steps - 1), (timeout * 1000) / TIME_STEPS);
  }
}

/** Runs a program until it has used up the inputs, ends or fails. */
export async function runThrough(program: Program, options: RunOptions): Promise<Run> {
  const run = new Run(program, options);
  await run.settled();
  run.stop();
  return run;
}
