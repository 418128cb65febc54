// What a run shows. Runs are picked for the features that no other has shown.

import { quote } from "../../core/text/visible.js";
import { inputsOf } from "../../core/transcript/transcript.js";
import { contentLeft, type Outcome, writtenNames } from "../../judge/outcome.js";
import type { Plan } from "./plan.js";
import { type Slot, slotsOf } from "./slots.js";
import { TOKEN, type Vocabulary } from "./vocabulary.js";

export interface Feature {
  readonly key: string;
  /** How likely a test with it is to catch a fault that others miss. */
  readonly weight: number;
  /** For a person, as in "at the limit 250". */
  readonly why: string;
}

/** What a run printed and wrote, with all that varies from run to run set apart. */
export interface Shape {
  /** Each line with only the solution's own words. */
  readonly lines: readonly string[];
  readonly numbers: readonly {
    readonly line: string;
    readonly place: number;
    readonly text: string;
  }[];
  /** The same for two runs that have the same kinds of line. */
  readonly key: string;
}

export const WEIGHTS = { output: 12, limit: 8, equal: 3, special: 3, kind: 1.5, detail: 0.7 };
/** Numbers that are compared with each other. */
const MAX_RELATED = 6;

export function shapeOf(outcome: Outcome, { printable, letters }: Vocabulary): Shape {
  const { transcript } = outcome;
  const parts = [...transcript.turns, transcript].map(({ output }) => output);
  const files = writtenNames(outcome).map((name) => contentLeft(outcome, name) ?? "");
  const numbers: Shape["numbers"][number][] = [];
  const typed = new Set(
    inputsOf(transcript)
      .join(" ")
      .match(/\p{L}{3,}/gu),
  );
  const lines = [...parts, ...files]
    .flatMap((text) => text.split("\n").filter((line) => line.trim()))
    .map((text) => {
      const tokens = text.match(TOKEN) ?? [];
      const own = tokens.filter((token) => printable.has(token) && !typed.has(token));
      const words = own.filter((token) => /\p{L}/u.test(token));
      // A line without words may be a drawing.
      const line = [
        ...new Set(
          words[0] ? words : own.filter((token) => letters.includes(token) && !/\d/.test(token)),
        ),
      ].join(" ");
      const printed = tokens.filter((token) => /^-?\d[\d.,]*$/.test(token));
      numbers.push(...printed.map((each, place) => ({ line, place, text: each })));
      return line;
    });
  lines.push(`exit code ${transcript.ending}`);
  return { lines, numbers, key: [...new Set(lines)].sort().join("\n") };
}

export interface Setting {
  /** False for a run that stops early, in which what was typed is likely to matter less. */
  readonly isFull: boolean;
  /** How many numbers a sample has. Any further ones are not compared with each other. */
  readonly related: number;
}

export function featuresOf(
  plan: Plan,
  shape: Shape,
  vocabulary: Vocabulary,
  { isFull, related }: Setting,
): Feature[] {
  const slots = slotsOf(plan);
  const numbers = slots.filter(({ isNumber }) => isNumber);
  const typed = [
    ...slots.flatMap((slot) =>
      slot.isNumber ? inNumber(slot, shape, vocabulary) : inText(slot, vocabulary),
    ),
    ...among(numbers.slice(0, Math.min(MAX_RELATED, related)), shape),
    feature(
      `count ${Math.min(plan.answers.length, 3)} ${Math.round(Math.log2(plan.answers.length + 1))}`,
      "kind",
      "another number of inputs",
    ),
  ];
  const share = isFull ? 1 : 0.2;
  return [
    ...inOutput(shape),
    ...typed.map((each) => ({
      ...each,
      key: `${isFull} ${each.key}`,
      weight: share * each.weight,
    })),
  ];
}

const feature = (key: string, weight: keyof typeof WEIGHTS, why: string): Feature => ({
  key,
  weight: WEIGHTS[weight],
  why,
});

function inOutput({ lines, numbers, key }: Shape): Feature[] {
  return [
    ...lines.map((line) => feature(`line ${line}`, "output", "output that no sample shows")),
    ...lines.map((line, index) =>
      feature(`pair ${lines[index - 1]}\n${line}`, "kind", "output in another order"),
    ),
    feature(`all ${key}`, "kind", "another mix of output"),
    ...numbers.flatMap(({ line, place, text }) => {
      const value = Number(text.replaceAll(",", ""));
      const at = `printed ${line} ${Math.min(place, 3)}`;
      const sign = ["a negative number", "0", "a positive number"][Math.sign(value) + 1];
      return [
        feature(`${at} ${sign}`, "kind", `it prints ${sign}`),
        feature(
          `${at} ${value === 1} ${/^0\d|\.0|0$/.test(text)} ${Math.min(text.length, 7)}`,
          "detail",
          `it prints ${text}`,
        ),
      ];
    }),
  ];
}

