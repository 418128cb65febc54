// What `build`, `check` and `serve` do with one assignment.

import { runSuite, type Suite, type SuiteOptions } from "../check/suite.js";
import { once } from "../core/once.js";
import { formatTranscript } from "../core/transcript/text.js";
import type { Result } from "../judge/result.js";
import { isReadable } from "../judge/sample.js";
import type { Flags } from "../judge/text/flags.js";
import { readCache, writeCache } from "../node/cache.js";
import { fingerprintOf } from "../node/fingerprint.js";
import type { Log } from "../node/log.js";
import type { ProgramFile } from "../node/program.js";
import { generatedTextHint } from "../samples/pages/generated.js";
import type { Exploring } from "./explore/open.js";
import type { Learnt } from "./publish.js";
import { search } from "./search.js";
import type { Solution } from "./solution.js";
import { lockEntryOf, publicSamples, type Survey } from "./survey.js";
import { withheldFiles } from "./withheld.js";
import { completedSamples } from "./writes.js";

/** What the command line adds to an assignment's own settings. */
export interface WorkOptions extends Flags, Pick<SuiteOptions, "jobs"> {
  readonly timeout?: number | undefined;
}

/** How the recording of answers went. */
export interface AnswersReport {
  /** What they cover, or why there are none. */
  readonly coverage: string;
  /** The solution's crashes and hangs. They show source, so they are for staff alone. */
  readonly faults: readonly string[];
}

export class AssignmentWork {
  /** The Suite of its public samples. */
  readonly suite: Suite;
  #report: AnswersReport | undefined;

  private constructor(
    readonly found: Survey,
    readonly solution: Solution,
    readonly log: Log,
    private readonly options: WorkOptions,
  ) {
    this.suite = {
      samples: publicSamples(found).map(({ sample }) => sample),
      open: solution.open,
      flags: { ...options, ...found.assignment.flags },
    };
  }

  /** Finds the samples that are new, and tells the lock of them. It does not save the lock. */
  static async begin(
    known: Survey,
    solution: Solution,
    log: Log,
    options: WorkOptions = {},
  ): Promise<AssignmentWork> {
    const found = await search(known, solution, log);
    found.lock.set(found.assignment.name, lockEntryOf(found));
    return new AssignmentWork(found, solution, log, options);
  }

  /** Throws if there is nothing to check. */
  requireSamples(): void {
    const { pages, assignment, opening } = this.found;
    const hasBlank = pages.some(({ blocks }) =>
      blocks.some(({ role }) => role.kind === "typed" || role.kind === "edited"),
    );
    const isOnlyHidden = !pages[0] && assignment.hidden[0];
    if (this.suite.samples[0] || isOnlyHidden || hasBlank) return;
    const files = pages.map(({ file }) => file).join(", ");
    const cause = files ? `no block of ${files} is a run of the program` : "add pages or samples";
    const place = files && assignment.run && "it runs in a fresh folder that holds only its files";
    const generated = pages
      .map(({ page, isBuilt }) => !isBuilt && generatedTextHint(page))
      .find(Boolean);
    throw new Error(
      `it has no sample: ${[cause, opening, place, generated].filter(Boolean).join("; ")}`,
    );
  }

  /** Runs the public samples, and `more` after them. */
  run(more: Suite["samples"] = [], mode?: SuiteOptions["mode"]): Promise<Result[]> {
    const { suite, options, log } = this;
    const onProgress = (done: number, total: number): void =>
      log.progress(`Checked ${done} of ${total}`);
    const samples = [...suite.samples, ...more];
    return runSuite({ ...suite, samples }, { mode, jobs: options.jobs, onProgress });
  }

  /** The public samples, as the texts of their transcripts. */
  get texts(): string[] {
    const { samples } = this.suite;
    return samples.map((each) => (isReadable(each) ? formatTranscript(each.transcript) : ""));
  }

  /** The names of the given files that must not be published. */
  readonly withheld = once(() =>
    withheldFiles(this.found.assignment, this.solution, this.suite.samples),
  );

  async learnt(): Promise<Required<Omit<Learnt, "beyond">>> {
    const completed = await completedSamples(
      this.found.assignment,
      this.solution,
      this.suite.samples,
    );
    return { withheld: await this.withheld(), completed };
  }

  /** The runs for `counterexamples`, if the course asks for them. */
  async beyond(wrong: readonly Result[]): Promise<string[]> {
    if (!this.found.assignment.counterexamples || wrong[0]) return [];
    const { counterexamplesOf } = await import("./explore/counterexamples.js");
    return counterexamplesOf(await this.#exploring(wrong, "Recording counterexamples"));
  }

  /** With nothing that must not be published. */
  async #exploring(wrong: readonly Result[], step: string): Promise<Omit<Exploring, "budget">> {
    const failed = new Set(wrong.map(({ name }) => name));
    return {
      assignment: this.found.assignment,
      solution: await this.#publicSolution(),
      samples: this.suite.samples.filter(isReadable).filter(({ name }) => !failed.has(name)),
      onProgress: (runs) => this.log.progress(`${step}, run ${runs}`),
    };
  }

  readonly #publicSolution = once(async () => {
    const withheld = await this.withheld();
    return withheld[0] ? this.solution.without(withheld) : this.solution;
  });

  /** The fingerprint of all that the published program or answers are made from. */
  async originOf(wrong: readonly Result[]): Promise<string> {
    const { live, answers } = this.found.assignment;
    const recorded = live === "answers" && [this.texts, answers, wrong.length];
    return fingerprintOf(live && this.solution.fingerprint, recorded, await this.withheld());
  }

  /** What a page runs when a student takes over. The samples that are `wrong` get no answers. */
  async makeProgram(wrong: readonly Result[]): Promise<ProgramFile | undefined> {
    const { live, answers } = this.found.assignment;
    const exploring = await this.#exploring(wrong, "Recording answers");
    const { solution, samples, onProgress } = exploring;
    if (live === "program") return solution.pack?.();
    if (!live || !samples[0]) return undefined;
    const { recordAnswers } = await import("./answers/record.js");
    const { novelAnswers } = await import("./answers/novel.js");
    const choice = { listed: answers, novel: await novelAnswers(exploring) };
    const target = await solution.open();
    const { bytes, summary, faults } = await recordAnswers(target, samples, choice, onProgress);
    this.#report = writeCache(await this.originOf(wrong), { coverage: summary, faults });
    return bytes && { name: "program.answers", bytes: new Uint8Array(bytes) };
  }

  /** Of the answers that were recorded now or, as far as it is still known, by an earlier build. */
  async answersReport(wrong: readonly Result[]): Promise<AnswersReport> {
    return this.#report ?? readCache(await this.originOf(wrong)) ?? { coverage: "", faults: [] };
  }
}
