// From a student's files to a mark for each test.

import { runSuite } from "../../check/suite.js";
import { messageOf } from "../../core/text/errors.js";
import { ADVICE } from "../../judge/explain/advice.js";
import { describeUse, type Expected, type TakenIn, takeIn } from "../../judge/intake.js";
import type { Result } from "../../judge/result.js";
import type { Flags } from "../../judge/text/flags.js";
import type { Refused } from "../../languages/language.js";
import { hasEnding, LANGUAGES } from "../../languages/table.js";
import { BuildError } from "../../node/build-error.js";
import { type Entry, type HandedIn, readEntries } from "../../node/handed-in.js";
import { type Decisive, decisiveRuns } from "./attempts.js";
import type { Marked, Runner } from "./runner.js";
import type { MarkedTest, MarkScheme } from "./scheme.js";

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

  /** Rejects only for a fault of the tools. Every fault of the submission is in the Marks. */
  async mark(list: () => readonly Entry[]): Promise<Marks> {
    let taken: TakenIn | Refused;
    let handedIn: HandedIn;
    try {
      handedIn = readEntries(list(), (path) => this.#isSource(path));
      taken = takeIn(handedIn.files, this.#expected);
    } catch (error) {
      const reason = `the files cannot be read: ${messageOf(error)}`;
      return this.#refused({ error: reason, messages: "", isUndecided: true });
    }
    if ("error" in taken) return this.#refused(taken);
    const program = await this.runner.build(taken);
    const used = "error" in program ? taken.project.sources : program.used;
    const large = handedIn.tooLarge.map((path) => ` ${path} is too large, and was left out.`);
    const about = { files: taken.ownPaths(used), use: describeUse(taken, used) + large.join("") };
    if ("error" in program) return this.#refused(program, about);
    try {
      const marks = await this.#runTests(program, taken);
      return { marks, files: about.files, details: detailsOf(about.use, program.advice) };
    } finally {
      program.discard();
    }
  }

  get #expected(): Expected {
    const { language, commands, ...known } = this.scheme;
    const own = LANGUAGES.find(({ id }) => id === language);
    return { ...known, language: own, needsNames: !!commands };
  }

  #isSource(path: string): boolean {
    const endings = this.scheme.names.map((name) => /\.\w+$/.exec(name)?.[0].toLowerCase() ?? name);
    return hasEnding(path, this.#expected.language?.sources?.endings ?? endings);
  }

  async #runTests(program: Marked, { project }: TakenIn): Promise<Mark[]> {
    const { scheme, runner, options } = this;
    const { timeout, jobs = MAX_HANGING, explainsHidden = false } = options;
    const flags = { ...options, ...scheme.flags };
    const decisiveRun = decisiveRuns({
      program,
      code: project.files,
      flags,
      timeout,
      isExplained: ({ isHidden }) => !isHidden || explainsHidden,
      mayOverlap: runner.keepsApart,
    });
    const marks: Mark[] = [];
    const runs = new Map<unknown, Decisive>();
    // Lines are counted in the sample, as on the student's page, and not in the file that holds it.
    const samples = scheme.tests.map(({ lineOf: _, ...test }) => test);
    const run = async (test: MarkedTest): Promise<Decisive> => {
      const outcome = await decisiveRun(test);
      runs.set(test, outcome);
      return outcome;
    };
    const onResult = (result: Result, index: number): void => {
      const [test, outcome] = [scheme.tests[index] as MarkedTest, runs.get(samples[index])];
      marks[index] = { test, run: outcome, result: asMark(result, test, outcome, runner) };
      options.onMark?.(marks[index], index);
    };
    await runSuite({ samples, flags, open: async () => ({ run }) }, { jobs, onResult });
    return marks;
  }

  #refused(refusal: Refused, about = { files: [] as string[], use: "" }): Marks {
    const { message } = new BuildError(refusal);
    const status = refusal.isUndecided ? "error" : "failed";
    const marks = this.scheme.tests.map((test) => ({
      test,
      result: scored({ file: test.file, name: test.name, line: null, status, message }, test),
    }));
    return { marks, files: about.files, details: detailsOf(about.use, refusal.messages) };
  }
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
    ...(test.isHidden && result.verdict ? concealed(result) : result),
    files,
    ...(index === 0 && details && { details }),
  }));
}

/** Keeps nothing that the sample or the program chose: even an error's words may hold an input. */
function concealed(result: Result): Result {
  const { file, name, status, verdict, seconds, score, maxScore, isHidden } = result;
  const message = verdict?.problem
    ? "the program crashed, did not end, or ended in another way than it should"
    : "the output differs from what this test expects";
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
