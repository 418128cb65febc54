// Which answer to try next, and where its run goes in the tree.

import type { CheckRecorder } from "../../check/targets/target.js";
import { errorOf } from "../../core/run/failure.js";
import { freshSeed, Run } from "../../core/run/run.js";
import type { Input } from "../../core/stdio/stdio.js";
import { quote } from "../../core/text/visible.js";
import { argvOf } from "../../core/transcript/argv.js";
import { inputsOf, type Transcript } from "../../core/transcript/transcript.js";
import { counted } from "../../judge/explain/words.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import { type Drive, repeating } from "../../judge/target.js";
import { inParallel } from "../../node/jobs.js";
import type { Answer } from "../explore/plan.js";
import { isSame } from "../explore/prompts.js";
import { afterInputs, faultOf, leakIn, partsOf, requireSame, Unrepeatable } from "./faults.js";
import {
  after,
  type PathPosition,
  type SampleStep,
  sampleAnswers,
  startOf,
  stepsOf,
} from "./paths.js";
import { type Branch, kindOf, type Root, runTo } from "./tree.js";

export interface Budget {
  /** The runs, at most, to try every answer at every prompt of the samples. */
  readonly runs: number;
  /** Paths with a second departure are tried only until there have been so many runs in all. */
  readonly deepRuns: number;
  /** The size of the tree before it is compressed. */
  readonly bytes: number;
}

/** About what a branch takes in the file, beside its text. */
const BRANCH_BYTES = 30;
/** Off the samples' paths, only so many branches that look alike get every answer. A menu has no end. */
const MAX_REPEATS = 2;
/** Runs are planned so many at a time, so that the tree does not depend on which ends first. */
const WAVE = 16;

/** An answer that is still to be tried. */
interface Trial {
  readonly branch: Branch;
  readonly input: Input;
  readonly departures: number;
}

/** What is tried beside the samples' own answers. */
export interface AnswerChoice {
  /** At every prompt. */
  readonly listed: readonly string[];
  /** Each at its own prompt. */
  readonly novel?: readonly Answer[];
}

export class TreeGrower {
  readonly branches: Branch[] = [];
  /** One sentence for each answer at each prompt that fails. */
  readonly faults = new Map<string, string>();
  runs = 0;
  #steps: readonly SampleStep[] = [];
  #jobs: Trial[] = [];
  /** The samples' own runs. */
  #shown: readonly Outcome[] = [];
  /** The runs that printed something new, and have not yet been seen to print it again. */
  #unconfirmed: { run: Transcript; end: Branch }[] = [];
  readonly #texts = new Set<string>();
  /** How many branches of each kind there are, off the samples' own paths. */
  readonly #kinds = new Map<string, number>();
  readonly #hangs = new Set<string>();
  #bytes = 0;
  #hasGuessed = false;

  constructor(
    private readonly recorder: CheckRecorder,
    private readonly samples: readonly Sample[],
    private readonly answers: AnswerChoice,
    private readonly budget: Budget,
  ) {}

  async runSamples(): Promise<void> {
    const unnamed = freshSeed();
    const starts = new Map<string, Root>();
    const runs = await inParallel(this.samples, undefined, async ({ transcript }) => {
      const { argv, seed = unnamed } = transcript;
      const key = JSON.stringify([argvOf(argv), seed]);
      const start = starts.get(key) ?? { argv, seed, isSeeded: transcript.seed !== undefined };
      starts.set(key, start);
      const outcome = await this.#repeat({ ...transcript, seed });
      return { start, outcome, steps: stepsOf(outcome.transcript) };
    });
    this.#steps = runs.flatMap(({ steps }) => steps);
    this.#shown = runs.map(({ outcome }) => outcome);
    for (const { start, outcome } of runs) {
      const first = runs.flatMap((run) => (run.start === start ? run.steps.slice(0, 1) : []));
      this.#add(start, outcome, first);
    }
  }

  /** Tries the next answers, fewest departures first. False once there are none, or no budget. */
  async runWave(): Promise<boolean> {
    const { runs, deepRuns } = this.#room < BRANCH_BYTES ? { runs: 0, deepRuns: 0 } : this.budget;
    const open = this.#jobs
      .filter((job) => !job.branch.tried.has(job.input) && !this.#hangs.has(keyOf(job)))
      .sort(
        (a, b) => a.departures - b.departures || a.branch.position.since - b.branch.position.since,
      );
    this.#jobs = open.filter(
      ({ departures }, n) => this.runs + n < (departures > 1 ? deepRuns : runs),
    );
    // A wave keeps to one number of departures, since its runs may turn up more with as few.
    const wave = this.#jobs.slice(0, WAVE).filter((job) => job.departures === open[0]?.departures);
    const outcomes = await inParallel(wave, undefined, (job) => this.#follow(job));
    for (const [index, { branch, input }] of wave.entries()) {
      this.#add(branch.start, outcomes[index] as Outcome);
      if (!branch.tried.has(input)) branch.tried.set(input, undefined);
    }
    return wave.length > 0;
  }

  /** Throws unless each run that printed something new prints it again. */
  async confirm(): Promise<void> {
    await inParallel(this.#unconfirmed.splice(0), undefined, async ({ run, end }) => {
      const kept = runTo(end);
      const again = partsOf((await this.#repeat(kept, run)).transcript);
      for (const [index, part] of partsOf(kept).entries())
        requireSame(part, again[index], kept, index);
    });
  }

  coverage(): string {
    const prompts = this.branches.filter(({ ending }) => ending === "wait");
    const own = prompts.filter(({ position }) => position.departures + position.strays === 0);
    const covered = own.filter(({ position, tried }) =>
      this.#answersAt(position).every((input) => tried.has(input)),
    );
    const where =
      covered.length === own.length
        ? "every prompt"
        : `${covered.length} of the ${own.length} prompts`;
    const guess = this.#hasGuessed ? ", though it was guessed where the program waits" : "";
    return `students can answer differently at ${where} of the samples, along ${counted(this.runs, "recorded run")}${guess}`;
  }

  #repeat(run: Transcript, expected = run): Promise<Outcome> {
    return this.#record(repeating(run), expected);
  }

  /** Records what a terminal shows. A command that ends badly is run again, to see its stderr alone. */
  async #record(drive: Drive, expected: Transcript): Promise<Outcome> {
    const outcome = started(await this.recorder.record(drive, { expected, withStderr: true }));
    const { transcript, failure } = outcome;
    if (
      !this.recorder.command ||
      failure ||
      transcript.ending === 0 ||
      transcript.ending === "wait"
    )
      return outcome;
    return { ...outcome, stderr: (await this.recorder.record(repeating(transcript))).stderr };
  }

