// A date's hard cases need its three numbers changed at once, which chance seldom does.

import { type Feature, WEIGHTS } from "./features.js";
import type { Plan } from "./plan.js";
import { type Slot, slotsOf, withNumber } from "./slots.js";

const HARD_DATES: readonly (readonly [year: number, month: number, day: number, why: string])[] = [
  [2024, 2, 28, "the end of February in a leap year"],
  [2024, 2, 29, "a leap day"],
  [2023, 2, 29, "29 February in a common year"],
  [1900, 2, 29, "29 February in 1900, which is no leap year"],
  [2000, 2, 29, "29 February in 2000, which is a leap year"],
  [2023, 12, 31, "the end of a year"],
  [2023, 4, 31, "a day past the end of its month"],
];

/** The year, the month and the day, if the plan seems to type a date. */
function dateIn(plan: Plan): Slot[] {
  const numbers = slotsOf(plan).filter(({ isNumber }) => isNumber);
  const at = numbers.findIndex(({ text }) => /^(?:1[5-9]|2[01])\d\d$/.test(text));
  const year = numbers[at];
  const [one, other] = at >= 2 ? numbers.slice(at - 2, at) : numbers.slice(at + 1, at + 3);
  if (!year || !one || !other || ![one, other].every(({ text }) => /^[0-3]?\d$/.test(text)))
    return [];
  const isOneLine = one.line === other.line;
  if (!isOneLine && !/day|month/i.test(one.prompt)) return [];
  const hint = /\bdd?\W+mm?\b|\bday\b(?<!month.*)/i.test(one.prompt);
  return Number(one.text) > 12 || hint ? [year, other, one] : [year, one, other];
}

export function withHardDates(plan: Plan): Plan[] {
  const slots = dateIn(plan);
  // From the right, so that a change of length moves no Slot that is still to come.
  const order = slots.toSorted((one, other) => other.from - one.from);
  return HARD_DATES.slice(0, slots[0] ? undefined : 0).map((date) =>
    order.reduce((now, slot) => withNumber(now, slot, Number(date[slots.indexOf(slot)])), plan),
  );
}

/** The `sample` says which numbers are the year, the month and the day. */
export function dateFeatures(plan: Plan, sample: Plan): Feature[] {
  const slots = slotsOf(plan);
  const typed = dateIn(sample).map(({ question }) =>
    Number(slots.find((each) => each.question === question)?.text),
  );
  return HARD_DATES.filter(
    (date) => typed[0] && typed.every((value, index) => value === date[index]),
  ).map(([, , , why]) => ({ key: why, weight: WEIGHTS.output, why }));
}
