// Node's event loop on a Machine's clock, so that a run can be repeated.

import type { Machine } from "../../machine/machine.js";
import { Wait } from "../../machine/waiting.js";

export type Callback = (...values: unknown[]) => unknown;

/** At a prompt, the line counts as typed sooner than a timer of so many milliseconds fires. */
const TYPING_MS = 1000;
const NANOSECONDS_IN_MS = 1_000_000;

export interface Keyboard {
  /** Whether the program listens for a line. */
  readonly isListening: boolean;
  /** Whether it has asked for that line. */
  readonly hasPrompted: boolean;
  /** No bytes are the end of input. */
  deliver(line: Uint8Array): void;
}

let timerCount = 0;

export class Timer {
  due = 0;
  keepsAlive = true;
  readonly id = ++timerCount;

  constructor(
    readonly loop: Loop,
    readonly fire: () => unknown,
    readonly delay: number,
    readonly repeats = false,
  ) {
    this.refresh();
  }

  refresh(): this {
    this.due = this.loop.time + this.delay;
    this.loop.timers.delete(this.id);
    this.loop.timers.set(this.id, this);
    return this;
  }

  ref(): this {
    this.keepsAlive = true;
    return this;
  }

  unref(): this {
    this.keepsAlive = false;
    return this;
  }

  hasRef(): boolean {
    return this.keepsAlive;
  }

  [Symbol.toPrimitive](): number {
    return this.id;
  }
}

export class Loop {
  /** The milliseconds that it has slept. */
  time = 0;
  readonly timers = new Map<number, Timer>();
  readonly #ticks: (() => unknown)[] = [];

  /** `settle` resolves once no microtask is left. `onError` gets what nothing caught. */
  constructor(
    readonly machine: Machine,
    readonly settle: (isLast: boolean) => Promise<void>,
    readonly onError: (error: unknown) => void,
  ) {
    timerCount = 0;
  }

  /** Calls into the program, unless that has been left. */
  call(action: () => unknown): void {
    for (let next: typeof action | undefined = action; next; next = this.#ticks.shift()) {
      try {
        if (this.machine.leftFor === undefined) next();
      } catch (error) {
        this.onError(error);
      }
    }
  }

  nextTick(action: () => unknown): void {
    if (this.#ticks.push(action) === 1) queueMicrotask(() => this.call(() => {}));
  }

  /** Fires the next timer or else reads a line, until there is nothing to do or the program is left. */
  async run(keyboard: Keyboard): Promise<void> {
    const { machine } = this;
    for (;;) {
      await this.settle(false);
      if (!keyboard.isListening && !this.#nextTimer(keyboard)) await this.settle(true);
      if (machine.leftFor !== undefined) return;
      const timer = this.#nextTimer(keyboard);
      if (timer) await this.#fire(timer);
      else if (!keyboard.isListening) return;
      else {
        const line = await this.#waitFor(() => machine.read(Infinity));
        this.call(() => keyboard.deliver(line));
      }
    }
  }

  #nextTimer({ isListening, hasPrompted }: Keyboard): Timer | undefined {
    const all = [...this.timers.values()];
    if (!all.some(({ keepsAlive }) => keepsAlive)) return undefined;
    const next = all.reduce((first, other) => (other.due < first.due ? other : first));
    const isLineSooner = isListening && hasPrompted && (next.repeats || next.delay >= TYPING_MS);
    return isLineSooner ? undefined : next;
  }

  async #fire(timer: Timer): Promise<void> {
    const pause = BigInt((timer.due - this.time) * NANOSECONDS_IN_MS);
    await this.#waitFor(() => this.machine.sleep(pause));
    this.time = timer.due;
    if (timer.repeats) timer.refresh();
    else this.timers.delete(timer.id);
    this.call(timer.fire);
  }

  /** None of the program is on the stack here, so it need not be left to wait. */
  async #waitFor<T>(call: () => T): Promise<T> {
    for (;;) {
      let wait: Wait;
      this.machine.canSuspend = true;
      try {
        return call();
      } catch (error) {
        if (!(error instanceof Wait)) throw error;
        wait = error;
      } finally {
        this.machine.canSuspend = false;
      }
      await wait.ready;
    }
  }
}