  /** Gives the job's answer, and then the samples' own for as long as they fit. */
  #follow({ branch, input }: Trial): Promise<Outcome> {
    const expected = runTo(branch);
    const inputs = [...branch.position.typed, input];
    const { argv, seed } = branch.start;
    return this.#record(
      async (program, options) => {
        const run = new Run(program, { ...options, argv, seed, inputs });
        let { position } = branch;
        for (let last: Input | undefined = input; last !== undefined; ) {
          await run.settled();
          position = after(position, last, run.transcript.output, this.#steps);
          last = run.isOver ? undefined : position.own[0]?.input;
          if (last !== undefined) run.send(last);
        }
        run.stop();
        return run;
      },
      { ...expected, turns: [...expected.turns, { output: branch.output, input }] },
    );
  }

  /** Adds a run to the tree, up to its first fault. `first` is given for a sample's own run. */
  #add(start: Root, outcome: Outcome, first?: readonly SampleStep[]): void {
    const run = outcome.transcript;
    const inputs = inputsOf(run);
    const known = this.#texts.size;
    this.runs++;
    this.#hasGuessed ||= !!outcome.guesses?.length;
    let parent: Branch | undefined;
    for (const [index, part] of partsOf(run).entries()) {
      const input = inputs[index - 1] ?? null;
      let branch = parent
        ? parent.tried.get(input)
        : this.branches.find((each) => each.start === start);
      const fault =
        (index === inputs.length && faultOf(outcome, this.#shown)) ||
        leakIn(part.output, this.samples);
      if (branch) requireSame(branch, part, run, index);
      else if (fault) this.#report(parent, input, fault, outcome.failure?.kind === "timeout");
      else if (first || this.#sizeOf(part.output) <= this.#room) {
        const position = parent
          ? after(parent.position, input, part.output, this.#steps)
          : startOf(part.output, first ?? []);
        branch = this.#grow({ ...part, start, parent, position, tried: new Map() });
      }
      parent?.tried.set(input, branch);
      if (!branch) break;
      branch.hidden ??= run.turns[index]?.hidden;
      parent = branch;
    }
    if (parent && this.#texts.size > known) this.#unconfirmed.push({ run, end: parent });
  }

  #grow(branch: Branch): Branch {
    const { output, ending, position } = branch;
    this.#bytes += this.#sizeOf(output);
    this.#texts.add(output);
    this.branches.push(branch);
    const kind = kindOf(branch);
    this.#kinds.set(kind, (this.#kinds.get(kind) ?? 0) + Number(position.departures > 0));
    const isRepeat = position.departures > 0 && (this.#kinds.get(kind) ?? 0) > MAX_REPEATS;
    for (const input of ending === "wait" ? this.#answersAt(position) : []) {
      const isOwn = position.own.some((step) => step.input === input);
      if (isOwn || !isRepeat)
        this.#jobs.push({ branch, input, departures: position.departures + Number(!isOwn) });
    }
    return branch;
  }

  /** The bytes that the next branch may take. One long output must not crowd out all the others. */
  get #room(): number {
    return Math.min(this.budget.bytes - this.#bytes, this.budget.bytes / 10);
  }

  #sizeOf(output: string): number {
    return BRANCH_BYTES + (this.#texts.has(output) ? 0 : Buffer.byteLength(output));
  }

  #answersAt(position: PathPosition): Input[] {
    const { listed, novel = [] } = this.answers;
    const own = novel.filter(({ prompt }) => isSame(prompt, position.prompt));
    const inputs = [...sampleAnswers(position, this.#steps), ...own.map(({ input }) => input)];
    return [...new Set([...inputs, ...listed])];
  }

  #report(branch: Branch | undefined, input: Input, fault: string, isHang: boolean): void {
    const key = branch ? keyOf({ branch, input }) : "";
    // Each further try would cost the whole time limit.
    if (isHang) this.#hangs.add(key);
    const where = branch
      ? `at the prompt ${quote(branch.position.prompt.line)}, ${afterInputs([...branch.position.typed, input])}`
      : afterInputs([]);
    if (!this.faults.has(key)) this.faults.set(key, `the solution fails ${where}: ${fault}`);
  }
}

const keyOf = ({ branch, input }: Pick<Trial, "branch" | "input">): string =>
  JSON.stringify([branch.position.prompt.shape, input]);

function started(outcome: Outcome): Outcome {
  if (outcome.failure?.kind === "start") throw errorOf(outcome.failure);
  if (outcome.unseeded) throw new Unrepeatable(`It uses ${outcome.unseeded}`);
  return outcome;
}
