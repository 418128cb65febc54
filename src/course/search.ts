// Runs the solution on the blocks that the lock does not know, and brings the lock up to date.

import type { CheckOptions } from "../check/check.js";
import { quote } from "../core/text/visible.js";
import { judge } from "../judge/judge.js";
import type { Result } from "../judge/result.js";
import type { Lock, LockEntry, LockedSample } from "./lock.js";
import { fingerprintOf, type Log, type Solution } from "./solution.js";
import {
  blockKey,
  type CourseBlock,
  elementKey,
  lockedIn,
  type Survey,
  shownIn,
} from "./survey.js";

/** One assignment, with its samples found. */
export interface Job {
  readonly found: Survey;
  readonly solution: Solution;
  readonly lock: Lock;
  readonly options: CheckOptions;
  readonly log: Log;
}

/** Fills in the survey's blocks and elements. A solution that cannot be built changes nothing. */
export async function search(job: Job): Promise<void> {
  const { found: survey, solution, lock, log } = job;
  const { name, flags } = survey.assignment;
  const old = lock.get(name);
  const tried = fingerprintOf(solution.fingerprint, flags);
  const present = new Set(lockedIn(survey).samples.map(blockKey));
  const lost = old.tried ? old.samples.filter((sample) => !present.has(blockKey(sample))) : [];
  const seen = new Set([
    ...old.samples.map(blockKey),
    ...old.listings,
    ...old.misses.map(({ key }) => key),
  ]);
  const claimed = claimedIn(lock);
  const isNew = ({ block }: CourseBlock): boolean => !seen.has(blockKey(block));

  for (const page of survey.pages) {
    const open = page.blocks.filter(({ runs, typed }) => !runs[0] && !typed);
    for (const each of page.blocks) {
      const misses = old.misses.filter(({ key }) => key === blockKey(each.block));
      each.misses = misses.map(({ offset, reason }) => ({
        line: each.block.line + offset,
        reason,
      }));
    }
    const untried = tried === old.tried ? open.filter(isNew) : open;
    if (untried[0] || tried !== old.tried || !shownIn(survey)[0]) {
      const { findSamples } = await import("../samples/finder/find.js");
      const { findings, outside, opening } = await findSamples(page.page, await solution.open(), {
        blocks: untried.map(({ block }) => block),
        // An edit of a game's sample most likely leaves its numbers as they were.
        seed: lost.flatMap(({ runs }) => runs[0]?.transcript.seed ?? [])[0],
        flags,
        onProgress: log.progress,
      });
      for (const each of untried) {
        const { runs = [], misses = [] } = findings.find(({ block }) => block === each.block) ?? {};
        Object.assign(each, { runs, misses });
      }
      survey.opening = opening;
      for (const { line, reason } of outside) log.warn(`${page.file}:${line}: ${reason}`);
    }
    // On a shared page, an element belongs to the assignment whose program repeats it.
    for (const sample of page.strays.filter((each) => !claimed.has(elementKey(each)))) {
      const { result } = await judge(sample, await solution.open(), flags);
      if (result.status === "passed") page.elements.push(sample);
      else page.unlike.set(sample, result);
    }
  }

  const blocks = survey.pages.flatMap(({ blocks }) => blocks);
  const isOthers = ({ block, runs }: CourseBlock): boolean =>
    !runs[0] && claimed.has(blockKey(block));
  markEdited(
    blocks.filter((each) => isNew(each) && !isOthers(each)),
    lost,
    log,
  );
  const { samples, elements } = lockedIn(survey);
  const edited = blocks.flatMap(({ was }) => was ?? []);
  lock.set(name, { samples: [...samples, ...edited], elements, tried, ...othersOf(blocks) });
}

/**
 * A slip in an edit must not take a sample out of the check. So each lost sample is looked for among
 * the new blocks, as the one that has most of its lines. If that is no sample, the lock keeps the old.
 */
