// The runs with which Check my program goes beyond the samples.

import { formatTranscript } from "../../core/transcript/text.js";
import { inputsOf, stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import { isReadable } from "../../judge/sample.js";
import { cached } from "../../node/cache.js";
import { fingerprintOf } from "../../node/fingerprint.js";
import { readSamples } from "../../samples/read.js";
import { leakIn } from "../answers/faults.js";
import { countedFiles } from "../writes.js";
import { type Exploring, exploreSolution } from "./open.js";
import { pickWithSimplest } from "./pick.js";

const BUDGET = { sweeps: 350, total: 600 };
/** The runs that are published. A page gets through them in about a second. */
const COUNT = 60;

const typedIn = (run: Transcript): string => JSON.stringify([run.argv, inputsOf(run)]);

/** As texts of transcripts, the simplest first. The samples must all be public. */
export async function counterexamplesOf(exploring: Omit<Exploring, "budget">): Promise<string[]> {
  const { assignment, solution, samples } = exploring;
  const hidden = (await readSamples(assignment.hidden)).filter(isReadable);
  // `suggest` varies in the same way, so a run could be a hidden sample by chance.
  const secret = hidden.map(({ transcript }) => typedIn(transcript));
  const counted = countedFiles(assignment, [...samples, ...hidden]);
  const texts = samples.map(({ transcript }) => formatTranscript(transcript));
  return cached(fingerprintOf("beyond", solution.fingerprint, texts, secret, counted), async () => {
    const { best } = await exploreSolution({ ...exploring, budget: BUDGET });
    const isPublic = (run: Transcript): boolean =>
      !secret.includes(typedIn(run)) && !leakIn(stdoutOf(run), samples);
    const runs = await best(COUNT, counted, pickWithSimplest, isPublic);
    return runs
      .sort((one, other) => one.run.size - other.run.size)
      .map(({ transcript }) => formatTranscript(transcript));
  });
}
