// What a course file says, with every default filled in.
//
// A path is relative to the current folder, so it can be opened and shown as it is.

import { statSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Flags } from "../judge/text/flags.js";
import type { Language } from "../languages/language.js";
import type { Files } from "../languages/machine/folder.js";
import { readFile } from "../node/files.js";
import { readFolder } from "../node/folder.js";

export interface Course {
  /** The path of sample-run.yaml. */
  readonly file: string;
  /** The folder of that file. */
  readonly root: string;
  readonly out: string;
  /** In the file's order. Files that are missing are left out of those that are not picked. */
  readonly all: readonly Assignment[];
  /** Those that `--only` picks, or all. */
  readonly assignments: readonly Assignment[];
}

export interface Assignment {
  readonly name: string;
  /** Its line in the course file. */
  readonly line: number;
  /** The course's folder, in which `build` and `run` are meant. */
  readonly root: string;
  /** Undefined where the first page's heading is to serve. */
  readonly title: string | undefined;
  readonly pages: readonly string[];
  readonly built: readonly string[];
  readonly source: readonly string[];
  /** `source` as it is written, for an autograder, which lacks the files. */
  readonly sourcePatterns: readonly string[];
  /** Set if `source` is a pattern or a folder, whose first file need not be the one to start. */
  readonly isUnordered: boolean;
  /** The language of `source`. Undefined where the solution is started by `run`. */
  readonly language: Language | undefined;
  readonly provide: readonly GivenFile[];
  readonly files: readonly GivenFile[];
  /** A command, as words. */
  readonly build: readonly string[] | undefined;
  readonly run: readonly string[] | undefined;
  readonly samples: readonly string[];
  /** The files of all the `groups`' samples. */
  readonly hidden: readonly string[];
  /** The first folder in which a new .txt file would be a hidden sample like any other. */
  readonly hiddenFolder: string | undefined;
  readonly groups: readonly HiddenGroup[];
  /** With `ignore` and `tolerance`. */
  readonly flags: Flags;
  /** Undefined where they are to be those that a sample shows. */
  readonly writes: readonly string[] | undefined;
  readonly timeout: number | undefined;
  /** For each public sample. */
  readonly points: number;
  /** A block that contains one of these is no sample. */
  readonly plain: readonly string[];
  /** A CSS selector for runs that are in no <pre>. */
  readonly blocks: string | undefined;
  readonly live: "program" | "answers" | false;
  readonly selfCheck: "source" | "paste" | false;
  readonly answers: readonly string[];
  readonly counterexamples: boolean;
}

/** Hidden samples. Its `provide` and `files` come on top of the assignment's, and are as secret. */
export interface HiddenGroup {
  readonly samples: readonly string[];
  /** For each sample. */
  readonly points: number;
  readonly provide: readonly GivenFile[];
  readonly files: readonly GivenFile[];
}

/** A file that a program finds under `name`. With an empty name, a folder whose content it finds. */
export interface GivenFile {
  readonly path: string;
  readonly name: string;
}

/** The content of `provide` or `files`, by the names that a program knows it by. */
export function readGiven(given: readonly GivenFile[]): Files {
  return new Map(
    given.flatMap(({ path, name }) => (name ? [[name, readFile(path)]] : [...readFolder(path)])),
  );
}

export const isFolder = (path: string): boolean =>
  !!statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** A path as the lock and the course file write it, the same on every system. */
export const pathFrom = (root: string, path: string): string =>
  relative(root, path).replaceAll(sep, "/");

/** The files that students must not get, each with what it is. */
export function secretsOf({
  source,
  provide,
  hidden,
  groups,
}: Assignment): { path: string; what: string }[] {
  const own = source.filter((path) => !provide.some((given) => given.path === path));
  return [
    ...own.map((path) => ({ path, what: "a solution" })),
    ...hidden.map((path) => ({ path, what: "a hidden sample" })),
    ...groups
      .flatMap((group) => [...group.provide, ...group.files])
      .map(({ path }) => ({ path, what: "a part of a hidden test" })),
  ];
}

/** Whether a page can run its solution. No page can run a command, or Java. */
export function inPage({ language }: Pick<Assignment, "language">): boolean {
  return !!(language?.programs ?? language?.sources?.output);
}
