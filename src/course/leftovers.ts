// What is on the pages and is no assignment's sample, once all assignments have been searched.

import type { Result } from "../judge/result.js";
import type { BlockRun } from "../samples/block.js";
import type { MissedRun } from "../samples/finder/find.js";
import { generatedTextHint } from "../samples/pages/generated.js";
import type { Lock } from "./lock.js";
import { claimedIn, covers, missesOf } from "./search.js";
import { blockKey, elementKey, type Survey } from "./survey.js";

export interface Leftovers {
  /** Blocks and elements that must be samples. */
  readonly failures: Result[];
  /** A sentence on each block that only looks like one. */
  readonly hints: string[];
  /** How many other blocks there are, such as code. */
  readonly listings: number;
}

/** A near miss, as one assignment sees it. */
interface Complaint extends MissedRun {
  readonly file: string;
  readonly assignment: string;
  /** Set if it fails the course: how its message begins. */
  readonly failure: string | undefined;
}

const ADVICE = "Mend it or, if it is not meant to be one, add a piece of its text to the key plain";
const UNLIKE = "the program prints nothing like it";

export function leftoversOf(surveys: readonly Survey[], lock: Lock): Leftovers {
  const claimed = claimedIn(lock);
  const searched = new Set(surveys.map(({ assignment }) => assignment.name));
  const failures = new Map<string, Result>();
  const lockedRuns = runsIn(lock);
  const complaints = new Map<string, Complaint>();
  const [listings, others] = [new Set<string>(), new Set<string>()];
  const fail = (file: string, line: number, message: string): void => {
    const name = `${file}:${line}`;
    failures.set(name, { file, name, line, status: "failed", message });
  };
  const pages = surveys.flatMap(({ assignment, pages }) =>
    pages.map((page) => ({ ...page, assignment: assignment.name })),
  );
  for (const { file, assignment, blocks, otherElements, sharedWith } of pages) {
    // Otherwise a new block may be the sample of an assignment that was not run.
    const isAllSearched = sharedWith.every((other) => searched.has(other));
    for (const each of blocks) {
      const { block, role } = each;
      const place = `${file}:${block.line}`;
      const runs = lockedRuns.get(blockKey(block)) ?? each.runs;
      if (role.kind === "typed" && !runs[0]) {
        const only = sharedWith[0] ? " --only NAME" : "";
        fail(
          file,
          block.line,
          `it has only typed lines; sample-run check --update${only} fills it in`,
        );
      }
      const isEdited = role.kind === "edited";
      const unlike: MissedRun[] = isEdited ? [{ line: block.line, from: 0, reason: UNLIKE }] : [];
      const misses = missesOf(each)[0] ? missesOf(each) : unlike;
      (runs[0] || misses[0] || role.kind === "typed" ? others : listings).add(place);
      for (const miss of misses.filter(({ from }) => !runs.some((run) => covers(run, from)))) {
        const followed = miss.isFollowed && isAllSearched ? "this run is no sample" : undefined;
        const failure = isEdited ? "since it was edited, this is no sample" : followed;
        const [key, complaint] = [`${place} ${miss.from}`, { ...miss, file, assignment, failure }];
        const other = complaints.get(key);
        if (!other || isNearer(complaint, other)) complaints.set(key, complaint);
      }
    }
    if (!isAllSearched) continue;
    // Of the programs that differ from an element, the nearest is most likely its own.
    for (const { sample, result } of otherElements) {
      if (!result || claimed.has(elementKey(sample))) continue;
      const other = failures.get(result.name);
      if (!other || distanceOf(result) < distanceOf(other)) failures.set(result.name, result);
    }
  }
  const unbuilt = surveys.flatMap(({ assignment, pages }) => (assignment.built[0] ? [] : pages));
  // A page that shows no run of its own may get them from elsewhere.
  const hints = unbuilt.flatMap(({ page, blocks, elements }) =>
    elements[0] || blocks.some(({ runs }) => runs[0]) ? [] : (generatedTextHint(page) ?? []),
  );
  for (const { file, assignment, line, reason, failure } of complaints.values()) {
    if (failure)
      fail(file, line, `${failure}: ${reason.replace(/\.$/, "")}. ${ADVICE} of ${assignment}`);
    else hints.push(`${file}:${line} is no sample: ${reason}`);
  }
  const listed = [...listings].filter((place) => !others.has(place));
  return { failures: [...failures.values()], hints: [...new Set(hints)], listings: listed.length };
}

/** Every assignment's runs, by the key of their block. */
function runsIn({ entries }: Lock): Map<string, BlockRun[]> {
  const runs = new Map<string, BlockRun[]>();
  for (const sample of entries.flatMap(([, { samples }]) => samples)) {
    const key = blockKey(sample);
    runs.set(key, [...(runs.get(key) ?? []), ...sample.runs]);
  }
  return runs;
}

/** Of the programs that miss a run, the nearest is most likely its own. */
function isNearer(one: Complaint, other: Complaint): boolean {
  if (!one.failure !== !other.failure) return !!one.failure;
  return (one.distance ?? Infinity) < (other.distance ?? Infinity);
}

const distanceOf = ({ verdict }: Result): number => verdict?.mistakes.length || Infinity;
