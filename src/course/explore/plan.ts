// What to type in one run, and how to carry on where the program asks something else.

import { Run } from "../../core/run/run.js";
import type { Input } from "../../core/stdio/stdio.js";
import { inputsOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/outcome.js";
import { USUAL_SEED } from "../../judge/sample.js";
import type { Recorder } from "../../judge/target.js";
import { isSame, type Prompt, promptOf } from "./prompts.js";

export interface Answer {
  readonly prompt: Prompt;
  readonly input: Input;
  /** Set where the samples type no digit. Digits are then only a part of the text. */
  readonly isText?: boolean;
}

export interface Plan {
  readonly answers: readonly Answer[];
  readonly seed: number;
  readonly argv: string | undefined;
  /** Set if it may stop while the program waits, as its sample does. */
  readonly mayWait: boolean;
}

/** A solution that is silent for so long on a small input is taken to hang. */
const HANG_SECONDS = 3;
/** Inputs beyond twice the plan's. A run that needs more is going nowhere. */
const MAX_EXTRA = 20;

/** `known` are the samples' answers. */
export function planOf(run: Transcript, known: readonly Answer[] = []): Plan {
  const inputs = inputsOf(run);
  const answers = run.turns.map(({ output, input }, index) => {
    const prompt = promptOf(output, inputs.slice(0, index));
    const others = known.filter((each) => isSame(each.prompt, prompt));
    return {
      prompt,
      input,
      isText: !!others[0] && !others.some((each) => /\d/.test(each.input ?? "")),
    };
  });
  return { answers, seed: run.seed ?? USUAL_SEED, argv: run.argv, mayWait: run.ending === "wait" };
}

export interface Followed extends Outcome {
  /** Set if it printed more than a person would read, and was stopped for that. */
  readonly isLong?: boolean;
}

export class Follower {
  /** Every answer of the samples, those nearest to a sample's end first. */
  readonly #known: Answer[];

  constructor(
    private readonly recorder: Recorder,
    samples: readonly Plan[],
    private readonly maxOutput: number,
  ) {
    const steps = samples.flatMap(({ answers }) =>
      answers.map((answer, index) => ({ answer, left: answers.length - index })),
    );
    this.#known = steps.sort((one, other) => one.left - other.left).map(({ answer }) => answer);
  }

  /** Most plans fit, so each is first typed ahead whole. That is many times as quick. */
  async follow(plan: Plan): Promise<Followed> {
    const whole = await this.#record(plan, plan.answers.length);
    const { turns, ending } = whole.transcript;
    const asked = planOf(whole.transcript).answers;
    const misfit = asked.findIndex(
      ({ prompt }, index) => !this.#fits(prompt, turns[index]?.output ?? "", plan.answers[index]),
    );
    if (misfit >= 0) return this.#record(plan, misfit, true);
    const isUnfinished = ending === "wait" && !whole.failure && !plan.mayWait;
    return isUnfinished ? this.#record(plan, turns.length, true) : whole;
  }

  /** A line that no sample shows, and that has ended, is more likely a result than a prompt. */
  #fits(prompt: Prompt, output: string, answer: Answer | undefined): boolean {
    if (!answer || isSame(prompt, answer.prompt)) return true;
    const isKnown = this.#known.some((each) => isSame(each.prompt, prompt));
    return !isKnown && output.endsWith("\n") && !/[:?]\s*$/.test(output);
  }

  /** Types the first `count` answers ahead. If it `goesOn`, it then answers each prompt as it comes. */
  async #record(plan: Plan, count: number, goesOn = false): Promise<Followed> {
    const { seed, argv, answers } = plan;
    const inputs = answers.slice(0, count).map(({ input }) => input);
    let [printed, isLong] = [0, false];
    const outcome = await this.recorder.record(async (program, options) => {
      const run: Run = new Run(program, {
        ...options,
        seed,
        argv,
        inputs,
        timeout: Math.min(options.timeout ?? HANG_SECONDS, HANG_SECONDS),
        onOutput: (text, stream) => {
          options.onOutput?.(text, stream);
          printed += text.length;
          isLong ||= printed > this.maxOutput;
          if (isLong) run.stop();
        },
      });
      const [rest, typed] = [answers.slice(count), [...inputs]];
      const asked = new Map<string, number>();
      for (await run.settled(); goesOn && !run.isOver; await run.settled()) {
        const isOver = typed.length > 2 * answers.length + MAX_EXTRA || (plan.mayWait && !rest[0]);
        if (isOver) break;
        const input = this.#answer(run.transcript.output, typed, rest, asked);
        typed.push(input);
        run.send(input);
      }
      run.stop();
      return run;
    });
    return { ...outcome, isLong };
  }

  /** Takes what it uses, and what it skips, out of `rest`. */
  #answer(output: string, typed: Input[], rest: Answer[], asked: Map<string, number>): Input {
    const prompt = promptOf(output, typed);
    const next = rest.findIndex((answer, index) =>
      index === 0 ? this.#fits(prompt, output, answer) : isSame(answer.prompt, prompt),
    );
    if (next >= 0) return (rest.splice(0, next + 1).at(-1) as Answer).input;
    const times = asked.get(prompt.shape) ?? 0;
    asked.set(prompt.shape, times + 1);
    const known = this.#known.filter((answer) => isSame(answer.prompt, prompt));
    const choices = known[0] ? known.map(({ input }) => input) : guessesAt(prompt, typed);
    return choices[times % choices.length] as Input;
  }
}

/** What a prompt offers, as in "(y/n)" or "[a]dd". */
export function optionsIn(text: string): string[] {
  const groups = text.match(/(?<=[([])[^()[\]]{1,40}(?=[)\]])|\b\w(?=[.):] \p{L})/gu) ?? [];
  return groups
    .flatMap((group) => group.split(/[/,|]| or /).map((each) => each.trim()))
    .filter((each) => /^\w+$/.test(each));
}

/** At a prompt that no sample has. */
function guessesAt({ line }: Prompt, typed: readonly Input[]): Input[] {
  const word = typed.findLast((input) => /^\p{L}{3,}$/u.test(input ?? "")) ?? "Kim";
  const isText = /name|word|text|title|item|task/i.test(line) && !/number|many|#/i.test(line);
  return [...optionsIn(line), ...(isText ? [word, "1"] : ["1", "4", word])];
}
