// An assignment's samples, as its pages, its transcripts and the lock give them. Nothing is run.

import { basename, extname } from "node:path";
import { formatTranscript } from "../core/transcript/text.js";
import type { Result } from "../judge/result.js";
import { isReadable, type Sample, type Unreadable } from "../judge/sample.js";
import { readText } from "../node/files.js";
import { type BlockRun, runShowing, typedRun } from "../samples/block.js";
import { blockSamples } from "../samples/block-rewrite.js";
import { pageSamples } from "../samples/elements.js";
import type { MissedRun } from "../samples/finder/find.js";
import { inBuiltPage, type StoredSample } from "../samples/home.js";
import { type Block, blocksIn } from "../samples/pages/blocks.js";
import { programNameOf } from "../samples/pages/command.js";
import { type Page, readPage } from "../samples/pages/page.js";
import { readSamples } from "../samples/read.js";
import { keyOf } from "../web/course/key.js";
import type { PublishedBlock } from "../web/course/published.js";
import { type Assignment, type Course, pathFrom } from "./assignment.js";
import type { Lock, LockEntry, LockedSample } from "./lock.js";

/** A block of a page, and the runs in it that are samples. */
export interface CourseBlock {
  readonly block: Block;
  readonly runs: readonly BlockRun[];
  readonly role: BlockRole;
}

export type BlockRole =
  /** The course's `plain` names it. */
  | { readonly kind: "plain" }
  /** It holds only typed lines, and so asks for a new sample. */
  | { readonly kind: "typed"; readonly run: BlockRun }
  /** It shows a transcript under `samples`. */
  | { readonly kind: "transcript"; readonly sample: StoredSample }
  /** The finder reads it. With no runs and no misses, it is a listing. */
  | { readonly kind: "text"; readonly misses: readonly MissedRun[] }
  /** It `was` a sample until an edit broke it, so it fails even if the program reads none of it. */
  | { readonly kind: "edited"; readonly misses: readonly MissedRun[]; readonly was: LockedSample };

export interface CoursePage {
  readonly file: string;
  readonly page: Page;
  /** A generator wrote it, so it is never written. */
  readonly isBuilt: boolean;
  /** The names of the other assignments that have it. */
  readonly sharedWith: readonly string[];
  /** The names by which a command starts their programs. */
  readonly otherPrograms: readonly string[];
  readonly blocks: readonly CourseBlock[];
  /** The <sample-run> elements that are this assignment's. */
  readonly elements: readonly (StoredSample | Unreadable)[];
  /** On a shared page, the other elements. One that the solution was tried on has that `result`. */
  readonly otherElements: readonly { readonly sample: StoredSample; readonly result?: Result }[];
}

export interface Survey {
  readonly assignment: Assignment;
  readonly lock: Lock;
  readonly title: string;
  readonly pages: readonly CoursePage[];
  /** Those under `samples` that no block shows. */
  readonly transcripts: readonly (StoredSample | Unreadable)[];
  /** How the program begins, in words. It is looked up where no sample is known. */
  readonly opening?: string | undefined;
}

/** A sample that students see. */
export interface PublicSample {
  readonly sample: StoredSample | Unreadable;
  readonly title: string;
  readonly block?: PublishedBlock | undefined;
}

export const blockKey = ({ text, command }: Pick<Block, "text" | "command">): string =>
  keyOf(command === undefined ? text : `${command}\n${text}`);

export const elementKey = ({ transcript }: Sample): string => keyOf(formatTranscript(transcript));

const isPlain = ({ text }: { text: string }, { plain }: Assignment): boolean =>
  plain.some((piece) => text.includes(piece));

/** The names by which a page's command may start an assignment's program. */
export function programNamesOf({ name, source }: Assignment): string[] {
  return [name, ...source].map(programNameOf);
}

export async function survey(course: Course, assignment: Assignment, lock: Lock): Promise<Survey> {
  const entry = lock.get(assignment.name);
  const transcripts = await readSamples(assignment.samples);
  const known = new Map(
    entry.samples.map(({ text, command, runs }) => [`${command}\n${text}`, runs]),
  );
  const others = course.all.filter(({ name }) => name !== assignment.name);

  const pages = [...new Set([...assignment.pages, ...assignment.built])].map((file): CoursePage => {
    const isBuilt = assignment.built.includes(file);
    const selector = isBuilt ? assignment.blocks : undefined;
    const page = readText(file, (text) => readPage(file, text, selector));
    const sharers = others.filter(({ pages, built }) => [...pages, ...built].includes(file));
    const sharedWith = sharers.map(({ name }) => name);
    const otherPrograms = sharers.flatMap(programNamesOf);
    const blocks = blocksIn(page).map((block): CourseBlock => {
      if (isPlain(block, assignment)) return { block, runs: [], role: { kind: "plain" } };
      for (const sample of transcripts.filter(isReadable)) {
        const run = runShowing(block, sample.transcript);
        if (run) return { block, runs: [run], role: { kind: "transcript", sample } };
      }
      const runs = known.get(`${block.command}\n${block.text}`) ?? [];
      const run = runs[0] || isBuilt ? undefined : typedRun(block);
      return { block, runs, role: run ? { kind: "typed", run } : { kind: "text", misses: [] } };
    });
    const all = page.text.includes("<sample-run") ? pageSamples(file, page.text, course.root) : [];
    const isOthers = (sample: StoredSample | Unreadable): sample is StoredSample =>
      !!sharedWith[0] && isReadable(sample) && !entry.elements.includes(elementKey(sample));
    const elements = all.filter((sample) => !isOthers(sample));
    const otherElements = all.filter(isOthers).map((sample) => ({ sample }));
    return { file, page, isBuilt, sharedWith, otherPrograms, blocks, elements, otherElements };
  });

  const roles = pages.flatMap(({ blocks }) => blocks.map(({ role }) => role));
  const shown = new Set<Sample | Unreadable>(
    roles.flatMap((role) => (role.kind === "transcript" ? role.sample : [])),
  );
  return {
    assignment,
    lock,
    title: assignment.title ?? (pages[0]?.page.title || assignment.name),
    pages,
    transcripts: transcripts.filter((sample) => !shown.has(sample)),
  };
}

