// The one writer of samples. Each file is written once, with all the runs that are new in it.

import { screenOf, type Transcript } from "../core/transcript/transcript.js";
import { realPathOf, spliceFile } from "../node/files.js";
import type { Home, Rewrite, Slot, StoredSample } from "./home.js";

export interface Renewal {
  readonly sample: StoredSample;
  /** The run that is to take the sample's place. */
  readonly run: Transcript;
}

/** The new runs of one Home, and whose they are. */
interface Change {
  readonly home: Home;
  readonly runs: (Transcript | undefined)[];
  readonly renewals: Renewal[];
}

const DISAGREE = "several elements show this file, and their programs do not print the same";

/** Two names may lead to one file, and two samples to one place in it. */
const idOf = ({ file, start }: Home): string => `${realPathOf(file)}:${start}`;
const slotsOf = ({ slots = [] }: StoredSample): readonly Slot[] => slots;

/** It never overwrites a `passing` sample. Gives the error of each renewal that was not written. */
export function writeSamples(
  renewals: readonly Renewal[],
  passing: readonly StoredSample[],
): Map<Renewal, unknown> {
  const errors = new Map<Renewal, unknown>();
  const attempt = (changes: readonly Change[], action: () => void): void => {
    try {
      action();
    } catch (error) {
      for (const renewal of changes.flatMap(({ renewals }) => renewals)) errors.set(renewal, error);
    }
  };

  const kept = new Set(passing.flatMap(slotsOf).map(({ home, index }) => `${idOf(home)}:${index}`));
  const files = new Map<string, [Change, Rewrite][]>();
  for (const change of changesOf(renewals)) {
    attempt([change], () => {
      const { home, runs } = change;
      const isRight = runs.some((run, index) => run && kept.has(`${idOf(home)}:${index}`));
      if (isRight || hasRivals(change)) throw new Error(DISAGREE);
      const [file, rewrite] = [realPathOf(home.file), home.rewrite(runs)];
      if (!files.get(file)?.push([change, rewrite])) files.set(file, [[change, rewrite]]);
    });
  }
  for (const all of files.values()) {
    // A sample is written in both of its homes or, as far as can be told ahead, in neither.
    const ready = all.filter(([{ renewals }]) => !renewals.some((each) => errors.has(each)));
    const [changes, rewrites] = [ready.map(([each]) => each), ready.map(([, each]) => each)];
    attempt(changes, () => {
      if (changes[0]) spliceFile(changes[0].home.file, changes[0].home.text, rewrites);
      for (const { onWritten } of rewrites) onWritten?.();
    });
  }
  return errors;
}

function changesOf(renewals: readonly Renewal[]): Iterable<Change> {
  const changes = new Map<string, Change>();
  for (const renewal of renewals) {
    for (const { home, index } of slotsOf(renewal.sample)) {
      const change = changes.get(idOf(home)) ?? { home, runs: [], renewals: [] };
      changes.set(idOf(home), change);
      change.runs[index] ??= renewal.run;
      change.renewals.push(renewal);
    }
  }
  return changes.values();
}

/** Whether two programs would each put a run of their own in one file. */
function hasRivals({ renewals: [first, ...others] }: Change): boolean {
  return others.some(
    ({ sample, run }) =>
      first && sample.program !== first.sample.program && screenOf(run) !== screenOf(first.run),
  );
}
