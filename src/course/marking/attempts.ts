// All the runs that decide one test. A mark is never unsure, and is the same each time.

import type { SourceLine } from "../../core/stdio/stdio.js";
import { stdoutOf } from "../../core/transcript/transcript.js";
import { decide } from "../../judge/decide/decision.js";
import { contentLeft, type Outcome } from "../../judge/outcome.js";
import { type Sample, USUAL_SEED } from "../../judge/sample.js";
import { programTarget } from "../../judge/target.js";
import type { Flags } from "../../judge/text/flags.js";
import type { Files } from "../../languages/machine/folder.js";
import type { RealRun } from "../../node/native/real-program.js";
import type { Marked } from "./runner.js";
import type { MarkedTest } from "./scheme.js";

export interface Attempts {
  readonly program: Marked;
  readonly code: Files;
  readonly data: Files | undefined;
  readonly flags: Flags;
  readonly timeout: number | undefined;
  /** Whether a failed test is worth one more run, which finds the lines that printed its mistakes. */
  isExplained(test: MarkedTest): boolean;
  /** Whether its runs may go on at the same time. */
  readonly mayOverlap: boolean;
}

/** The run that counts for a test. */
export interface Decisive extends Outcome {
  /** What the other runs have shown, for a test that fails. */
  readonly cause?: string;
}

/** Enough for a secret number up to 100, or for three dice. */
export const MAX_SEEDS = 1000;
/** If so many seeds all give the same text, the difference is not one of chance. */
const MAX_SAME = 50;

/** Gives a function from a test to the run that counts for it. */
export function decisiveRuns(attempts: Attempts): (test: MarkedTest) => Promise<Decisive> {
  let last: Promise<unknown> = Promise.resolve();
  let hasHung = false;
  return (test) => {
    // Tests take turns, so that none slows another. Once one has hung, the rest need not wait.
    const outcome = last.then(() => decisiveRun(test, attempts, hasHung));
    const turn = outcome.then(
      (run) => {
        hasHung ||= attempts.mayOverlap && isStuck(run);
      },
      () => {},
    );
    last = last.then(() => (hasHung ? undefined : turn));
    return outcome;
  };
}

async function decisiveRun(
  test: MarkedTest,
  attempts: Attempts,
  isLowPriority: boolean,
): Promise<Decisive> {
  const { program, code, data, flags, timeout } = attempts;
  const run = async (seed: number, options?: RealRun): Promise<Outcome> => {
    // A free prompt is known only by the read that ends it.
    const isTyped = flags.ignorePrompts;
    const target = programTarget(program.program({ ...options, isLowPriority, isTyped }), {
      piped: true,
      withStderr: test.withStderr,
      isOpaque: program.isOpaque && !isTyped,
      differences: program.differences,
      code,
      data,
      timeout,
    });
    return (await target.run(withSeed(test, seed))) as Outcome;
  };
  const passes = (outcome: Outcome): boolean => decide(test.transcript, outcome, flags).passed;
  const explained = async (outcome: Outcome, seed: number, options?: RealRun): Promise<Outcome> => {
    if (!attempts.isExplained(test) || program.isOpaque) return outcome;
    const isEndless = outcome.failure?.kind === "timeout" || outcome.origins?.[0];
    const traced = isEndless ? outcome : await run(seed, { ...options, isTraced: true });
    const isSame = stdoutOf(traced.transcript).startsWith(
      stdoutOf(outcome.transcript).slice(0, COMPARED),
    );
    return located({ ...outcome, origins: isSame ? traced.origins : [] }, program);
  };

  let seed = test.transcript.seed ?? USUAL_SEED;
  let outcome = await run(seed);
  if (!passes(outcome)) {
    const drawsNumbers =
      test.transcript.seed !== undefined && outcome.transcript.seed !== undefined;
    const found =
      drawsNumbers && !isStuck(outcome) ? await searchSeeds(test, outcome, run, passes) : {};
    if (!found.outcome) return { ...(await explained(outcome, seed)), cause: found.cause };
    [outcome, seed] = [found.outcome, found.outcome.transcript.seed ?? seed];
  }
  if (!program.secondTry) return outcome;
  const second = await run(seed, { isSecondTry: true });
  if (passes(second)) return outcome;
  return {
    ...(await explained(second, seed, { isSecondTry: true })),
    cause: program.secondTry.advice,
  };
}

/** Of a flood, two runs are cut off at different places. A report shows less than this. */
const COMPARED = 100_000;

const withSeed = (test: MarkedTest, seed: number): Sample => ({
  ...test,
  transcript: { ...test.transcript, seed },
});

/** Each further run of such a program would take the whole time limit. */
const isStuck = ({ failure }: Outcome): boolean => failure?.kind === "timeout";

/** A sample with random numbers is one possible run. This looks for a seed that gives it. */
async function searchSeeds(
  test: MarkedTest,
  first: Outcome,
  run: (seed: number) => Promise<Outcome>,
  passes: (outcome: Outcome) => boolean,
): Promise<{ outcome?: Outcome; cause?: string }> {
  const { seed: start = USUAL_SEED, files: shown = [] } = test.transcript;
  const seeds = Array.from({ length: MAX_SEEDS - 1 }, (_, index) => start + index + 1);
  const keyOf = (outcome: Outcome): string =>
    [stdoutOf(outcome.transcript), ...shown.map(({ name }) => contentLeft(outcome, name))]
      .map((text) => text?.slice(0, COMPARED))
      .join("\0");
  let [tried, varies] = [1, false];
  for (const seed of test.otherSeed === undefined
    ? seeds
    : [test.otherSeed, ...seeds.slice(0, -1)]) {
    const outcome = await run(seed);
    if (passes(outcome)) return { outcome };
    varies ||= keyOf(outcome) !== keyOf(first);
    if (++tried >= MAX_SAME && !varies) return {};
    if (isStuck(outcome) || (outcome.failure?.kind === "flood" && tried >= MAX_SAME)) break;
  }
  return {
    cause: `This sample uses random numbers, and none of ${tried} runs with other numbers repeated it. If the wording is right, the program draws them in another way than the sample's did.`,
  };
}

/** Has the build turn each place that a run reported into a line of source. */
async function located(outcome: Outcome, { locate }: Marked): Promise<Outcome> {
  if (!locate) return outcome;
  const { origins = [], failure, uncaught } = outcome;
  const holders = [failure, uncaught, ...origins];
  const places = [...new Set(holders.flatMap((each) => each?.source?.file ?? []))];
  const lines = await locate(places);
  const lineAt = new Map(places.map((place, index) => [place, lines[index]]));
  const withLine = <Holder extends { source?: SourceLine | undefined }>(
    holder: Holder,
  ): Holder => ({
    ...holder,
    source: lineAt.get(holder.source?.file ?? ""),
  });
  return {
    ...outcome,
    failure: failure && withLine(failure),
    uncaught: uncaught && withLine(uncaught),
    origins: origins.map(withLine),
  };
}
