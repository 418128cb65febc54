// An assignment's samples, as its pages, its transcripts and the lock give them. Nothing is run.

import { basename, extname } from "node:path";
import { messageOf } from "../core/text/errors.js";
import { formatTranscript } from "../core/transcript/text.js";
import type { Result } from "../judge/result.js";
import type { Sample, Unreadable } from "../judge/sample.js";
import { readText } from "../node/files.js";
import { pageSamples } from "../samples/elements.js";
import type { BlockRun, NearMiss } from "../samples/finder/find.js";
import { type Block, blocksIn } from "../samples/pages/blocks.js";
import { type Page, readPage } from "../samples/pages/page.js";
import { runShowing, sampleAt, typedRun } from "../samples/plain.js";
import { samplesIn } from "../samples/read.js";
import { keyOf } from "../web/course/key.js";
import type { PublishedBlock } from "../web/course/published.js";
import { type Assignment, type Course, pathFrom } from "./assignment.js";
import { Lock, type LockEntry, type LockedSample } from "./lock.js";

/** A block of a page, and what is known of it. With no runs and no misses, it is a listing. */
export interface CourseBlock {
  readonly block: Block;
  runs: readonly BlockRun[];
  misses: readonly NearMiss[];
  /** The sample whose place it took, if it is none itself. */
  was?: LockedSample;
  /** The transcript under `samples` that it shows. */
  readonly standIn?: Sample | undefined;
  /** Set if it holds only typed lines, and so asks for a new sample. */
  readonly typed?: BlockRun | undefined;
}

export interface CoursePage {
  readonly file: string;
  readonly page: Page;
  /** A generator wrote it, so it is never written. */
  readonly isBuilt: boolean;
  /** The names of the other assignments that have it. */
  readonly sharedWith: readonly string[];
  readonly blocks: readonly CourseBlock[];
  /** The <sample-run> elements that are this assignment's. */
  readonly elements: (Sample | Unreadable)[];
  /** On a shared page, those that are not known to be. */
  readonly strays: readonly Sample[];
  /** How the program differs from each stray that was tried and is not its own. */
  readonly unlike: Map<Sample, Result>;
}

export interface Survey {
  readonly assignment: Assignment;
  readonly title: string;
  readonly pages: readonly CoursePage[];
  /** Those under `samples` that no block shows. */
  readonly transcripts: readonly (Sample | Unreadable)[];
  /** How the program begins, in words. It is looked up where no sample is known. */
  opening?: string | undefined;
}

/** A sample that students see. */
export interface Shown {
  readonly sample: Sample | Unreadable;
  readonly title: string;
  readonly block?: PublishedBlock | undefined;
}

export const isReadable = (sample: Sample | Unreadable): sample is Sample => !("error" in sample);

export const blockKey = ({ text, command }: Pick<Block, "text" | "command">): string =>
  keyOf(command === undefined ? text : `${command}\n${text}`);

export const elementKey = ({ transcript }: Sample): string => keyOf(formatTranscript(transcript));

