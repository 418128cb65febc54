// Where a program turns: two neighbouring values of one input, on which it does different things.

import { type Feature, type Shape, WEIGHTS } from "./features.js";
import type { Slot } from "./slots.js";

/** One side of such a turn. */
export interface Limit {
  readonly question: string;
  /** The number or, for a text, its length. */
  readonly value: number;
  readonly isLength: boolean;
  /** The lines by which this side shows. */
  readonly lines: readonly string[];
  /** Set if it is a limit of a computed value, as of a price, and so moves with the other inputs. */
  readonly isComputed: boolean;
  /** Of the run in which it was found. */
  readonly shape: Shape | undefined;
  readonly why: string;
  /** The same for two sides that test the same comparison. */
  readonly key: string;
}

/** One value that was tried. It has no shape if its run was left out. */
export interface Probe {
  readonly value: number;
  readonly shape: Shape | undefined;
}

/** Steps of halving, enough to get from ten thousand down to one. */
const MAX_HALVINGS = 14;
/** With more turns than this in one sweep, the output follows no limits, as that of a prime test. */
const MAX_TURNS = 8;

/** `probes` differ only in this Slot. `tryValue` runs one more. */
export async function limitsAmong(
  slot: Slot,
  probes: readonly Probe[],
  { unit, constants }: { unit: number; constants: readonly number[] },
  tryValue: (value: number) => Promise<Probe>,
): Promise<Limit[]> {
  const sorted = probes.filter(({ shape }) => shape).sort((one, other) => one.value - other.value);
  const areNear = (one: Probe, other: Probe): boolean => other.value - one.value < 1.5 * unit;
  const turns: [Probe, Probe][] = [];
  const leaps: typeof turns = [];
  for (const [index, high] of sorted.entries()) {
    const [before, low, after] = [sorted[index - 2], sorted[index - 1], sorted[index + 1]];
    if (!low) continue;
    const beside = [
      before && areNear(before, low) && [before, low],
      after && areNear(high, after) && [high, after],
    ];
    const isJump =
      areNear(low, high) &&
      beside.some(Boolean) &&
      beside.every((pair) => !pair || jumps([low, high], pair));
    if (low.shape?.key !== high.shape?.key) turns.push([low, high]);
    else if (isJump) leaps.push([low, high]);
  }
  const limits: Limit[] = [];
  const pending = [turns, leaps].flatMap((some) => (some.length > MAX_TURNS ? [] : some));
  for (let [low, high] of pending) {
    for (let step = 0; step < MAX_HALVINGS && !areNear(low, high); step++) {
      const middle = await tryValue(Math.round((low.value + high.value) / 2 / unit) * unit);
      if (!middle.shape) break;
      const isBetween = ![low, high].some(({ shape }) => shape?.key === middle.shape?.key);
      if (isBetween && limits.length < 2 * MAX_TURNS) pending.push([middle, high]);
      if (middle.shape.key === low.shape?.key) low = middle;
      else high = middle;
    }
    if (areNear(low, high)) limits.push(...sidesOf(slot, low, high, constants));
  }
  return limits;
}

/** Whether some printed number changes much more in the first step than in the one beside it. */
function jumps(step: readonly Probe[], beside: readonly Probe[]): boolean {
  const changeIn = ([low, high]: readonly Probe[], index: number): number =>
    Number(high?.shape?.numbers[index]?.text) - Number(low?.shape?.numbers[index]?.text);
  const counts = new Set([...step, ...beside].map(({ shape }) => shape?.numbers.length));
  return (
    counts.size === 1 &&
    !!step[0]?.shape?.numbers.some(({ text }, index) => {
      const [own, other] = [changeIn(step, index), changeIn(beside, index)];
      const rounding = 10 ** -(text.split(".")[1]?.length ?? 0);
      return (
        Math.abs(own) > Math.abs(other) &&
        Math.abs(own - other) > Math.abs(other) / 2 + 1.5 * rounding
      );
    })
  );
}

function sidesOf(
  { question, isNumber }: Slot,
  low: Probe,
  high: Probe,
  constants: readonly number[],
): Limit[] {
  const [lower, upper] = [low, high].map(({ value }) => Number(value.toFixed(4))) as [
    number,
    number,
  ];
  // Of the two, the rounder one is most likely the limit that the assignment names.
  const roundness = (value: number): number =>
    [0.1, 1, 5, 10].filter((each) => value % each === 0).length;
  const named = [lower, upper].filter((value) => value === 0 || constants.includes(value));
  const limit =
    (named[1] === undefined ? named[0] : undefined) ??
    (roundness(lower) > roundness(upper) ? lower : upper);
  const name = isNumber ? `the limit ${limit}` : `a length of ${limit}`;
  return [[lower, low, high] as const, [upper, high, low] as const].map(([value, own, other]) => {
    const lines = [...new Set(own.shape?.lines)];
    const special = lines.filter((line) => !other.shape?.lines.includes(line));
    const isComputed = named.length === 0 && own.shape?.key !== other.shape?.key;
    const key = isComputed ? `${own.shape?.key} from ${other.shape?.key}` : `${question} ${value}`;
    const where = value === limit ? "at" : value < limit ? "just below" : "just above";
    return {
      key,
      isComputed,
      shape: own.shape,
      question,
      value,
      isLength: !isNumber,
      lines: special[0] ? special : lines,
      why: `${where} ${name}`,
    };
  });
}

/**
 * The limits that a run stands at. In one that is not `isFull`, two refused inputs would hide each
 * other, so only the run counts in which a limit was found.
 */
export function limitFeatures(
  limits: readonly Limit[],
  slots: readonly Slot[],
  shape: Shape,
  isFull: boolean,
): Feature[] {
  const isAt = ({ question, value, isLength, lines }: Limit): boolean =>
    slots.some(
      (slot) =>
        slot.question === question &&
        slot.isNumber !== isLength &&
        (isLength ? slot.text.length : Number(slot.text)) === value,
    ) && lines.every((line) => shape.lines.includes(line));
  return limits
    .filter((limit) => (isFull && !limit.isComputed ? isAt(limit) : limit.shape === shape))
    .map(({ key, why }) => ({
      key: `limit ${key}`,
      weight: WEIGHTS.limit,
      why,
    }));
}
