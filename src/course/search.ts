// Runs the solution on the blocks that the lock does not know.

import { resolve } from "node:path";
import { quote } from "../core/text/visible.js";
import { judge } from "../judge/judge.js";
import { readCache, writeCache } from "../node/cache.js";
import { fingerprintOf } from "../node/fingerprint.js";
import type { Log } from "../node/log.js";
import type { BlockRun } from "../samples/block.js";
import type { MissedRun } from "../samples/finder/find.js";
import type { Lock, LockedSample } from "./lock.js";
import type { Solution } from "./solution.js";
import {
  blockKey,
  type CourseBlock,
  type CoursePage,
  elementKey,
  lostSamples,
  programNamesOf,
  publicSamples,
  type Survey,
} from "./survey.js";

/** What one solution does not repeat of each block, by `searchKey`. Lines count from the block's first. */
type Rejected = Map<string, readonly MissedRun[]>;

/** What is left to search depends on the runs that are known. */
const searchKey = ({ block, runs }: Pick<CourseBlock, "block" | "runs">): string =>
  [blockKey(block), ...runs.map(({ from, to }) => `${from}-${to}`)].join(" ");

/** Whether it has text that is in none of its runs. */
const isOpen = ({ block, runs, role }: CourseBlock): boolean =>
  role.kind === "text" &&
  block.lines.some(({ text }, index) => text.trim() && !runs.some((run) => covers(run, index)));

export const covers = ({ from, to }: BlockRun, index: number): boolean =>
  from <= index && index < to;

/** Gives the survey with all that was found. Rejects if the solution cannot be built. */
export async function search(known: Survey, solution: Solution, log: Log): Promise<Survey> {
  const { assignment, lock } = known;
  const { name, root, flags } = assignment;
  const lost = lostSamples(known);
  const claimed = claimedIn(lock);
  const own = programNamesOf(assignment);
  const programs = [own, known.pages.map(({ otherPrograms }) => otherPrograms)];
  const cacheKey = fingerprintOf("rejected", resolve(root), programs, solution.fingerprint, flags);
  // To delete the lock is to start afresh.
  const cached = lock.has(name) ? readCache<Rejected>(cacheKey) : undefined;
  const rejected: Rejected = new Map(cached);
  let opening: string | undefined;

  async function searchBlocks(onPage: CoursePage): Promise<CourseBlock[]> {
    const { file, page, blocks, otherPrograms } = onPage;
    const untried = blocks.filter((each) => isOpen(each) && !rejected.has(searchKey(each)));
    const found = new Map<CourseBlock["block"], CourseBlock["runs"]>();
    if (untried[0] || !cached || !publicSamples(known)[0]) {
      const { findSamples } = await import("../samples/finder/find.js");
      const { findings, outside, ...start } = await findSamples(page, await solution.open(), {
        blocks: untried.map(({ block }) => block),
        known: new Map(untried.map(({ block, runs }) => [block, runs])),
        programs: { own, others: otherPrograms },
        // An edit of a game's sample most likely leaves its numbers as they were.
        seed: lost.flatMap(({ runs }) => runs[0]?.transcript.seed ?? [])[0],
        flags,
        onProgress: log.progress,
      });
      opening = start.opening;
      const before = new Map(untried.map(({ block, runs }) => [block, runs]));
      for (const { block, runs: now, misses } of findings) {
        // A run that the lock has is never given up, even where the finder no longer gets to it.
        const kept = before.get(block)?.filter(({ from }) => !now.some((run) => covers(run, from)));
        const runs = [...now, ...(kept ?? [])].sort((one, other) => one.from - other.from);
        found.set(block, runs);
        rejected.set(searchKey({ block, runs }), moved(misses, -block.line));
      }
      for (const { line, reason } of outside) log.warn(`${file}:${line}: ${reason}`);
    }
    return blocks.map((each) => {
      if (!isOpen(each)) return each;
      const { block } = each;
      const runs = found.get(block) ?? each.runs;
      const misses = moved(rejected.get(searchKey({ block, runs })) ?? [], block.line);
      return { block, runs, role: { kind: "text", misses } };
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
    .filter((each) => !claimed.has(blockKey(each.block)) || (each.runs[0] && missesOf(each)[0]));
  const edits = editsOf(lost, unlocked, log);
  const withEdits = (page: CoursePage): CoursePage => ({
    ...page,
    blocks: page.blocks.map((each): CourseBlock => {
      const was = edits.get(each);
      return was ? { ...each, role: { kind: "edited", misses: missesOf(each), was } } : each;
    }),
  });
  return { ...known, pages: pages.map(withEdits), opening };
}

const moved = (misses: readonly MissedRun[], lines: number): MissedRun[] =>
  misses.map((miss) => ({ ...miss, line: miss.line + lines }));

export const missesOf = ({ role }: CourseBlock): readonly MissedRun[] =>
  "misses" in role ? role.misses : [];

/**
 * A slip in the first prompt, or in a run without input, leaves a block that the program does not
 * follow. So each lost sample is looked for among the blocks, as the one that has most of its lines.
 * Gives those blocks that have lost a run.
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
          (each.role.kind === "typed" ||
            (missesOf(each)[0] ? shared(each) > 0 : 2 * shared(each) >= lines.size)),
      )
      .sort((one, other) => shared(other) - shared(one));
    if (edit) left.delete(edit);
    else log.warn(`${sample.page} no longer has the sample ${quote([...lines].join(" "), 40)}`);
    if (edit?.role.kind !== "text") continue;
    const hasLost = !edit.runs[0] || (missesOf(edit)[0] && edit.runs.length < sample.runs.length);
    if (hasLost) edits.set(edit, sample);
  }
  return edits;
}

/** The keys of every assignment's samples. */
export function claimedIn({ entries }: Lock): Set<string> {
  return new Set(
    entries.flatMap(([, { samples, elements }]) => [...samples.map(blockKey), ...elements]),
  );
}
