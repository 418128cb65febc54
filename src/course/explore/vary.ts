// What else could be typed.

import { optionsIn, type Plan } from "./plan.js";
import { isSame } from "./prompts.js";
import { type Slot, slotsOf, withNumber, withText } from "./slots.js";
import type { Vocabulary } from "./vocabulary.js";

/** Gives a whole number below its argument. */
export type Dice = (sides: number) => number;

const SENTENCE = "The quick brown fox, jumping over 2 lazy dogs, yawned at Zoe and Alex!";
/** Within an int of 32 bits. */
const LARGE = [1234567, 1000000000];
/** A constant up to this may be a length, and this is the longest line that is tried. */
const MAX_LENGTH = 120;

/** The least step of a Slot's number. */
export function unitOf({ text }: Slot, { readsDecimals }: Vocabulary): number {
  return 10 ** -(text.split(".")[1]?.length ?? Number(readsDecimals));
}

const around = (values: readonly number[], unit: number): number[] =>
  values.flatMap((value) => [value, value - unit, value + unit]);

/** The values at which a program is likely to turn: its constants, the other inputs, and 0. */
export function edgesFor(
  slot: Slot,
  plan: Plan,
  vocabulary: Vocabulary,
  printed: readonly number[],
): number[] {
  const own = Number(slot.text);
  const others = slotsOf(plan).flatMap((each) =>
    each.isNumber && (each.line !== slot.line || each.from !== slot.from) ? Number(each.text) : [],
  );
  const [first = 0, second = 0] = others;
  const multiples = vocabulary.divisors.flatMap((divisor) => {
    const below = Math.floor(own / divisor) * divisor;
    return [below, below + divisor];
  });
  const unit = unitOf(slot, vocabulary);
  const turning = [0, ...vocabulary.numbers, ...others.slice(0, 4)];
  const all = [
    own,
    ...around(turning, unit),
    ...multiples,
    -own,
    2 * own + 1,
    10 * own,
    first + second,
    Math.abs(first - second),
    ...printed,
  ];
  return [...new Set(all.map((value) => Number((Math.round(value / unit) * unit).toFixed(4))))];
}

export function numberFor(slot: Slot, plan: Plan, vocabulary: Vocabulary, dice: Dice): number {
  const own = Number(slot.text);
  const others = slotsOf(plan).filter(({ isNumber }) => isNumber);
  const unit = unitOf(slot, vocabulary);
  const pick = <T>(all: readonly T[]): T => all[dice(all.length)] as T;
  const near = (): number => dice(Math.ceil((2 * Math.abs(own) + 9) / unit)) * unit;
  const ways = [
    () => Number(pick(others).text),
    () => Number(pick(others).text) + pick([-unit, unit]),
    () => pick(edgesFor(slot, plan, vocabulary, [])),
    () => pick([-own, -near(), 0, 1, -1]),
    () => pick([10 * own, 100 * own + dice(10), Math.trunc(own / 10), pick(LARGE) + dice(1000)]),
    near,
    near,
  ];
  const value = pick(ways)();
  return Math.abs(value) < 2 ** 31 ? value : own;
}

/** A letter or a command is chosen from a list, and is no free text. */
export const isChoice = ({ text }: Slot, { texts }: Vocabulary): boolean =>
  text.length === 1 || texts.includes(text);