export async function survey(
  course: Course,
  assignment: Assignment,
  entry: LockEntry,
): Promise<Survey> {
  const transcripts = await readSamples(assignment.samples);
  const known = new Map(
    entry.samples.map(({ text, command, runs }) => [`${command}\n${text}`, runs]),
  );
  const others = course.all.filter(({ name }) => name !== assignment.name);

  const pages = [...new Set([...assignment.pages, ...assignment.built])].map((file): CoursePage => {
    const page = readText(file, (text) => readPage(file, text));
    const isBuilt = assignment.built.includes(file);
    const sharedWith = others.flatMap(({ name, pages, built }) =>
      [...pages, ...built].includes(file) ? name : [],
    );
    const blocks = blocksIn(page).map((block): CourseBlock => {
      for (const standIn of transcripts.filter(isReadable)) {
        const run = runShowing(block, standIn.transcript);
        if (run) return { block, runs: [run], misses: [], standIn };
      }
      const runs = known.get(`${block.command}\n${block.text}`) ?? [];
      return { block, runs, misses: [], typed: runs[0] || isBuilt ? undefined : typedRun(block) };
    });
    const all = page.text.includes("<sample-run") ? pageSamples(file, page.text, course.root) : [];
    const isStray = (sample: Sample | Unreadable): sample is Sample =>
      !!sharedWith[0] && isReadable(sample) && !entry.elements.includes(elementKey(sample));
    const elements = all.filter((sample) => !isStray(sample));
    return {
      file,
      page,
      isBuilt,
      sharedWith,
      blocks,
      elements,
      strays: all.filter(isStray),
      unlike: new Map(),
    };
  });

  const standIns = new Set(pages.flatMap(({ blocks }) => blocks.map(({ standIn }) => standIn)));
  return {
    assignment,
    title: assignment.title ?? (pages[0]?.page.title || assignment.name),
    pages,
    transcripts: transcripts.filter((sample) => !standIns.has(sample as Sample)),
  };
}

export async function readSamples(files: readonly string[]): Promise<(Sample | Unreadable)[]> {
  const read = (file: string): Promise<(Sample | Unreadable)[]> =>
    samplesIn(file).catch((error: unknown) => [{ file, name: file, error: messageOf(error) }]);
  return (await Promise.all(files.map(read))).flat();
}

/** In the order of the pages, and then the transcripts. */
export function shownIn({ assignment, pages, transcripts }: Survey): Shown[] {
  const onPages = pages.flatMap(({ file, blocks, elements }) => {
    const page = pathFrom(assignment.root, file);
    const plain = blocks.flatMap(({ block, runs }) =>
      runs.map((run) => ({
        line: block.line,
        sample: sampleAt(file, block, run),
        block: { key: keyOf(block.text), page, from: run.from, to: run.to },
      })),
    );
    const written = elements.map((sample) => ({
      line: (isReadable(sample) ? sample.page?.line : sample.lineOf?.(1)) ?? 0,
      sample,
    }));
    return [...plain, ...written].sort((left, right) => left.line - right.line);
  });
  return [
    ...onPages.map((each, index) => ({ ...each, title: `Sample run ${index + 1}` })),
    ...transcripts.map((sample) => ({
      sample,
      title: basename(sample.file, extname(sample.file)),
    })),
  ];
}

/** What the lock is to hold of the samples. */
export function lockedIn({ assignment, pages }: Survey): Pick<LockEntry, "samples" | "elements"> {
  return {
    samples: pages.flatMap(({ file, blocks }) =>
      blocks.flatMap(({ block: { text, command }, runs }) =>
        runs[0] ? { page: pathFrom(assignment.root, file), text, command, runs } : [],
      ),
    ),
    elements: pages.flatMap(({ sharedWith, elements }) =>
      sharedWith[0] ? elements.filter(isReadable).map(elementKey) : [],
    ),
  };
}

/** What an autograder checks. It needs no solution, so it throws at a block that the lock lacks. */
export async function knownSamples(
  course: Course,
  assignment: Assignment,
): Promise<{ title: string; shown: Shown[]; hidden: (Sample | Unreadable)[] }> {
  const lock = new Lock(course);
  const entry = lock.get(assignment.name);
  const found = await survey(course, assignment, entry);
  const tried = new Set([...entry.listings, ...entry.misses.map(({ key }) => key)]);
  for (const { file, blocks } of found.pages) {
    const untried = blocks.find(({ block, runs }) => !runs[0] && !tried.has(blockKey(block)));
    if (untried)
      throw new Error(`${file}:${untried.block.line} is not in ${lock.file}; run sample-run build`);
  }
  return {
    title: found.title,
    shown: shownIn(found),
    hidden: await readSamples(assignment.hidden),
  };
}