function inNumber({ text, question }: Slot, shape: Shape, { divisors }: Vocabulary): Feature[] {
  const value = Number(text);
  const digits = String(Math.trunc(Math.abs(value)));
  const sign = value < 0 ? "negative" : "positive";
  const size =
    digits.length > 6
      ? "very large"
      : digits.length > 2
        ? "large"
        : digits.length > 1
          ? "two-digit"
          : "one-digit";
  const traits = [
    value === 0
      ? feature("zero", "special", "an input is 0")
      : feature(sign, "special", `an input is ${sign}`),
    feature(`${sign} ${size}`, "kind", `a ${size} ${sign} number`),
    !Number.isInteger(value) && feature("fraction", "special", "a number with a fraction"),
    Math.abs(value) === 1 && feature("one", "kind", `an input is ${text}`),
    /.0$/.test(digits) && feature(`${sign} ends in 0`, "detail", "a number that ends in 0"),
    /0[1-9]/.test(digits) && feature("has 0", "detail", "a number with a 0 inside"),
    feature(
      `parity ${Math.trunc(value) & 1}`,
      "detail",
      "an odd number for an even one, or the reverse",
    ),
    divisors[0] &&
      feature(
        `${divisors.map((each) => value % each === 0)} ${shape.key}`,
        "special",
        `${text} divides otherwise`,
      ),
  ];
  return traits.flatMap((each) => (each ? { ...each, key: `${question} ${each.key}` } : []));
}

const TRAITS: readonly (readonly [RegExp, why: string])[] = [
  [/^$/, "an empty line"],
  [/^.$/, "a single character"],
  [/\S \S/, "several words"],
  [/ {2}/, "two spaces in a row"],
  [/^ | $/, "a space at an end of the line"],
  [/\p{Lu}/u, "capital letters"],
  [/^\P{Lu}+$/u, "no capital letter"],
  [/^\P{Ll}{2,}$/u, "no small letter"],
  [/\d/, "digits in a text"],
  [/[^\p{L}\d ]/u, "punctuation"],
  [/(\p{L})\1/u, "a doubled letter"],
  [/.{16}/, "a longer line"],
  [/.{60}/, "a long line"],
];

function inText({ text, question }: Slot, { letters, texts }: Vocabulary): Feature[] {
  const named = (letter = ""): boolean => letters.includes(letter);
  const traits = [
    ...TRAITS.flatMap(([pattern, why]) => (pattern.test(text) ? feature(why, "special", why) : [])),
    ...[...new Set([...letters, ..."azAZ09"])].flatMap((letter) =>
      text.includes(letter) ? feature(`has ${letter}`, "kind", `a text with ${quote(letter)}`) : [],
    ),
    ...text
      .split(" ")
      .flatMap((word) =>
        texts.includes(word) ? feature(`word ${word}`, "special", `the answer ${quote(word)}`) : [],
      ),
    feature(`first ${named(text[0])}`, "kind", "another first letter"),
    feature(`last ${named(text.at(-1))}`, "kind", "another last letter"),
    feature(`length ${text.length & 1}`, "detail", "another length"),
  ];
  return traits.map((each) => ({ ...each, key: `${question} ${each.key}` }));
}

/** How the numbers stand to each other, and which of them the output repeats. */
function among(slots: readonly Slot[], shape: Shape): Feature[] {
  const values = slots.map(({ text }) => Number(text));
  if (values.length < 2) return [];
  const pairs = values.flatMap((one, first) =>
    values
      .slice(first + 1)
      .map((other, step) =>
        one === other
          ? feature(`equal ${first} ${step} ${shape.key}`, "equal", `two numbers are equal: ${one}`)
          : feature(
              `order ${first} ${step} ${one < other}`,
              "kind",
              "the numbers in another order",
            ),
      ),
  );
  const ranks = values.map((value) => values.filter((other) => other < value).length);
  const last = Number(shape.numbers.at(-1)?.text);
  const repeated = values.map((value) => Number(value === last)).join("");
  return [
    ...pairs,
    feature(`ranks ${ranks}`, "kind", "the numbers in another order"),
    feature(`repeats ${repeated}`, "equal", "another input decides the result"),
  ];
}
