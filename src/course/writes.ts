// The files that a run must leave: those of `writes` or, without that, those that any sample shows.

import type { Transcript } from "../core/transcript/transcript.js";
import { contentLeft, type Outcome } from "../judge/outcome.js";
import type { Sample } from "../judge/sample.js";
import type { Assignment } from "./assignment.js";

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
