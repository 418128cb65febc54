// The one table of languages. A new language is a folder beside this file, and a line here.

import { BUILT_IN_NAMES, type Program } from "../core/stdio/stdio.js";
import { answers } from "./answers/language.js";
import { c } from "./c/language.js";
import { java } from "./java/language.js";
import { javascript } from "./javascript/language.js";
import type { Language, Platform } from "./language.js";
import { onFirstRun } from "./load.js";
import { python } from "./python/language.js";
import { wasi } from "./wasi/language.js";

export const LANGUAGES: readonly Language[] = [c, wasi, python, java, javascript, answers];

type With<Key extends keyof Language> = Language & Required<Pick<Language, Key>>;

export function hasEnding(path: string, endings: readonly string[] = []): boolean {
  return endings.some((ending) => path.toLowerCase().endsWith(ending));
}

/** The language that runs this file as it is. In a URL, the ending may come before a ? or a #. */
export function runnerOf(name: string): With<"programs"> | undefined {
  const found = name
    .split(/[?#]/)
    .map((part) => LANGUAGES.find(({ programs }) => hasEnding(part, programs?.endings)));
  return found.find(Boolean) as With<"programs"> | undefined;
}

/** The language that builds this file. */
export function builderOf(path: string): With<"sources"> | undefined {
  return LANGUAGES.find(({ sources }) => hasEnding(path, sources?.endings)) as
    | With<"sources">
    | undefined;
}

/** Whether this is a source, or goes with one as a header does. All other files are data. */
export function isCode(path: string): boolean {
  return !!builderOf(path) || LANGUAGES.some(({ sources }) => hasEnding(path, sources?.companions));
}

/** The name of what `build` makes of this file. */
export function builtName(path: string): string {
  return path.replace(/\.[^.]+$/, (ending) => builderOf(path)?.sources.output ?? ending);
}

/** The endings of all the files that a page runs. */
export const PROGRAM_ENDINGS = LANGUAGES.flatMap(({ programs }) => programs?.endings ?? []);

/** As `runnerOf`, but refuses a name that is no kind of program file. */
export function requireRunner(name: string): With<"programs"> {
  const language = runnerOf(name);
  if (language) return language;
  throw new Error(
    `no such program; use ${BUILT_IN_NAMES.join(", ")}, or a file: ${PROGRAM_ENDINGS.join(", ")}`,
  );
}

export async function loadFile(name: string, platform: Platform): Promise<Program> {
  return requireRunner(name).programs.load(name, platform);
}

/** As `loadFile`, but only once the program is first run. */
export function load(name: string, platform: Platform): Program {
  return onFirstRun(name, () => loadFile(name, platform));
}

/** The error for files of which none can be built. */
export function notSource([path]: readonly string[]): Error {
  const endings = LANGUAGES.flatMap(({ sources }) => sources?.endings ?? []);
  return new Error(`${path}: not a source file (${endings.join(", ")})`);
}
