// Runs the solution on the blocks that the lock does not know.

import { resolve } from "node:path";
import { quote } from "../core/text/visible.js";
import { judge } from "../judge/judge.js";
import { readCache, writeCache } from "../node/cache.js";
import { fingerprintOf } from "../node/fingerprint.js";
import type { Log } from "../node/log.js";
import type { NearMiss } from "../samples/finder/find.js";
import type { Lock, LockedSample } from "./lock.js";
import type { Solution } from "./solution.js";
import {
  blockKey,
  type CourseBlock,
  type CoursePage,
  elementKey,
  lostSamples,
  publicSamples,
  type Survey,
} from "./survey.js";

/** The blocks that one solution does not repeat, by their keys. Lines count from the block's first. */
type Rejected = Map<string, readonly NearMiss[]>;

/** Gives the survey with all that was found. Rejects if the solution cannot be built. */
export async function search(known: Survey, solution: Solution, log: Log): Promise<Survey> {
  const { assignment, lock } = known;
  const { name, root, flags } = assignment;
  const lost = lostSamples(known);
  const claimed = claimedIn(lock);
  const cacheKey = fingerprintOf("rejected", resolve(root), name, solution.fingerprint, flags);
  // To delete the lock is to start afresh.
  const cached = lock.has(name) ? readCache<Rejected>(cacheKey) : undefined;
  const rejected: Rejected = new Map(cached);
  let opening: string | undefined;

  async function searchBlocks({ file, page, blocks }: CoursePage): Promise<CourseBlock[]> {
    const isOpen = ({ runs, typed }: CourseBlock): boolean => !runs[0] && !typed;
    const untried = blocks.filter((each) => isOpen(each) && !rejected.has(blockKey(each.block)));
    const found = new Map<CourseBlock["block"], CourseBlock["runs"]>();
    if (untried[0] || !cached || !publicSamples(known)[0]) {
      const { findSamples } = await import("../samples/finder/find.js");
      const { findings, outside, ...start } = await findSamples(page, await solution.open(), {
        blocks: untried.map(({ block }) => block),
        // An edit of a game's sample most likely leaves its numbers as they were.
        seed: lost.flatMap(({ runs }) => runs[0]?.transcript.seed ?? [])[0],
        flags,
        onProgress: log.progress,
      });
      opening = start.opening;
      for (const { block, runs, misses } of findings) {
        if (runs[0]) found.set(block, runs);
        else rejected.set(blockKey(block), moved(misses, -block.line));
      }
      for (const { line, reason } of outside) log.warn(`${file}:${line}: ${reason}`);
    }
    return blocks.map((each) => {
      if (!isOpen(each)) return each;
      const runs = found.get(each.block) ?? [];
      const misses = runs[0] ? [] : (rejected.get(blockKey(each.block)) ?? []);
      return { ...each, runs, misses: moved(misses, each.block.line) };
    });
  }

  /** On a shared page, an element belongs to the assignment whose program repeats it. */
  async function searchElements(page: CoursePage): Promise<Partial<CoursePage>> {
    const elements = [...page.elements];
    const otherElements: CoursePage["otherElements"][number][] = [];
    for (const { sample } of page.otherElements) {
      if (claimed.has(elementKey(sample))) continue;
      const { result } = await judge(sample, await solution.open(), flags);
      if (result.status === "passed") elements.push(sample);
      else otherElements.push({ sample, result });
    }
    return { elements, otherElements };
  }

  const pages: CoursePage[] = [];
  for (const page of known.pages)
    pages.push({ ...page, blocks: await searchBlocks(page), ...(await searchElements(page)) });
  if (rejected.size !== cached?.size) writeCache(cacheKey, rejected);

  const unlocked = pages
    .flatMap(({ blocks }) => blocks)
    .filter(({ block }) => !claimed.has(blockKey(block)));
  const edits = editsOf(lost, unlocked, log);
  const withEdits = (page: CoursePage): CoursePage => ({
    ...page,
    blocks: page.blocks.map((each) => ({ ...each, editedFrom: edits.get(each) })),
  });
  return { ...known, pages: pages.map(withEdits), opening };
}

const moved = (misses: readonly NearMiss[], lines: number): NearMiss[] =>
  misses.map(({ line, reason }) => ({ line: line + lines, reason }));

/**
 * A slip in an edit must not take a sample out of the check. So each lost sample is looked for among
 * the blocks, as the one that has most of its lines. Gives those blocks that are no samples now.
 */
function editsOf(
  lost: readonly LockedSample[],
  blocks: readonly CourseBlock[],
  log: Log,
): Map<CourseBlock, LockedSample> {
  const edits = new Map<CourseBlock, LockedSample>();
  const left = new Set(blocks);
  for (const sample of lost) {
    const lines = new Set(sample.text.split("\n").filter(Boolean));
    const shared = ({ block }: CourseBlock): number =>
      new Set(block.text.split("\n").filter((line) => lines.has(line))).size;
    const [edit] = [...left]
      .filter(
        (each) =>
          each.runs[0] ??
          each.typed ??
          (each.misses[0] ? shared(each) > 0 : 2 * shared(each) >= lines.size),
      )
      .sort((one, other) => shared(other) - shared(one));
    if (edit) left.delete(edit);
    else log.warn(`${sample.page} no longer has the sample ${quote([...lines].join(" "), 40)}`);
    if (edit && !edit.runs[0] && !edit.typed) edits.set(edit, sample);
  }
  return edits;
}

/** The keys of every assignment's samples. */
export function claimedIn({ entries }: Lock): Set<string> {
  return new Set(
    entries.flatMap(([, { samples, elements }]) => [...samples.map(blockKey), ...elements]),
  );
}