export function textsFor(slot: Slot, plan: Plan, vocabulary: Vocabulary): string[] {
  const { texts, letters, numbers } = vocabulary;
  const { text } = slot;
  const words = text.split(" ");
  const others = slotsOf(plan).flatMap((each) =>
    each.isNumber ? [] : [each.text, ...each.text.split(" ")],
  );
  const named = [...optionsIn(slot.prompt), ...texts, ...others];
  const cases = [
    text.toUpperCase(),
    text.toLowerCase(),
    text.charAt(0).toUpperCase() + text.slice(1),
  ];
  if (isChoice(slot, vocabulary)) return [...new Set([...named, ...cases, "x", "", text + text])];
  const lengths = around(
    numbers.filter((each) => each > 2 && each < MAX_LENGTH),
    1,
  );
  const ofLength = (length: number): string =>
    (text || "a").repeat(length).slice(0, length).replace(/ $/, "a");
  const mirrored = text + [...text].reverse().join("");
  const set = letters.join("");
  return [
    ...new Set([
      ...[
        "",
        text.slice(0, 1),
        text.slice(0, -1),
        text.slice(1),
        ...cases,
        mirrored,
        mirrored.toUpperCase(),
      ],
      ...[
        `${text} ${text}`,
        `${text}  az`,
        ` ${text} `,
        `${text}!`,
        `${text}09`,
        `Z${text}A`,
        "xyz XYZ",
        "12345",
        "?!., -",
      ],
      ...[
        SENTENCE,
        SENTENCE.slice(0, 19),
        set,
        set.toUpperCase(),
        `${set.slice(0, 9)} b ${set.slice(0, 9)}`,
      ],
      ...named.map((word) => [word, ...words.slice(1)].join(" ")),
      ...(words[1] ? named.map((word) => [...words.slice(0, -1), word].join(" ")) : []),
      ...letters.flatMap((letter) => [letter + text, text + letter]),
      ...[...lengths, MAX_LENGTH].map(ofLength),
    ]),
  ];
}

/** The plan with one change by chance. `others` start with a sample, and lend their answers. */
export function varied(
  plan: Plan,
  others: readonly Plan[],
  vocabulary: Vocabulary,
  dice: Dice,
): Plan {
  const slots = slotsOf(plan);
  const originals = new Map(
    slotsOf(others[0] ?? plan).map(({ question, text }) => [question, text]),
  );
  const [slot, other] = [slots[dice(slots.length)], slots[dice(slots.length)]];
  const roll = dice(12);
  if (roll === 0) return { ...plan, seed: plan.seed + 1 + dice(1000) };
  const spliced = roll <= 2 && withOtherRound(plan, others[dice(others.length)] ?? plan, dice);
  if (spliced) return spliced;
  if (!slot || !other) return plan;
  if (!slot.isNumber) {
    // Changes to a changed text would pile up into one that nobody can read.
    const texts = textsFor(
      { ...slot, text: originals.get(slot.question) ?? slot.text },
      plan,
      vocabulary,
    );
    const text = texts[dice(texts.length)] ?? "";
    const at = dice(slot.text.length + 1);
    const mixed =
      slot.text.slice(0, at) + text.slice(0, 1 + dice(4)) + slot.text.slice(at + dice(2));
    return withText(plan, slot, roll > 8 && !isChoice(slot, vocabulary) ? mixed : text);
  }
  if (roll === 3 && other.isNumber) {
    const [first, last] =
      slot.line === other.line && slot.from > other.from ? [other, slot] : [slot, other];
    return withText(withText(plan, last, first.text), first, last.text);
  }
  const isList =
    vocabulary.splitsLines && slots.filter(({ line }) => line === slot.line).length > 3;
  if (roll === 4 && isList) return withText(plan, slot, `${slot.text} ${other.text}`);
  if (roll === 5 && isList && slot.from > 0)
    return withText(plan, { ...slot, from: 0, to: slot.from }, "");
  return withNumber(plan, slot, numberFor(slot, plan, vocabulary, dice));
}

/** A round goes from one prompt to its next turn, as from a menu back to it. This adds or drops one. */
function withOtherRound(plan: Plan, lender: Plan, dice: Dice): Plan | undefined {
  const isDropped = dice(4) === 0;
  const { answers } = isDropped ? plan : lender;
  const from = dice(answers.length);
  const first = answers[from];
  const to = answers.findIndex(
    ({ prompt }, index) => index > from && first && isSame(prompt, first.prompt),
  );
  if (!first || to < 0) return undefined;
  const own = [...plan.answers];
  const places = own.flatMap(({ prompt }, index) => (isSame(prompt, first.prompt) ? index : []));
  if (isDropped) own.splice(from, to - from);
  else own.splice(places[dice(places.length)] ?? own.length, 0, ...answers.slice(from, to));
  return { ...plan, answers: own };
}
