// Runs the real solution on other answers than its samples', and keeps what it printed.

import type { CheckRecorder } from "../../check/targets/target.js";
import type { Sample } from "../../judge/sample.js";
import { Unrepeatable } from "./faults.js";
import { type AnswerChoice, type Budget, TreeGrower } from "./grower.js";
import { pack } from "./tree.js";

export interface RecordedAnswers {
  /** A .answers file. Undefined if the samples stay replays. */
  readonly bytes: Uint8Array | undefined;
  /** One sentence: how much was covered, or why nothing was. */
  readonly summary: string;
  /** The solution's crashes and hangs. They are for staff alone, and not in `bytes`. */
  readonly faults: readonly string[];
}

/** For Java on two processors, a few minutes and half a minute; a download of some 100 KB at most. */
const BUDGET: Budget = { runs: 1000, deepRuns: 200, bytes: 2 ** 20 };

/** `samples` are published with their runs, so none may be hidden. */
export async function recordAnswers(
  recorder: CheckRecorder,
  samples: readonly Sample[],
  answers: AnswerChoice,
  onProgress?: (runs: number) => void,
  budget = BUDGET,
): Promise<RecordedAnswers> {
  const grower = new TreeGrower(recorder, samples, answers, budget);
  const replay = (reason: string): RecordedAnswers => ({
    bytes: undefined,
    summary: `its samples stay replays: ${reason}`,
    faults: [...grower.faults.values()],
  });
  try {
    await grower.runSamples();
    await grower.confirm();
    while (await grower.runWave()) onProgress?.(grower.runs);
    await grower.confirm();
  } catch (error) {
    if (!(error instanceof Unrepeatable)) throw error;
    const cause =
      recorder.command?.changedFiles() ?? "it may use the clock, or random numbers without a seed";
    return replay(`the program does not repeat itself. ${error.message}; ${cause}`);
  }
  if (!grower.branches.some(({ ending }) => ending === "wait"))
    return replay("there is no prompt to answer");
  const bytes = pack(grower.branches);
  const summary = `${grower.coverage()} (${Math.ceil(bytes.length / 1024)} KB)`;
  return { bytes, summary, faults: [...grower.faults.values()] };
}
