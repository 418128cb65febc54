// sample-run.lock: what was learnt of each block by running the program on it.
//
// The page is the truth, and this its memory. While a block's text is on a page it stays a sample,
// however the program changes, so no sample can drop out of the check.

import { join } from "node:path";
import { parse, stringify } from "yaml";
import { decodeText } from "../core/text/decode.js";
import { messageOf } from "../core/text/errors.js";
import { formatTranscript, parseText } from "../core/transcript/text.js";
import { contentOf, withFile, writeAtomically } from "../node/files.js";
import type { BlockRun } from "../samples/finder/find.js";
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

/** A block that looks like a run and is none. `offset` counts lines from the block's first. */
export interface LockedMiss {
  readonly key: string;
  readonly offset: number;
  readonly reason: string;
}

/** What is known of one assignment. */
export interface LockEntry {
  readonly samples: readonly LockedSample[];
  /** The keys of its <sample-run> elements, on pages that other assignments have too. */
  readonly elements: readonly string[];
  /** The fingerprint of the solution that `misses` and `listings` hold for. They only save time. */
  readonly tried: string;
  readonly misses: readonly LockedMiss[];
  readonly listings: readonly string[];
  /** What the recorded answers cover, or why there are none. */
  readonly coverage: string;
  /** How many crashes and hangs recording brought out. Their text shows source, so it is not kept. */
  readonly faults: number;
}

const EMPTY: LockEntry = {
  samples: [],
  elements: [],
  tried: "",
  misses: [],
  listings: [],
  coverage: "",
  faults: 0,
};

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
      this.#entries.get(name) ?? { ...EMPTY, samples: left.flatMap(([, { samples }]) => samples) }
    );
  }

  set(name: string, changes: Partial<LockEntry>): void {
    this.#entries.set(name, { ...this.get(name), ...changes });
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
  const assignments = entries.map(([name, entry]) => {
    const plain = {
      ...entry,
      samples: entry.samples.map(plainSample),
      elements: entry.elements.join(" "),
      listings: entry.listings.join(" "),
    };
    const isSaid = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);
    return [
      name,
      Object.fromEntries(Object.entries(plain).filter(([, value]) => isSaid(value))),
    ] as const;
  });
  const options = { lineWidth: 0, blockQuote: "literal", aliasDuplicateObjects: false } as const;
  return HEADER + stringify({ version: LOCK_VERSION, assignments: new Map(assignments) }, options);
}

type Plain = Readonly<Record<string, unknown>>;

function parseLock(text: string): Map<string, LockEntry> {
  if (/^<{7} /m.test(text))
    throw new Error("it has a merge conflict; keep either side, and run sample-run build");
  let version: unknown;
  try {
    const lock: Plain = parse(text.replaceAll("\r\n", "\n"), { logLevel: "error" });
    version = lock.version;
    if (version !== LOCK_VERSION) throw new Error("it has no version");
    const entries = Object.entries(lock.assignments as Record<string, Plain>);
    return new Map(entries.map(([name, entry]) => [name, entryOf(entry)]));
  } catch (error) {
    if (Number(version) > LOCK_VERSION)
      throw new Error("a newer sample-run wrote it; update the package");
    const [cause] = messageOf(error).split(/:?\n/);
    const because = error instanceof TypeError ? "" : ` (${cause})`;
    throw new Error(`it is damaged${because}; restore it, or delete it and run sample-run build`);
  }
}

/** Throws a TypeError where a value is missing or of another kind. */
function entryOf(entry: Plain): LockEntry {
  const { samples = [], elements = "", tried = "", misses = [], listings = "" } = entry;
  const words = (list: unknown): string[] => String(list).split(" ").filter(Boolean);
  return {
    samples: (samples as Plain[]).map(({ page, text, command, runs }) => ({
      page: textIn(page),
      text: textIn(text),
      command: command === undefined ? undefined : textIn(command),
      runs: (runs as Plain[]).map(({ from, to, transcript }) => ({
        from: countIn(from),
        to: countIn(to),
        transcript: parseText(textIn(transcript)),
      })),
    })),
    elements: words(elements),
    tried: String(tried),
    misses: (misses as Plain[]).map(({ key, offset, reason }) => ({
      key: textIn(key),
      offset: countIn(offset),
      reason: textIn(reason),
    })),
    listings: words(listings),
    coverage: textIn(entry.coverage ?? ""),
    faults: countIn(entry.faults ?? 0),
  };
}

function textIn(value: unknown): string {
  if (typeof value !== "string") throw new TypeError();
  return value;
}

function countIn(value: unknown): number {
  if (!Number.isInteger(value)) throw new TypeError();
  return value as number;
}
