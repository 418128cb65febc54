// From a student's files to a Target, the same on compare.html and on the autograder.

import type { Program } from "../core/stdio/stdio.js";
import type { Built, Language, Project, Refused } from "../languages/language.js";
import { checkFiles, type Files } from "../languages/machine/folder.js";
import { builderOf, isCode } from "../languages/table.js";
import { type ProgramOptions, programTarget, type Target } from "./target.js";

export interface Submission {
  /** The student's code, and any data. */
  readonly files: Files;
  /** The course's code and data. Each takes the place of a student's file of the same name. */
  readonly provided?: Files | undefined;
  readonly data?: Files | undefined;
  /** The files to start from, if several of the student's could be the program. */
  readonly preferred?: readonly string[] | undefined;
}

/** What a page and Node each do in a way of their own. */
export interface Workshop extends Pick<ProgramOptions, "timeout" | "onLoading"> {
  build(language: Language, project: Project): Promise<Built | Refused>;
  load(name: string, bytes: Uint8Array<ArrayBuffer>): Program;
}

export interface Opened {
  /** It runs the program as an autograder does. */
  readonly target: Target;
  /** The compiler's warnings. */
  readonly advice: string;
  /** Which of the files were used, in sentences. Empty if that is plain. */
  readonly choice: string;
  /** The program as one file. */
  readonly program: { readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> };
}

/** Hidden files, and what an IDE or a compiler leaves in a project. CMake's has a main() of its own. */
const CLUTTER =
  /(?:^|\/)(?:\.[^./][^/]*|__MACOSX|__pycache__|venv|node_modules|CMakeFiles|cmake-build-[^/]*|x64|Debug|DerivedData|a\.out|[^/]*\.(?:xcodeproj|dSYM|sln|vcxproj(?:\.\w+)?|exe|o|pdb))(?:\/|$)/;

export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}

/** Gives a path without the folders that all the code is in: "p2/src/main.c" becomes "main.c". */
export function rootOf(paths: readonly string[]): (path: string) => string {
  const code = paths.filter(isCode);
  const folders = code[0]?.split("/").slice(0, -1) ?? [];
  const roots = folders
    .map((_, index) => `${folders.slice(0, index + 1).join("/")}/`)
    .filter((root) => code.every((path) => path.startsWith(root)));
  return (path) => path.slice(roots.findLast((root) => path.startsWith(root))?.length ?? 0);
}

export async function openSubmission(
  { files, provided = new Map(), data = new Map(), preferred = [] }: Submission,
  workshop: Workshop,
): Promise<Opened | Refused> {
  // A folder comes only with its files, as a browser hands it over.
  const kept = [...files].filter(([path]) => !path.endsWith("/") && !isClutter(path));
  const rooted = rootOf(kept.map(([path]) => path));
  const own: Files = new Map(kept.map(([path, bytes]) => [rooted(path), bytes]));
  const given: Files = new Map([...data, ...provided]);
  const all: Files = new Map([...own, ...given]);
  checkFiles(all);
  const written = [...own.keys()].filter((name) => builderOf(name)?.download && !given.has(name));
  const language = builderOf(preferred.find((name) => written.includes(name)) ?? written[0] ?? "");
  if (!language) return { error: "there is no source file of your own among these", messages: "" };

  const code = new Map([...all].filter(([name]) => isCode(name)));
  const built = await workshop.build(language, {
    files: code,
    sources: [...code.keys()].filter((name) => builderOf(name) === language).sort(),
    data: new Map([...all].filter(([name]) => !code.has(name))),
    isSubmission: true,
    isTraced: true,
    provided: [...provided.keys()],
    preferred,
  });
  if ("error" in built) return built;
  const { bytes, advice, differences } = built;
  const replaced = [...given].filter(([name, bytes]) => !isSame(own.get(name) ?? bytes, bytes));
  const foreign = written.filter((name) => builderOf(name) !== language);
  const choice = [
    ...replaced.map(([name]) => `The course's ${name} was used in place of yours.`),
    ...foreign.map((name) => `${name} was left out: it is not ${language.name}.`),
    built.choice ?? "",
  ];
  const name = `program${language.sources.output}`;
  const options = { ...workshop, piped: true, code, differences };
  const target = programTarget(workshop.load(name, bytes), options);
  return { target, advice, choice: choice.join(" ").trim(), program: { name, bytes } };
}

export function isSame(one: Uint8Array, other: Uint8Array | undefined): boolean {
  return one.length === other?.length && one.every((byte, index) => byte === other[index]);
}
