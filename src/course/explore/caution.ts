// A run that must be stopped costs seconds. This learns which numbers to keep away from.

import type { Plan } from "./plan.js";
import { type Slot, slotsOf } from "./slots.js";

/** After so many stops, only numbers near the samples' are tried; and after so many, nothing. */
const [WARY_AFTER, MAX_STOPS] = [4, 12];

const numbersIn = (plan: Plan): Slot[] => slotsOf(plan).filter(({ isNumber }) => isNumber);
const sizeOf = ({ text }: Slot): number => Math.abs(Number(text));
const sideOf = ({ question, text }: Slot): string => `${question} ${Math.sign(Number(text))}`;

export class Caution {
  /** For each question and sign, the least size at which a run was stopped. */
  readonly #tooLarge = new Map<string, number>();
  readonly #usualSize: number;
  #stops = 0;

  constructor(samples: readonly Plan[]) {
    this.#usualSize = Math.max(1, ...samples.flatMap(numbersIn).map(sizeOf));
  }

  allows(plan: Plan): boolean {
    const isUsual = (slot: Slot): boolean =>
      Number(slot.text) > 0 && sizeOf(slot) <= 2 * this.#usualSize;
    const isSafe = (slot: Slot): boolean =>
      (this.#stops < WARY_AFTER || isUsual(slot)) &&
      sizeOf(slot) < (this.#tooLarge.get(sideOf(slot)) ?? Infinity);
    return this.#stops < MAX_STOPS && numbersIn(plan).every(isSafe);
  }

  /** Each number of a stopped run that goes beyond those of the `good` runs is taken for a cause. */
  learn(stopped: Plan, good: readonly Plan[]): void {
    this.#stops++;
    const known = good.flatMap(numbersIn);
    for (const slot of numbersIn(stopped)) {
      const side = sideOf(slot);
      if (!known.some((other) => sideOf(other) === side && sizeOf(other) >= sizeOf(slot)))
        this.#tooLarge.set(side, Math.min(sizeOf(slot), this.#tooLarge.get(side) ?? Infinity));
    }
  }
}
