// From a student's files to a mark for each test.

import { runSuite } from "../../check/suite.js";
import { once } from "../../core/once.js";
import { messageOf } from "../../core/text/errors.js";
import { ADVICE } from "../../judge/explain/advice.js";
import { describeUse, type TakenIn, takeIn } from "../../judge/intake.js";
import type { Result } from "../../judge/result.js";
import { type Flags, rulesIn } from "../../judge/text/flags.js";
import type { Language, Refused } from "../../languages/language.js";
import { hasEnding, LANGUAGES } from "../../languages/table.js";
import { BuildError } from "../../node/build-error.js";
import { fingerprintOf } from "../../node/fingerprint.js";
import { type Entry, type HandedIn, readEntries } from "../../node/handed-in.js";
import { type Decisive, decisiveRuns } from "./attempts.js";
import type { Marked, Runner } from "./runner.js";
import { formatScheme, type MarkedTest, type MarkScheme, type Setup } from "./scheme.js";

export interface MarkOptions extends Flags {
  readonly timeout?: number | undefined;
  /** With 1, not even the tests of a program that hangs run at the same time. */
  readonly jobs?: number | undefined;
  /** For staff: the mistakes in hidden tests get their lines of source too. */
  readonly explainsHidden?: boolean;
  /** It is called as each test gets its mark. */
  onMark?(mark: Mark, index: number): void;
}

/** What came of one test. Its `result` says all, so it is not for students if the test is hidden. */
export interface Mark {
  readonly test: MarkedTest;
  readonly result: Result;
  /** The run that counts, unless the program did not build. */
  readonly run?: Decisive | undefined;
}

export interface Marks {
  readonly marks: readonly Mark[];
  /** The student's own paths of the files that make the program. */
  readonly files: readonly string[];
  /** Which files were used, and the compiler's messages. */
  readonly details: string;
}

/** Characters of a compiler's messages. The first errors are those that count. */
const MAX_DETAILS = 20_000;
/** Tests of a program that hangs, at the same time. Each may take 500 MB. */
const MAX_HANGING = 12;

export class Marker {
  constructor(
    readonly scheme: MarkScheme,
    readonly runner: Runner,
    private readonly options: MarkOptions,
  ) {}

  /** Changes with all that decides a mark, but for the submission. */
  get fingerprint(): string {
    return this.#fingerprint();
  }

  readonly #fingerprint = once(() => {
    const rules = [rulesIn(this.options), this.options.timeout];
    return fingerprintOf(BUILD, formatScheme(this.scheme), this.runner.fingerprint, rules);
  });

  /** The files that count, or why they cannot be read. */
  read(list: () => readonly Entry[]): HandedIn | Error {
    try {
      return readEntries(list(), (path) => this.#isSource(path));
    } catch (error) {
      return new Error(messageOf(error));
    }
  }

  /** Rejects only for a fault of the tools. Every fault of the submission is in the Marks. */
  async mark(handedIn: HandedIn | Error): Promise<Marks> {
    const { scheme } = this;
    const marks = new Map<MarkedTest, Mark>();
    const parts: Marks[] = [];
    for (const index of new Set(scheme.tests.map(({ setup }) => setup))) {
      const tests = scheme.tests.filter(({ setup }) => setup === index);
      const part = await this.#markWith(scheme.setups[index ?? -1] ?? scheme, tests, handedIn);
      for (const mark of part.marks) marks.set(mark.test, mark);
      // A compiler's messages quote the hidden driver.
      parts.push(index === undefined ? part : { ...part, details: "" });
    }
    return {
      marks: scheme.tests.flatMap((test) => marks.get(test) ?? []),
      files: [...new Set(parts.flatMap(({ files }) => files))],
      details: parts.map(({ details }) => details).join(""),
    };
  }

  /** Builds the submission once, and runs these tests on it. */
  async #markWith(
    setup: Setup,
    tests: readonly MarkedTest[],
    handedIn: HandedIn | Error,
  ): Promise<Marks> {
    let taken: TakenIn | Refused;
    try {
      const expected = { ...setup, language: this.#language, needsNames: !!setup.commands };
      if (handedIn instanceof Error) throw handedIn;
      taken = takeIn(handedIn.files, expected);
    } catch (error) {
      const reason = `the files cannot be read: ${messageOf(error)}`;
      return refused(tests, { error: reason, messages: "", isUndecided: true });
    }
    if ("error" in taken) return refused(tests, taken);
    const program = await this.runner.build(taken, setup);
    const used = "error" in program ? taken.project.sources : program.used;
    const large = (handedIn as HandedIn).tooLarge.map(
      (path) => ` ${path} is too large, and was left out.`,
    );
    const about = { files: taken.ownPaths(used), use: describeUse(taken, used) + large.join("") };
    if ("error" in program) return refused(tests, program, about);
    try {
      const marks = await this.#runTests(tests, program, taken);
      return { marks, files: about.files, details: detailsOf(about.use, program.advice) };
    } finally {
      program.discard();
    }
  }

  get #language(): Language | undefined {
    return LANGUAGES.find(({ id }) => id === this.scheme.language);
  }

  #isSource(path: string): boolean {
    const endings = this.scheme.names.map((name) => /\.\w+$/.exec(name)?.[0].toLowerCase() ?? name);
    return hasEnding(path, this.#language?.sources?.endings ?? endings);
  }

  async #runTests(
    tests: readonly MarkedTest[],
    program: Marked,
    { project }: TakenIn,
  ): Promise<Mark[]> {
    const { scheme, runner, options } = this;
    const { timeout = scheme.timeout, jobs = MAX_HANGING, explainsHidden = false } = options;
    const flags = { ...options, ...scheme.flags };
    const decisiveRun = decisiveRuns({
      program,
      code: project.files,
      data: scheme.commands ? project.files : project.data,
      flags,
      timeout,
      isExplained: ({ isHidden }) => !isHidden || explainsHidden,
      mayOverlap: runner.keepsApart,
    });
    const marks: Mark[] = [];
    const runs = new Map<unknown, Decisive>();
    // Lines are counted in the sample, as on the student's page, and not in the file that holds it.
    const samples = tests.map(({ lineOf: _, ...test }) => test);
    const run = async (test: MarkedTest): Promise<Decisive> => {
      const outcome = await decisiveRun(test);
      runs.set(test, outcome);
      return outcome;
    };
    const onResult = (result: Result, index: number): void => {
      const [test, outcome] = [tests[index] as MarkedTest, runs.get(samples[index])];
      marks[index] = { test, run: outcome, result: asMark(result, test, outcome, runner) };
      options.onMark?.(marks[index], scheme.tests.indexOf(test));
    };
    await runSuite({ samples, flags, open: async () => ({ run }) }, { jobs, onResult });
    return marks;
  }
}

