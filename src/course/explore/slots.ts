// The parts of a Plan that can be varied: each number in a line, and each line of text.

import type { Plan } from "./plan.js";

/** The line of a Slot in the command line. */
const ARGV = -1;
/** The minus of 2024-03 is no sign. */
const NUMBER = /(?<![\p{L}\d.])-\d+(?:\.\d+)?|(?<![\p{L}\d])\d+(?:\.\d+(?!\.))?(?![\d\p{L}]{2})/gu;

export interface Slot {
  /** The index of its answer. */
  readonly line: number;
  /** Its place in that line. */
  readonly from: number;
  readonly to: number;
  readonly text: string;
  readonly isNumber: boolean;
  /** The same for each Slot that answers the same question, in any run. */
  readonly question: string;
  /** The prompt, as the program printed it. */
  readonly prompt: string;
}

export function slotsOf({ answers, argv }: Plan): Slot[] {
  const start = argv?.search(/ \S/) ?? -1;
  const lines = [
    { line: ARGV, text: start < 0 ? null : argv, shape: "argv", prompt: "", from: start + 1 },
    ...answers.map(({ input, prompt }, line) => ({
      line,
      text: input,
      shape: prompt.around?.join() ?? prompt.shape,
      prompt: prompt.line,
      from: 0,
    })),
  ];
  return lines.flatMap(({ line, text, shape, prompt, from }): Slot[] => {
    if (text === null || text === undefined) return [];
    const numbers = [...text.matchAll(NUMBER)].filter(
      ({ index }) => index >= from && !answers[line]?.isText,
    );
    const slots = numbers.map(({ 0: found, index }, count) => ({
      line,
      prompt,
      text: found,
      from: index,
      to: index + found.length,
      isNumber: true,
      question: `${shape} ${count}`,
    }));
    const hasWords = !numbers[0] || /\p{L}/u.test(text.slice(from));
    const whole = {
      line,
      prompt,
      from,
      to: text.length,
      text: text.slice(from),
      isNumber: false,
      question: shape,
    };
    return hasWords ? [...slots, whole] : slots;
  });
}

export function withText(plan: Plan, { line, from, to }: Slot, text: string): Plan {
  const changed = (old: string): string => old.slice(0, from) + text + old.slice(to);
  if (line === ARGV) return { ...plan, argv: changed(plan.argv ?? "") };
  const answers = plan.answers.map((answer, index) =>
    index === line ? { ...answer, input: changed(answer.input ?? "") } : answer,
  );
  return { ...plan, answers };
}

/** Written as the Slot has its own, so 3 stays 03 in a date. */
export function withNumber(plan: Plan, slot: Slot, value: number): Plan {
  const places = slot.text.split(".")[1]?.length ?? 0;
  const exact = String(Number(value.toFixed(4)));
  const text = Number(value.toFixed(places)) === Number(exact) ? value.toFixed(places) : exact;
  return withText(
    plan,
    slot,
    /^0\d/.test(slot.text) && value >= 0 ? text.padStart(slot.text.length, "0") : text,
  );
}
