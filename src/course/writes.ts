// The files that a run must leave: those of `writes` or, without that, those that any sample shows.

import type { Suite } from "../check/suite.js";
import { formatTranscript } from "../core/transcript/text.js";
import type { Transcript } from "../core/transcript/transcript.js";
import { contentLeft, type Outcome } from "../judge/outcome.js";
import { isReadable, type Sample } from "../judge/sample.js";
import { cached } from "../node/cache.js";
import { fingerprintOf } from "../node/fingerprint.js";
import { inParallel } from "../node/jobs.js";
import { readSamples } from "../samples/read.js";
import type { Assignment } from "./assignment.js";
import type { Solution } from "./solution.js";

export function countedFiles({ writes }: Assignment, samples: readonly Sample[]): string[] {
  const shown = samples.flatMap(({ transcript }) => transcript.files ?? []);
  return [...new Set(writes ?? shown.map(({ name }) => name))];
}

/** The sample, with each counted file that it does not show as the solution's run wrote it. */
export function withWrites(
  sample: Transcript,
  counted: readonly string[],
  run: Pick<Outcome, "files"> = {},
): Transcript {
  const { files: shown = [] } = sample;
  const files = run.files?.filter(({ isWritten }) => isWritten);
  const more = counted.flatMap((name) => {
    const output = !shown.some((file) => file.name === name) && contentLeft({ files }, name);
    return typeof output === "string" ? { name, output } : [];
  });
  return more[0] ? { ...sample, files: [...shown, ...more] } : sample;
}

/** For the text of each public sample, the same with the files that its run must also leave. */
export async function completedSamples(
  assignment: Assignment,
  solution: Solution,
  shown: Suite["samples"],
): Promise<[string, string][]> {
  const samples = shown.filter(isReadable);
  const hidden = assignment.writes ? [] : (await readSamples(assignment.hidden)).filter(isReadable);
  const counted = countedFiles(assignment, [...samples, ...hidden]);
  if (!counted[0]) return [];
  const texts = samples.map(({ transcript }) => formatTranscript(transcript));
  return cached(fingerprintOf("writes", solution.fingerprint, counted, texts), async () => {
    const target = await solution.open();
    return inParallel(samples, undefined, async (sample): Promise<[string, string]> => {
      const whole = withWrites(sample.transcript, counted, await target.run(sample));
      return [formatTranscript(sample.transcript), formatTranscript(whole)];
    });
  });
}
