// Varies the samples' answers, runs the solution, and keeps the runs. Suggested tests, a student's
// counterexamples and recorded answers all come of this. The same samples give the same runs.

import { errorOf } from "../../core/run/failure.js";
import { formatTranscript } from "../../core/transcript/text.js";
import { inputsOf, stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Recorder } from "../../judge/target.js";
import { inParallel } from "../../node/jobs.js";
import { afterInputs, faultOf } from "../answers/faults.js";
import { Caution } from "./caution.js";
import { dateFeatures, withHardDates } from "./dates.js";
import { type Feature, featuresOf, type Shape, shapeOf } from "./features.js";
import { type Limit, limitFeatures } from "./limits.js";
import { type Candidate, type Picked, type Picker, pick } from "./pick.js";
import { type Answer, type Followed, Follower, type Plan, planOf } from "./plan.js";
import { type Slot, slotsOf, withNumber } from "./slots.js";
import { sweep } from "./sweep.js";
import { type Dice, varied } from "./vary.js";
import type { Vocabulary } from "./vocabulary.js";

/** A run on which the solution did nothing wrong. */
export interface Explored extends Candidate {
  readonly outcome: Outcome;
  /** What was really typed, and where. */
  readonly plan: Plan;
  readonly shape: Shape;
  features: readonly Feature[];
}

export interface Budget {
  /** The runs that change one input at a time. They come first. */
  readonly sweeps: number;
  /** Up to so many in all, several inputs are changed by chance. */
  readonly total: number;
}

/** Runs are planned so many at a time, so that nothing depends on which ends first. */
const WAVE = 24;
/** Characters of output: more than two screens, unless a sample has more. */
const MAX_OUTPUT = 4000;
/** The runs that are bred from: a few more than `suggest` shows. */
const PARENTS = 16;

/** Each input is as much to take in as a short line of text. */
const sizeOf = (run: Transcript): number =>
  60 + 20 * run.turns.length + inputsOf(run).join().length + stdoutOf(run).length / 10;

/** Nothing tells of an int that wraps round, so a huge input must give small numbers, or itself. */
function mayHaveOverflowed(run: Transcript): boolean {
  const hugeIn = (text: string): string[] => text.match(/(?<![.\d])\d{7,}/g) ?? [];
  const typed = hugeIn(inputsOf(run).join(" "));
  return !!typed[0] && hugeIn(stdoutOf(run)).some((printed) => !typed.includes(printed));
}

/** How far a run's numbers are from those of another, in orders of magnitude. */
function distanceOf(run: Explored, other: Explored): number {
  const magnitudesOf = ({ plan }: Explored): number[] =>
    slotsOf(plan).map(({ text }) => Math.asinh(100 * Number(text)) || 0);
  const others = magnitudesOf(other);
  return magnitudesOf(run).reduce(
    (sum, each, index) => sum + Math.abs(each - (others[index] ?? each)),
    0,
  );
}

export class Explorer {
  /** One sentence on each way in which the solution crashed or hung. */
  readonly faults = new Map<string, string>();
  readonly limits: Limit[] = [];
  runs = 0;
  readonly #found = new Map<string, Explored>();
  readonly #tried = new Map<string, Promise<Followed>>();
  readonly #caution: Caution;
  readonly #follower: Follower;
  readonly #plans: Plan[];
  readonly #known: Answer[];
  readonly #usualSize: number;
  #samples: Explored[] = [];
  #shown: Outcome[] = [];
  #state = 1;

  constructor(
    recorder: Recorder,
    samples: readonly Transcript[],
    private readonly vocabulary: Vocabulary,
    private readonly onProgress: (runs: number) => void = () => {},
  ) {
    this.#known = samples.flatMap((sample) => planOf(sample).answers);
    this.#plans = samples.map((sample) => planOf(sample, this.#known));
    this.#caution = new Caution(this.#plans);
    this.#usualSize = Math.min(...samples.map(sizeOf));
    const longest = Math.max(0, ...samples.map((sample) => stdoutOf(sample).length));
    this.#follower = new Follower(recorder, this.#plans, MAX_OUTPUT + 3 * longest);
  }

  /** The samples' own runs. */
  get samples(): readonly Explored[] {
    return this.#samples;
  }