function refused(
  tests: readonly MarkedTest[],
  refusal: Refused,
  about = { files: [] as string[], use: "" },
): Marks {
  const { message } = new BuildError(refusal);
  const status = refusal.isUndecided ? "error" : "failed";
  const marks = tests.map((test) => {
    const result: Result = { file: test.file, name: test.name, line: null, status, message };
    const details = test.setup === undefined ? undefined : refusal.messages.slice(0, MAX_DETAILS);
    return { test, result: scored({ ...result, ...(details && { details }) }, test) };
  });
  return { marks, files: about.files, details: detailsOf(about.use, refusal.messages) };
}

const detailsOf = (use: string, messages: string): string =>
  `${use}\n${messages}`.trim().slice(0, MAX_DETAILS);

function scored(result: Result, { points, isHidden }: MarkedTest): Result {
  const score = result.status === "error" ? null : result.status === "passed" ? points : 0;
  return { ...result, score, maxScore: points, isHidden };
}

/** A mark has no doubts. Where the page's tools have one, there is no mark. */
function asMark(
  given: Result,
  test: MarkedTest,
  run: Decisive | undefined,
  { remedy }: Runner,
): Result {
  const { doubts: _, verdict, ...result } = given;
  const [doubt] = run?.differences ?? [];
  if (doubt) {
    // A doubt may quote what the program made of a hidden input.
    const why = test.isHidden ? "" : `: ${doubt.replace(/\.$/, "")}`;
    const message = `it ran as in the page, which cannot tell how it would run on Linux${why}. The real tools would settle it, but ${remedy}`;
    return scored(
      { file: result.file, name: result.name, status: "error", line: null, message },
      test,
    );
  }
  const causes = run?.cause ? [run.cause] : [];
  const sure = verdict && {
    ...verdict,
    kind: verdict.passed ? ("match" as const) : verdict.kind,
    doubts: [],
    advice: [...causes, ...verdict.advice.filter((text) => text !== ADVICE.random)],
  };
  const line = result.line && (test.lineOf?.(result.line) ?? result.line);
  const message = [result.message, ...causes].join(". ");
  return scored({ ...result, line, message, verdict: sure }, test);
}

/** The Results as a student may see them. */
export function forStudent({ marks, files, details }: Marks): Result[] {
  return marks.map(({ test, result }, index) => ({
    ...(test.isHidden && (result.verdict || result.details) ? concealed(result, test) : result),
    files,
    ...(index === 0 && details && { details }),
  }));
}

/** Keeps nothing that the sample or the program chose: even an error's words may hold an input. */
function concealed(result: Result, test: MarkedTest): Result {
  const { file, name, status, verdict, seconds, score, maxScore, isHidden } = result;
  const message = !verdict
    ? "your code does not build with this test's own code; check the names and types that the assignment asks for"
    : verdict.problem
      ? "the program crashed, did not end, or ended in another way than it should"
      : `the output${test.transcript.files ? ", or a file that it must write," : ""} differs from what this test expects`;
  const mark = { score, maxScore, isHidden };
  return {
    file,
    name,
    status,
    seconds,
    ...mark,
    line: null,
    message: status === "passed" ? "" : message,
  };
}
