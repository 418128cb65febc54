// Exploring an assignment's solution, and making sure of the runs that come of it.

import { screenOf, type Transcript } from "../../core/transcript/transcript.js";
import { decide } from "../../judge/decide/decision.js";
import { observe } from "../../judge/judge.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import type { Recorder } from "../../judge/target.js";
import { readFile } from "../../node/files.js";
import { inParallel } from "../../node/jobs.js";
import { type Assignment, readGiven } from "../assignment.js";
import type { Solution } from "../solution.js";
import { withWrites } from "../writes.js";
import { type Budget, type Explored, Explorer } from "./explore.js";
import type { Picked, Picker } from "./pick.js";
import { vocabularyOf } from "./vocabulary.js";

export interface Exploring {
  readonly assignment: Assignment;
  readonly solution: Solution;
  /** The runs to start from. Whatever is found may show what they type. */
  readonly samples: readonly Sample[];
  readonly budget: Budget;
  /** It types no text of the source that the samples do not show, such as a secret word. */
  readonly isDiscreet?: boolean;
  onProgress?(runs: number): void;
}

/** A run that the solution repeats, under its real tools too where they are at hand. */
export interface SureRun extends Picked<Explored> {
  readonly transcript: Transcript;
}

export interface Exploration {
  readonly explorer: Explorer;
  /** The best so many that are sure. Each shows the `counted` files. */
  best(
    count: number,
    counted: readonly string[],
    picker?: Picker,
    isWanted?: (run: Transcript) => boolean,
  ): Promise<SureRun[]>;
}

/** Rounds of replacing the picks that are not sure. A solution that needs more does not repeat itself. */
const MAX_ROUNDS = 5;

export async function exploreSolution(exploring: Exploring): Promise<Exploration> {
  const { assignment, solution, samples, budget, onProgress } = exploring;
  const page = await (solution.openToExplore ?? solution.open)();
  const [first] = samples;
  const real = first && (await page.real?.(first).catch(() => undefined));
  // Where the page's tools doubt the whole program, they would leave no run.
  const isDoubted = first && real && (await page.run(first))?.differences?.[0];
  const recorder = isDoubted ? real : page;
  const code = [...solution.paths.map(readFile), ...readGiven(assignment.provide).values()];
  const named = vocabularyOf(code, solution.data.values());
  const transcripts = samples.map(({ transcript }) => transcript);
  const shown = transcripts.map(screenOf).join("").toLowerCase();
  const texts = named.texts.filter(
    (text) => !exploring.isDiscreet || shown.includes(text.toLowerCase()),
  );
  const vocabulary = { ...named, texts };
  const explorer = new Explorer(recorder, transcripts, vocabulary, onProgress);
  await explorer.explore(budget);

  const repeats = async (
    transcript: Transcript,
    target: Recorder | undefined,
  ): Promise<boolean> => {
    const again =
      target && ((await observe({ file: "", name: "", transcript }, target)) as Outcome);
    return !again || decide(transcript, again, {}).passed;
  };
  const best: Exploration["best"] = async (count, counted, picker, isWanted = () => true) => {
    const left = new Set(explorer.found.filter(({ outcome }) => !isWanted(outcome.transcript)));
    const sure = new Map<Explored, Transcript>();
    let picked: Picked<Explored>[] = [];
    for (let round = 0; round < MAX_ROUNDS; round++) {
      picked = explorer.best(count, left, picker);
      const unknown = picked.filter(({ run }) => !sure.has(run));
      await inParallel(unknown, undefined, async ({ run }) => {
        const transcript = withWrites(run.outcome.transcript, counted, run.outcome);
        if ((await repeats(transcript, recorder)) && (await repeats(transcript, real)))
          sure.set(run, transcript);
        else left.add(run);
      });
      if (picked.every(({ run }) => sure.has(run))) break;
    }
    return picked.flatMap((each) => {
      const transcript = sure.get(each.run);
      return transcript ? { ...each, transcript } : [];
    });
  };
  return { explorer, best };
}