/** In the order of the pages, and then the transcripts. */
export function publicSamples(found: Survey): PublicSample[] {
  const onPages = found.pages.flatMap((page) => {
    const path = pathFrom(found.assignment.root, page.file);
    const plain = page.blocks.flatMap((each) => {
      const { block, runs } = each;
      return samplesOfBlock(found, page, each, runs).map((sample, index) => {
        const { from = 0, to = 0 } = runs[index] ?? {};
        return {
          line: block.line,
          sample,
          block: { key: keyOf(block.builtText ?? block.text), page: path, from, to },
        };
      });
    });
    const written = page.elements.map((sample) => ({
      line: (isReadable(sample) ? sample.page?.line : sample.lineOf?.(1)) ?? 0,
      sample,
    }));
    return [...plain, ...written]
      .sort((left, right) => left.line - right.line)
      .map(({ sample, ...place }) => ({
        ...place,
        sample: page.isBuilt && isReadable(sample) ? inBuiltPage(sample) : sample,
      }));
  });
  return [
    ...onPages.map((each, index) => ({ ...each, title: `Sample run ${index + 1}` })),
    ...found.transcripts.map((sample) => ({
      sample,
      title: basename(sample.file, extname(sample.file)),
    })),
  ];
}

/** The blocks that hold only typed lines, as samples for an update to fill in. */
export function blankSamples(found: Survey, course: Course): StoredSample[] {
  // On a page of two assignments that are both worked on, nothing says whose program is meant.
  const isOwn = ({ sharedWith }: CoursePage): boolean =>
    !course.assignments.some(({ name }) => sharedWith.includes(name));
  return found.pages.filter(isOwn).flatMap((page) =>
    page.blocks.flatMap((each) =>
      samplesOfBlock(found, page, each, each.role.kind === "typed" ? [each.role.run] : []).map(
        (sample) => ({
          ...sample,
          // This lets the new run end while the program waits for input.
          transcript: { ...sample.transcript, ending: "wait" as const },
        }),
      ),
    ),
  );
}

/** When such a sample is rewritten, the lock follows, and so does the transcript that it shows. */
function samplesOfBlock(
  { assignment, lock }: Survey,
  { page }: CoursePage,
  { block, role }: CourseBlock,
  runs: readonly BlockRun[],
): StoredSample[] {
  const place = { page: pathFrom(assignment.root, page.file), command: block.command };
  return blockSamples(page, block, runs, (now) =>
    lock.replace(assignment.name, block.text, { ...place, ...now }),
  ).map(({ slots = [], ...sample }) => ({
    ...sample,
    slots: [...((role.kind === "transcript" && role.sample.slots) || []), ...slots],
  }));
}

/** What the lock is to hold. An edited sample keeps its old text there until it matches again. */
export function lockEntryOf({ assignment, pages }: Survey): LockEntry {
  const blocks = pages.flatMap(({ blocks }) => blocks);
  const found = pages.flatMap(({ file, blocks }) =>
    blocks.flatMap(({ block: { text, command }, runs }) =>
      runs[0] ? { page: pathFrom(assignment.root, file), text, command, runs } : [],
    ),
  );
  return {
    samples: [...found, ...blocks.flatMap(({ role }) => (role.kind === "edited" ? role.was : []))],
    elements: pages.flatMap(({ sharedWith, elements }) =>
      sharedWith[0] ? elements.filter(isReadable).map(elementKey) : [],
    ),
  };
}

/** The samples in the lock whose text is no longer on the pages. */
export function lostSamples(found: Survey): LockedSample[] {
  const { lock, assignment } = found;
  const present = new Set(lockEntryOf(found).samples.map(blockKey));
  const files = found.pages.map(({ file }) => pathFrom(assignment.root, file));
  // A new name is given the samples of every name that has gone, and only those of its pages are its own.
  const locked = lock
    .get(assignment.name)
    .samples.filter(({ page }) => lock.has(assignment.name) || files.includes(page));
  return locked.filter((sample) => !present.has(blockKey(sample)) && !isPlain(sample, assignment));
}
