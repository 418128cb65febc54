// Other values in one Slot, with all else as it was, and the limits that lie between them.

import type { Shape } from "./features.js";
import { type Limit, limitsAmong, type Probe } from "./limits.js";
import type { Plan } from "./plan.js";
import { type Slot, withNumber, withText } from "./slots.js";
import { edgesFor, isChoice, textsFor, unitOf } from "./vary.js";
import type { Vocabulary } from "./vocabulary.js";

export interface Sweeping {
  readonly vocabulary: Vocabulary;
  /** How many values may be tried, before the search between them. */
  readonly room: number;
  /** Gives nothing for a run that is left out. */
  run(plans: readonly Plan[]): Promise<({ shape: Shape } | undefined)[]>;
}

/** So few are run at a time, so that a value which hangs spares the larger ones. */
const AT_ONCE = 4;
/** A shorter text is taken for a choice. */
const MIN_LENGTH = 3;

export async function sweep(
  { plan, shape }: { plan: Plan; shape: Shape },
  slot: Slot,
  { vocabulary, room, run }: Sweeping,
): Promise<Limit[]> {
  const shapesOf = async (plans: readonly Plan[]): Promise<(Shape | undefined)[]> => {
    const shapes: (Shape | undefined)[] = [];
    for (let from = 0; from < plans.length; from += AT_ONCE)
      for (const each of await run(plans.slice(from, from + AT_ONCE))) shapes.push(each?.shape);
    return shapes;
  };
  const limitsOf = (
    probes: Probe[],
    unit: number,
    planAt: (value: number) => Plan,
  ): Promise<Limit[]> =>
    limitsAmong(slot, probes, { unit, constants: vocabulary.numbers }, async (value) => ({
      value,
      shape: (await shapesOf([planAt(value)]))[0],
    }));

  if (slot.isNumber) {
    const printed = shape.numbers.slice(-3).map(({ text }) => Number(text) || 0);
    const values = edgesFor(slot, plan, vocabulary, printed)
      .slice(0, room)
      .sort((one, other) => Math.abs(one) - Math.abs(other));
    const planAt = (value: number): Plan => withNumber(plan, slot, value);
    const shapes = await shapesOf(values.map(planAt));
    const probes = values.map((value, index) => ({ value, shape: shapes[index] }));
    return limitsOf(probes, unitOf(slot, vocabulary), planAt);
  }
  const texts = textsFor(slot, plan, vocabulary).slice(0, room);
  const shapes = await shapesOf(texts.map((text) => withText(plan, slot, text)));
  if (slot.text.length < MIN_LENGTH || isChoice(slot, vocabulary)) return [];
  // Only the same text, cut or repeated, shows a limit of length.
  const ofLength = (length: number): string => slot.text.repeat(length).slice(0, length);
  const probes = texts.flatMap((text, index) =>
    text && ofLength(text.length).startsWith(text.slice(0, -1))
      ? { value: text.length, shape: shapes[index] }
      : [],
  );
  return limitsOf(probes, 1, (length) => withText(plan, slot, ofLength(length)));
}