  /** Every other run. */
  get found(): Explored[] {
    return [...this.#found.values()].filter((run) => !this.#samples.includes(run));
  }

  /** The runs that show the most that the samples do not. `without` are left out. */
  best(
    count: number,
    without: ReadonlySet<Explored> = new Set(),
    picker: Picker = pick,
  ): Picked<Explored>[] {
    const seen = this.#samples.flatMap(({ features }) => features);
    return picker(
      this.found.filter((run) => !without.has(run)),
      seen,
      count,
    );
  }

  /** Makes at most about so many runs. */
  async explore({ sweeps, total }: Budget): Promise<void> {
    this.#shown = await inParallel(this.#plans, undefined, (plan) => this.#follow(plan));
    this.#samples = this.#plans.flatMap(
      (plan, index) => this.#keep(plan, this.#shown[index] as Outcome) ?? [],
    );
    await this.#tryAll(this.#plans.slice(0, 1).flatMap(withHardDates));
    // A run with new output may ask new questions, and have limits of its own.
    const [bases, swept] = [[...this.#samples], new Set<string>()];
    const lines = new Set(bases.flatMap(({ shape }) => shape.lines));
    for (const base of bases) {
      const slots = slotsOf(base.plan).filter(({ question }) => {
        const key = `${question}\n${base.shape.key}`;
        return !swept.has(key) && swept.add(key);
      });
      for (const [index, slot] of slots.entries()) {
        const room = sweeps - this.runs;
        if (room > 0) await this.#sweep(base, slot, Math.ceil(room / (slots.length - index)));
      }
      for (const run of this.found.sort(
        (one, other) => distanceOf(one, base) - distanceOf(other, base),
      )) {
        if (run.shape.lines.some((line) => !lines.has(line))) bases.push(run);
        for (const line of run.shape.lines) lines.add(line);
      }
    }
    for (const run of this.#found.values()) run.features = this.#featuresOf(run);
    for (let wave = 0; this.runs < total && wave < total / 8 && this.#samples[0]; wave++)
      await this.#breed();
  }

  async #sweep(base: Explored, slot: Slot, room: number): Promise<void> {
    const run = (plans: readonly Plan[]): Promise<(Explored | undefined)[]> => this.#tryAll(plans);
    const found = await sweep(base, slot, { vocabulary: this.vocabulary, room, run });
    // The first bases are nearest to a sample, and so give the most natural values.
    this.limits.push(...found.filter(({ key }) => !this.limits.some((old) => old.key === key)));
  }

  /** Changes the best runs so far, by chance and towards the limits, so that each shows more at once. */
  async #breed(): Promise<void> {
    const dice = this.#dice;
    const parents = [...this.#samples, ...this.best(PARENTS).map(({ run }) => run)].map(
      ({ plan }) => plan,
    );
    const child = (): Plan => {
      let plan = parents[dice(parents.length)] as Plan;
      for (let changes = 1 + dice(4); changes > 0; changes--) {
        const limit = dice(3) === 0 ? this.limits[dice(this.limits.length)] : undefined;
        const slots = slotsOf(plan).filter(
          ({ question, isNumber }) => isNumber && question === limit?.question,
        );
        const slot = slots[dice(slots.length)];
        plan =
          limit && slot
            ? withNumber(plan, slot, limit.value)
            : varied(plan, parents, this.vocabulary, dice);
      }
      return plan;
    };
    await this.#tryAll(Array.from({ length: WAVE }, child));
  }

  /** The same numbers on every machine. */
  readonly #dice: Dice = (sides) => {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * sides);
  };

  async #tryAll(plans: readonly Plan[]): Promise<(Explored | undefined)[]> {
    const allowed = plans.map((plan) => this.#caution.allows(plan));
    const outcomes = await inParallel(plans, undefined, async (plan, index) =>
      allowed[index] ? this.#follow(plan) : undefined,
    );
    this.onProgress(this.runs);
    return outcomes.map((outcome, index) => outcome && this.#keep(plans[index] as Plan, outcome));
  }

  #follow(plan: Plan): Promise<Followed> {
    const seed = this.#shown.some(({ transcript }) => transcript.seed !== undefined) && plan.seed;
    const key = JSON.stringify([plan.answers.map(({ input }) => input), plan.argv, seed]);
    if (!this.#tried.has(key)) {
      this.runs++;
      this.#tried.set(key, this.#follower.follow(plan));
    }
    return this.#tried.get(key) as Promise<Followed>;
  }

  /** Undefined for a run that is left out. */
  #keep(tried: Plan, outcome: Followed): Explored | undefined {
    const { transcript, failure, isLong, differences = [], unseeded } = outcome;
    if (failure?.kind === "start") throw errorOf(failure);
    if (isLong || failure?.kind === "timeout")
      this.#caution.learn(
        tried,
        [...this.#found.values()].map(({ plan }) => plan),
      );
    const fault = !isLong && faultOf(outcome, this.#shown);
    if (fault) this.#report(outcome, fault);
    const isUnsure = differences[0] || unseeded || mayHaveOverflowed(transcript);
    const isUnfinished = isLong || (transcript.ending === "wait" && !tried.mayWait);
    if (fault || isUnsure || isUnfinished) return undefined;
    const key = formatTranscript(transcript);
    if (!this.#found.has(key)) {
      const plan = { ...planOf(transcript, this.#known), seed: tried.seed, mayWait: tried.mayWait };
      const run = {
        outcome,
        plan,
        shape: shapeOf(outcome, this.vocabulary),
        size: sizeOf(transcript) / this.#usualSize,
      };
      this.#found.set(key, { ...run, features: this.#featuresOf(run) });
    }
    return this.#found.get(key);
  }

  #featuresOf({ plan, shape }: Pick<Explored, "plan" | "shape">): Feature[] {
    const shapes = this.#samples.map((sample) => sample.shape);
    const lacksNumbers =
      !shape.numbers[0] && !!shapes[0] && shapes.every(({ numbers }) => numbers[0]);
    const isShort = shape.lines.length < Math.min(4, ...shapes.map(({ lines }) => lines.length));
    const counts = this.#plans.map(
      (each) => slotsOf(each).filter(({ isNumber }) => isNumber).length,
    );
    const setting = { isFull: !lacksNumbers && !isShort, related: Math.max(...counts) };
    const all = [
      ...featuresOf(plan, shape, this.vocabulary, setting),
      ...dateFeatures(plan, this.#plans[0] ?? plan),
      ...limitFeatures(this.limits, slotsOf(plan), shape, setting.isFull),
    ];
    return [...new Map(all.map((each) => [each.key, each])).values()];
  }

  /** Of the runs that fail in one way, the one with the least typed is told. */
  #report({ transcript, failure, uncaught }: Outcome, fault: string): void {
    const { source } = failure ?? uncaught ?? {};
    const place = source ? ` at ${source.file}:${source.line}` : "";
    const key = place || fault.replace(/\d+|'.*'|".*"/g, "");
    const sentence = `the solution fails${place}, ${afterInputs(inputsOf(transcript))}: ${fault}`;
    if (sentence.length < (this.faults.get(key)?.length ?? Infinity))
      this.faults.set(key, sentence);
  }
}
