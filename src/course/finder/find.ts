// Finds the sample runs in a page, by running the program on each of its blocks.

import type { Transcript } from "../../core/transcript/transcript.js";
import { headlineOf } from "../../judge/explain/report.js";
import type { Recorder } from "../../judge/target.js";
import type { Flags } from "../../judge/verdict/flags.js";
import { inParallel } from "../check/jobs.js";
import { isFound, runsIn } from "../import/runs.js";
import { type Block, blocksIn } from "../pages/blocks.js";
import type { Page } from "../pages/page.js";

/** A run that a block shows. With the block's text, it is all that must be kept to know it again. */
export interface BlockRun {
  /** Which of the block's lines it takes, counted from 0; `to` is the first that it does not. */
  readonly from: number;
  readonly to: number;
  readonly transcript: Transcript;
}

/** Text that looks like a run of the program, and is no sample. */
export interface NearMiss {
  readonly line: number;
  /** Why not, with the first difference or the program's error. */
  readonly reason: string;
}

/** A block with neither runs nor near misses is a listing: code, or another program's output. */
export interface Finding {
  readonly block: Block;
  /** The runs that the program repeats. */
  readonly runs: readonly BlockRun[];
  readonly misses: readonly NearMiss[];
}

export interface FindOptions {
  /** The seed to try first. */
  readonly seed?: number | undefined;
  readonly flags?: Flags | undefined;
  /** The blocks to try; by default all of the page's. */
  readonly blocks?: readonly Block[];
  onProgress?(message: string): void;
}

/** `outside` is text that the program prints, and that the page has in no block. */
export async function findSamples(
  page: Page,
  target: Recorder,
  { blocks = blocksIn(page) }: FindOptions = {},
): Promise<{ findings: Finding[]; outside: NearMiss[] }> {
  const findings = await inParallel(blocks, undefined, async (block) => {
    const [runs, misses]: [BlockRun[], NearMiss[]] = [[], []];
    for (const piece of await runsIn(block, target)) {
      const from = block.lines.findIndex((line) => line === piece.lines[0]);
      if (!isFound(piece)) continue;
      if (piece.verdict.passed)
        runs.push({ from, to: from + piece.lines.length, transcript: piece.transcript });
      else misses.push({ line: block.line, reason: headlineOf(piece.verdict) });
    }
    return { block, runs, misses };
  });
  return { findings, outside: [] };
}
