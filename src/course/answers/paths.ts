// Which answers to try at a prompt, and which of them carries on as a sample does. All of this may
// guess, since it only chooses what to run: whatever is recorded, the real program printed it.

import type { Input } from "../../core/stdio/stdio.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import { isSame, type Prompt, promptOf } from "../explore/prompts.js";

/** As many buttons as are still of use. The assignment's own answers come on top. */
const MAX_SAMPLE_ANSWERS = 24;
/** After so many prompts that its sample does not have there, a path is taken to be going nowhere. */
const MAX_STRAYS = 10;

/** One input of a sample. */
export interface SampleStep {
  readonly prompt: Prompt;
  readonly input: Input;
  readonly next: SampleStep | undefined;
  /** How many inputs its sample has after it. */
  readonly left: number;
}

/** Where a path through the program stands, as against the samples. */
export interface PathPosition {
  readonly prompt: Prompt;
  /** The samples' inputs that carry on from here. Any other answer is a departure. */
  readonly own: readonly SampleStep[];
  readonly departures: number;
  /** How many inputs ago the last departure was. */
  readonly since: number;
  readonly strays: number;
  readonly typed: readonly Input[];
}

/** The run's inputs, in order. */
export function stepsOf({ turns }: Transcript): SampleStep[] {
  const steps: SampleStep[] = [];
  for (const [index, { output, input }] of [...turns.entries()].reverse()) {
    const typed = turns.slice(0, index).map((turn) => turn.input);
    steps.push({ prompt: promptOf(output, typed), input, next: steps.at(-1), left: steps.length });
  }
  return steps.reverse();
}

/** At the first prompt, where these samples begin. */
export function startOf(output: string, own: readonly SampleStep[]): PathPosition {
  return { prompt: promptOf(output, []), own, departures: 0, since: 0, strays: 0, typed: [] };
}

/** Where a path stands once `input` has been answered with `output`. `steps` are all the samples'. */
export function after(
  from: PathPosition,
  input: Input,
  output: string,
  steps: readonly SampleStep[],
): PathPosition {
  const typed = [...from.typed, input];
  const prompt = promptOf(output, typed);
  const followed = from.own.filter((step) => step.input === input);
  const counts = followed[0]
    ? { departures: from.departures, since: from.since + 1 }
    : { departures: from.departures + 1, since: 0 };
  // After another answer, the program may ask again or go on.
  const near = (
    followed[0] ? followed.map(({ next }) => next) : from.own.flatMap((step) => [step, step.next])
  ).filter((step) => step !== undefined);
  const isHere = (step: SampleStep): boolean => isSame(step.prompt, prompt);
  const exact = near.filter((step) => step.prompt.line === prompt.line);
  const own = [...new Set(exact[0] ? exact : near.filter(isHere))];
  if (own[0]) return { ...counts, prompt, typed, own, strays: from.strays };

  // The path has left its sample. It goes on where a sample has this prompt, nearest to an end first.
  const elsewhere = steps.filter(isHere).sort((left, right) => left.left - right.left);
  const stray = elsewhere[from.strays % elsewhere.length];
  const guessed = from.strays >= MAX_STRAYS ? [] : stray ? [stray] : near;
  return { ...counts, prompt, typed, own: guessed, strays: from.strays + 1 };
}

/** What the samples answer at this prompt, those that carry on first. */
export function sampleAnswers(
  { prompt, own }: PathPosition,
  steps: readonly SampleStep[],
): Input[] {
  const here = [...own, ...steps.filter((step) => isSame(step.prompt, prompt))];
  const count = Math.max(own.length, MAX_SAMPLE_ANSWERS);
  return [...new Set(here.map(({ input }) => input))].slice(0, count);
}
