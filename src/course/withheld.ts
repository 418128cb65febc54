// A file that hidden samples open, and no public one does, is as secret as they are.

import type { Suite } from "../check/suite.js";
import { formatTranscript } from "../core/transcript/text.js";
import { isReadable, type Sample } from "../judge/sample.js";
import { isCode } from "../languages/table.js";
import { cached } from "../node/cache.js";
import { fingerprintOf } from "../node/fingerprint.js";
import { inParallel } from "../node/jobs.js";
import { readSamples } from "../samples/read.js";
import { type Assignment, readGiven } from "./assignment.js";
import type { Solution } from "./solution.js";

/** Their names, as the program sees them. It is learnt from the solution's runs. */
export async function withheldFiles(
  assignment: Assignment,
  solution: Solution,
  shown: Suite["samples"],
): Promise<string[]> {
  const { live, selfCheck, provide, files } = assignment;
  const given = [
    ...readGiven(files).keys(),
    ...[...readGiven(provide).keys()].filter((name) => !isCode(name)),
  ];
  // Only a program that a page runs has its files published.
  if (!solution.pack || !given[0] || !assignment.hidden[0] || (!live && selfCheck !== "source"))
    return [];
  const hidden = (await readSamples(assignment.hidden)).map((sample) => {
    if (isReadable(sample)) return sample;
    throw new Error(sample.error);
  });
  const both = [shown.filter(isReadable), hidden];
  const texts = both.map((samples) =>
    samples.map(({ transcript }) => formatTranscript(transcript)),
  );
  return cached(fingerprintOf("withheld", solution.fingerprint, texts), async () => {
    const target = await solution.open();
    const openedBy = async (samples: readonly Sample[]): Promise<string[]> => {
      const outcomes = await inParallel(samples, undefined, async (sample) =>
        ((await target.of?.(sample)) ?? target).run(sample),
      );
      const stuck = outcomes.findIndex((outcome) =>
        /timeout|flood|start/.test(outcome?.failure?.kind ?? ""),
      );
      if (samples === hidden && stuck >= 0)
        throw new Error(
          `it is not known which files ${samples[stuck]?.name} opens: ${outcomes[stuck]?.failure?.message}`,
        );
      return outcomes.flatMap((outcome) => outcome?.files?.map(({ path }) => path) ?? []);
    };
    const [inPublic = [], inHidden = []] = await Promise.all(both.map(openedBy));
    return given.filter((name) => inHidden.includes(name) && !inPublic.includes(name));
  });
}
