// Finds the sample runs in a page, by running the program on its blocks. A wrong sample is far worse
// than a missed one, so a block is a sample only if the program repeats it and its inputs are certain.

import { quote } from "../../core/text/visible.js";
import type { Recorder } from "../../judge/target.js";
import type { Flags } from "../../judge/text/flags.js";
import { inParallel } from "../../node/jobs.js";
import { type BlockRun, typedRun } from "../block.js";
import { type Block, blocksIn } from "../pages/blocks.js";
import { type Page, rangeOf } from "../pages/page.js";
import { masked, rowsOf } from "../pages/rows.js";
import type { FoundRun, RunCandidate, Search } from "./candidate.js";
import { openingOf, printedIn } from "./opening.js";
import { candidatesIn } from "./runs.js";

export type { BlockRun };

/** Text that looks like a run of the program, and is no sample. */
export interface NearMiss {
  readonly line: number;
  /** Why not, with the first difference or the program's error. It names no line, so it can be kept. */
  readonly reason: string;
}

/** A near miss in a block. */
export type MissedRun = NearMiss & Pick<RunCandidate, "from" | "isFollowed" | "distance">;

/** A block with neither runs nor near misses is a listing: code, or another program's output. */
export interface BlockFinding {
  readonly block: Block;
  /** The runs that the program repeats. */
  readonly runs: readonly BlockRun[];
  readonly misses: readonly MissedRun[];
  /** All of its runs, if the inputs of each are certain, though the output may differ. */
  readonly certain?: readonly FoundRun[] | undefined;
}

export interface PageFindings {
  readonly findings: BlockFinding[];
  /** Text that the program prints, and that the page has in no block. */
  readonly outside: NearMiss[];
  /** How the program begins, in words, for a page on which nothing was found. */
  readonly opening: string;
}

export interface FindOptions {
  /** The seed to try first. The search goes upwards from it, so the same page gives the same seeds. */
  readonly seed?: number | undefined;
  readonly flags?: Flags | undefined;
  /** The blocks to try; by default all of the page's. */
  readonly blocks?: readonly Block[];
  /** A block's runs that need not be found again. */
  readonly known?: ReadonlyMap<Block, readonly BlockRun[]>;
  readonly programs?: Search["programs"];
  onProgress?(message: string): void;
}

/** Shorter text, such as "> " or "Bye", is on many pages by chance. */
const MIN_MENTION = 5;

/** Throws if the program cannot start. */
export async function findSamples(
  page: Page,
  target: Recorder,
  options: FindOptions = {},
): Promise<PageFindings> {
  const { blocks = blocksIn(page), seed = 1, flags = {}, known: locked, onProgress } = options;
  const { programs = { own: [], others: [] } } = options;
  const opening = await openingOf(target, seed);
  let done = 0;
  const found = await inParallel(blocks, undefined, async (block) => {
    const onSeed = (tried: number): void =>
      onProgress?.(`${page.file}:${block.line}: looking for its seed, ${tried} tried`);
    const candidates = typedRun(block)
      ? []
      : await candidatesIn(block, locked?.get(block) ?? [], {
          target,
          opening,
          seed,
          flags,
          programs,
          onSeed,
        });
    onProgress?.(`${page.file}: read ${++done} of ${blocks.length} blocks`);
    return findingOf(block, candidates);
  });

  const printed = [...opening.lines, ...found.flatMap(({ runs }) => runs.flatMap(printedIn))];
  const known = [...new Set(printed.map((line) => line.trim()))].filter(
    (line) => line.length >= MIN_MENTION && /\p{L}/u.test(line),
  );
  const mentionIn = (text: string): string | undefined =>
    known.find((line) => text.trimStart().startsWith(line));
  const findings = found.map((finding) => {
    const { block, runs, misses } = finding;
    const part =
      !runs[0] && !misses[0] && block.lines.map(({ text }) => mentionIn(text)).find(Boolean);
    if (!part || opening.lines.includes(part)) return finding;
    const reason = `it has ${quote(part, 40)}, but not the start of a run: ${opening.summary}`;
    return { ...finding, misses: [{ line: block.line, from: 0, reason }] };
  });
  return { findings, outside: mentionsOutside(page, mentionIn), opening: opening.summary };
}

function findingOf(block: Block, all: readonly RunCandidate[]): BlockFinding {
  // In code, or beside a run of this program, what looks like a command with other output is not ours.
  const candidates =
    block.language || all.some(({ run }) => run) ? all.filter(({ isUnlike }) => !isUnlike) : all;
  const misses = candidates.flatMap(({ line, from, reason, isFollowed = false, distance }) =>
    reason ? { line, from, reason, isFollowed, ...(distance !== undefined && { distance }) } : [],
  );
  const found = candidates.flatMap(({ run }) => run ?? []);
  const runs = found
    .filter(({ difference }) => difference === undefined)
    .map(({ from, to, transcript }) => ({ from, to, transcript }));
  return {
    block,
    runs,
    misses,
    certain: found[0] && found.length === candidates.length ? found : undefined,
  };
}

/** One for each stretch of lines that begin, after any tags, as a printed line does. */
function mentionsOutside(page: Page, mentionIn: (text: string) => string | undefined): NearMiss[] {
  const ranges = [...page.elements.map(rangeOf), ...page.codeBlocks.map(({ range }) => range)];
  const text = masked(
    page.text,
    ranges.sort(([left], [right]) => left - right),
    (block) => block.replace(/[^\r\n]/g, " "),
  );
  let isInStretch = false;
  return rowsOf(text).flatMap(({ text, number }) => {
    const parts = text.split(/<(?:br|p|div|td|li)\b[^<>]*>/i);
    const found = parts
      .map((part) => mentionIn(part.replace(/<[^<>]*>|^[\s>|*_]+/g, "")))
      .find(Boolean);
    const isNew = found && !isInStretch;
    isInStretch = !!found || (isInStretch && text.trim() !== "");
    const reason = `the program prints ${quote(found ?? "", 40)}, but this text is in no block; put a sample run in a code block (in reStructuredText, indented after ::)`;
    return isNew ? { line: number, reason } : [];
  });
}
