// Timers, the clock and random numbers, all from the Machine.

import type { Machine } from "../../machine/machine.js";
import { type Callback, type Loop, Timer } from "./loop.js";

/** Node takes any other delay for 1 ms. */
const MAX_DELAY = 2 ** 31 - 1;
const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

type Functions = Record<string, (...values: never[]) => unknown>;

/** The modules `timers` and `timers/promises`. */
export function timersOf(loop: Loop): { timers: Functions; promises: Functions } {
  const start = (callback: Callback, values: unknown[], delay: number, repeats = false): Timer => {
    if (typeof callback !== "function")
      throw new TypeError('The "callback" argument must be of type function');
    return new Timer(loop, () => callback(...values), delay, repeats);
  };
  const delayOf = (ms: unknown): number =>
    Number(ms) >= 1 && Number(ms) <= MAX_DELAY ? Math.trunc(Number(ms)) : 1;
  const clear = (timer: unknown): void => void loop.timers.delete(Number(timer));
  const promises = {
    setTimeout: (ms: unknown, value: unknown) =>
      new Promise((done) => start(done, [value], delayOf(ms))),
    setImmediate: (value: unknown) => new Promise((done) => start(done, [value], 0)),
  };
  const timers = {
    setTimeout: Object.assign(
      (callback: Callback, ms: unknown, ...values: unknown[]) =>
        start(callback, values, delayOf(ms)),
      { [PROMISIFIED]: promises.setTimeout },
    ),
    setInterval: (callback: Callback, ms: unknown, ...values: unknown[]) =>
      start(callback, values, delayOf(ms), true),
    setImmediate: (callback: Callback, ...values: unknown[]) => start(callback, values, 0),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
  return { timers, promises };
}

export function dateOf(machine: Machine): DateConstructor {
  const now = (): number => Number(machine.now("realtime") / 1_000_000n);
  return new Proxy(Date, {
    apply: () => String(new Date(now())),
    construct: (real, values, kind) =>
      Reflect.construct(real, values.length > 0 ? values : [now()], kind),
    get: (real, key) => (key === "now" ? now : Reflect.get(real, key)),
  });
}

/** Stored seeds depend on these exact steps: six bytes, the first the least. */
export function randomOf(machine: Machine): () => number {
  const bytes = new Uint8Array(6);
  return () => {
    machine.random(bytes);
    return bytes.reduce((fraction, byte) => (fraction + byte) / 256, 0);
  };
}

/** `crypto`, which tells when it is asked for random numbers, since no seed fixes those. */
export function namingUnseeded(crypto: object, machine: Machine): object {
  return new Proxy(
    { ...crypto },
    {
      get(_, key) {
        const value = Reflect.get(crypto, key);
        if (typeof value !== "function" || !/^(?:random|getRandom)/.test(String(key))) return value;
        return (...values: unknown[]) => {
          machine.tell({ unseeded: `crypto.${String(key)}` });
          return value.apply(crypto, values);
        };
      },
    },
  );
}