function markEdited(blocks: readonly CourseBlock[], lost: readonly LockedSample[], log: Log): void {
  const left = new Set(blocks);
  for (const sample of lost) {
    const lines = new Set(sample.text.split("\n").filter(Boolean));
    const shared = ({ block }: CourseBlock): number =>
      new Set(block.text.split("\n").filter((line) => lines.has(line))).size;
    const [heir] = [...left]
      .filter(
        (each) => each.runs[0] ?? each.misses[0] ?? each.typed ?? 2 * shared(each) >= lines.size,
      )
      .sort((one, other) => shared(other) - shared(one));
    if (heir) left.delete(heir);
    else log.warn(`${sample.page} no longer has the sample ${quote([...lines].join(" "), 40)}`);
    if (heir && !heir.runs[0] && !heir.typed) heir.was = sample;
  }
}

/** An edited sample is left out, so that it is still new to the next search. */
function othersOf(all: readonly CourseBlock[]): Pick<LockEntry, "misses" | "listings"> {
  const own = all.filter(({ typed, was }) => !typed && !was);
  const blocks = [...new Map(own.map((each) => [blockKey(each.block), each]))];
  return {
    misses: blocks.flatMap(([key, { block, misses }]) =>
      misses.map(({ line, reason }) => ({ key, offset: line - block.line, reason })),
    ),
    listings: blocks.flatMap(([key, { runs, misses }]) => (runs[0] || misses[0] ? [] : key)),
  };
}

/** The keys of every assignment's samples. */
function claimedIn({ entries }: Lock): Set<string> {
  return new Set(
    entries.flatMap(([, { samples, elements }]) => [...samples.map(blockKey), ...elements]),
  );
}

/**
 * What is on the pages and is no assignment's sample, once all have been searched: failures, near
 * misses that staff should know of, and the number of other blocks.
 */
export function unclaimed(
  surveys: readonly Survey[],
  lock: Lock,
): { failures: Result[]; misses: string[]; listings: number } {
  const claimed = claimedIn(lock);
  const failures = new Map<string, Result>();
  const [misses, listings] = [new Set<string>(), new Set<string>()];
  for (const { file, blocks, unlike, sharedWith } of surveys.flatMap(({ pages }) => pages)) {
    const fail = (line: number, message: string): void => {
      const name = `${file}:${line}`;
      failures.set(name, { file, name, line, status: "failed", message });
    };
    for (const { block, runs, misses: own, was, typed } of blocks) {
      if (!runs[0] && claimed.has(blockKey(block))) continue;
      if (!runs[0] && !own[0] && !typed && !was) listings.add(`${file}:${block.line}`);
      if (typed) {
        const only = sharedWith[0] ? " --only NAME" : "";
        fail(block.line, `it has only typed lines; sample-run check --update${only} fills it in`);
      } else if (was) {
        const { line = block.line, reason = "the program prints nothing like it" } = own[0] ?? {};
        const advice = `Mend it or, if it is to be no sample, delete the old one from ${lock.file}`;
        fail(
          line,
          `since it was edited, this is no sample: ${reason.replace(/\.$/, "")}. ${advice}`,
        );
      } else
        for (const { line, reason } of own) misses.add(`${file}:${line} is no sample: ${reason}`);
    }
    if (!sharedWith.every((other) => surveys.some(({ assignment }) => assignment.name === other)))
      continue;
    // Of the programs that differ from an element, the nearest is most likely its own.
    for (const [stray, result] of unlike) {
      const other = failures.get(result.name);
      const isNearest = !other || distanceOf(result) < distanceOf(other);
      if (isNearest && !claimed.has(elementKey(stray))) failures.set(result.name, result);
    }
  }
  return { failures: [...failures.values()], misses: [...misses], listings: listings.size };
}

const distanceOf = ({ verdict }: Result): number => verdict?.mistakes.length || Infinity;
