// What `build` writes for the pages of a course. course.js and compare.html read it.

import type { DiffFlags, Flags } from "../../judge/text/flags.js";

export const PUBLISHED_VERSION = 1;

/** One assignment, as the JSON file at `assignmentPath`. Its URLs are relative to `out`. */
export interface Published {
  readonly version: typeof PUBLISHED_VERSION;
  readonly title: string;
  /** The autograder's flags, as letters: "wB". */
  readonly flags: string;
  /** What the course leaves free besides. */
  readonly free?: Omit<Flags, keyof DiffFlags> | undefined;
  /** In seconds, if the course has set it. */
  readonly timeout?: number | undefined;
  /** What Check my program takes; false for no link. */
  readonly selfCheck: "source" | "paste" | false;
  /** The id of the solution's language, if it is in the table. */
  readonly language?: string | undefined;
  /** The names of the solution's files, by which a student's are known. */
  readonly names?: readonly string[] | undefined;
  /** Without one, the samples are replays. */
  readonly program?: string | undefined;
  /** The CSS selector of its blocks that are in no <pre>. */
  readonly blocks?: string | undefined;
  readonly samples: readonly PublishedSample[];
  /** The URL of a JSON list of transcripts: more runs of the solution, the simplest first. */
  readonly beyond?: string | undefined;
  readonly provide: readonly PublishedFile[];
  readonly files: readonly PublishedFile[];
}

export interface PublishedSample {
  /** What students see it called. */
  readonly name: string;
  /** As the text of a transcript file. */
  readonly transcript: string;
  /** Where a page shows it, if one does. */
  readonly block?: PublishedBlock | undefined;
}

export interface PublishedBlock {
  readonly key: string;
  /** The path of its page's source, which tells apart two assignments that have the same block. */
  readonly page: string;
  /** Which of the block's lines are this sample's, counted from 0; `to` is the first that is not. */
  readonly from: number;
  readonly to: number;
}

export interface PublishedFile {
  /** Its path as the program sees it. */
  readonly path: string;
  readonly url: string;
}

/** By the name of each assignment, the keys of its blocks, with spaces between. */
export type Index = Readonly<Record<string, string>>;

/** The file's path in `out`. A page asks for `assignmentPath(encodeURIComponent(name))`. */
export function assignmentPath(name: string): string {
  return `assignments/${name}.json`;
}

/** The text of course.js. `script` is that of sample-run-course.js, which expects an INDEX and SELECTORS. */
export function courseScript(
  script: string,
  assignments: Readonly<Record<string, Pick<Published, "samples" | "blocks">>>,
): string {
  const entries = Object.entries(assignments).map(([name, { samples }]) => [
    name,
    [...new Set(samples.flatMap(({ block }) => block?.key ?? []))].join(" "),
  ]);
  const selectors = new Set(Object.values(assignments).flatMap(({ blocks }) => blocks || []));
  const values = [Object.fromEntries(entries), [...selectors]].map((each) => JSON.stringify(each));
  return `((INDEX,SELECTORS)=>{${script.trim()}})(${values.join()});\n`;
}
