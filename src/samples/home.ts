// Where a sample lives: a transcript file, a <sample-run> element, or a block of a page.

import type { Transcript } from "../core/transcript/transcript.js";
import type { Sample } from "../judge/sample.js";
import type { Range } from "./pages/rows.js";

/** A stretch of a file that holds one run or, as a block may, several. */
export interface Home {
  readonly file: string;
  /** The whole file, as it was read. */
  readonly text: string;
  /** Where the stretch starts in `text`. */
  readonly start: number;
  /** Throws if it must not be written. */
  requireWritable?(): void;
  /** `runs` has the new ones, each at the index of the old. Throws if the file cannot hold them. */
  rewrite(runs: readonly (Transcript | undefined)[]): Rewrite;
}

export interface Rewrite {
  readonly range: Range;
  readonly text: string;
  /** It is called once the file has been written. */
  onWritten?(): void;
}

/** One of a Home's runs. */
export interface Slot {
  readonly home: Home;
  readonly index: number;
}

/** A sample that can be rewritten. It has two slots where a block shows a transcript file's run. */
export interface StoredSample extends Sample {
  readonly slots?: readonly Slot[];
}

/** The sample, for a page that only its generator may write. */
export function inBuiltPage(sample: StoredSample): StoredSample {
  const requireWritable = (): never => {
    throw new Error("a generator wrote this page; mend its source");
  };
  const slots = sample.slots?.map((slot) => ({ ...slot, home: { ...slot.home, requireWritable } }));
  return { ...sample, slots };
}
