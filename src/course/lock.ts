// sample-run.lock: the inputs, arguments and seed of each block that was found to be a sample.
//
// Pages define the samples, and the lock records how to run them again. While a block's text is on a page it stays a sample,
// however the program changes, so no sample can drop out of the check.

import { join } from "node:path";
import * as v from "valibot";
import { parse, stringify } from "yaml";
import { decodeText } from "../core/text/decode.js";
import { messageOf } from "../core/text/errors.js";
import { formatTranscript, parseText } from "../core/transcript/text.js";
import { contentOf, withFile, writeAtomically } from "../node/files.js";
import type { BlockRun } from "../samples/block.js";
import type { Course } from "./assignment.js";

const LOCK_VERSION = 1;
const HEADER = "# Written by sample-run build. Commit it: it is how a sample stays checked.\n";

/** A block that shows runs of the program. It is known again by its text and command. */
export interface LockedSample {
  readonly page: string;
  readonly text: string;
  readonly command?: string | undefined;
  readonly runs: readonly BlockRun[];
}

/** What is known of one assignment's samples. */
export interface LockEntry {
  readonly samples: readonly LockedSample[];
  /** The keys of its <sample-run> elements, on pages that other assignments have too. */
  readonly elements: readonly string[];
}

const COUNT = v.pipe(v.number(), v.integer());
const RUN = v.object({
  from: COUNT,
  to: COUNT,
  transcript: v.pipe(v.string(), v.transform(parseText)),
});
const SAMPLE = v.object({
  page: v.string(),
  command: v.optional(v.string()),
  text: v.string(),
  runs: v.array(RUN),
});
const KEYS = v.pipe(
  v.optional(v.unknown(), ""),
  v.transform((keys) => String(keys).split(" ").filter(Boolean)),
);
/** Any other key of an assignment is passed over. */
const LOCK = v.object({
  version: v.literal(LOCK_VERSION),
  assignments: v.record(
    v.string(),
    v.object({ samples: v.optional(v.array(SAMPLE), []), elements: KEYS }),
  ),
});

export class Lock {
  readonly file: string;
  readonly #names: readonly string[];
  readonly #entries: Map<string, LockEntry>;
  #saved: { readonly text: string | null; readonly samples: string };

  constructor({ root, all }: Course) {
    this.file = join(root, "sample-run.lock");
    this.#names = all.map(({ name }) => name);
    const bytes = contentOf(this.file);
    const text = bytes && withFile(this.file, () => decodeText(bytes));
    this.#entries = text === null ? new Map() : withFile(this.file, () => parseLock(text));
    this.#saved = { text, samples: samplesOf([...this.#entries]) };
  }

  /** A name that is new may be that of a renamed assignment, so it gets the samples left behind. */
  get(name: string): LockEntry {
    const left = [...this.#entries].filter(([other]) => !this.#names.includes(other));
    return (
      this.#entries.get(name) ?? {
        elements: [],
        samples: left.flatMap(([, { samples }]) => samples),
      }
    );
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  set(name: string, changes: Partial<LockEntry>): void {
    this.#entries.set(name, { ...this.get(name), ...changes });
  }

  /** Notes that a block's text was replaced, and saves at once: the page has been written already. */
  replace(name: string, oldText: string, now: LockedSample): void {
    const kept = this.get(name).samples.filter(
      ({ page, text }) => page !== now.page || text !== oldText,
    );
    this.set(name, { samples: [...kept, now] });
    this.save();
  }

  /** The entries of the course's assignments, in its order. A renamed one need not be built yet. */
  get entries(): [name: string, entry: LockEntry][] {
    return this.#names.flatMap((name) => {
      const entry = this.get(name);
      return this.#entries.has(name) || entry.samples[0] ? [[name, entry]] : [];
    });
  }

  /** Whether the file lacks a sample, or has one too many. */
  get isBehind(): boolean {
    return samplesOf(this.entries) !== this.#saved.samples;
  }

  save(): void {
    const [text, was] = [formatLock(this.entries), this.#saved.text];
    if (text !== was?.replaceAll("\r\n", "\n")) {
      writeAtomically(this.file, text, { was });
      this.#saved = { text, samples: samplesOf(this.entries) };
    }
  }
}

function samplesOf(entries: readonly [string, LockEntry][]): string {
  const own = entries.filter(([, { samples, elements }]) => samples[0] ?? elements[0]);
  return JSON.stringify(
    own.map(([name, { samples, elements }]) => [name, samples.map(plainSample), elements]).sort(),
  );
}

function plainSample({ page, command, text, runs }: LockedSample): object {
  const plainRun = ({ from, to, transcript }: BlockRun): object => ({
    from,
    to,
    // Many editors and commit hooks drop spaces at the end of a line.
    transcript: formatTranscript(transcript)
      .replace(/ $/gm, "[[:u+0020]]")
      .replace(/\t$/gm, "[[:u+0009]]"),
  });
  return { page, command, text, runs: runs.map(plainRun) };
}

function formatLock(entries: readonly [string, LockEntry][]): string {
  const assignments = entries.map(([name, { samples, elements }]) => {
    const entry = {
      samples: samples[0] && samples.map(plainSample),
      elements: elements[0] && elements.join(" "),
    };
    return [name, entry] as const;
  });
  const options = { lineWidth: 0, blockQuote: "literal", aliasDuplicateObjects: false } as const;
  return HEADER + stringify({ version: LOCK_VERSION, assignments: new Map(assignments) }, options);
}

function parseLock(text: string): Map<string, LockEntry> {
  if (/^<{7} /m.test(text))
    throw new Error("it has a merge conflict; keep either side, and run sample-run build");
  let version: unknown;
  try {
    const lock = parse(text.replaceAll("\r\n", "\n"), { logLevel: "error" });
    version = lock?.version;
    return new Map(Object.entries(v.parse(LOCK, lock).assignments));
  } catch (error) {
    if (Number(version) > LOCK_VERSION)
      throw new Error("a newer sample-run wrote it; update the package");
    const [cause] = messageOf(error).split(/:?\n/);
    throw new Error(`it is damaged (${cause}); restore it, or delete it and run sample-run build`);
  }
}
