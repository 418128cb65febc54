// The one intake: from the files that a student hands in to a Project, on compare.html and in marking.

import type { Language, Project, Refused } from "../languages/language.js";
import { checkFiles, type Files } from "../languages/machine/folder.js";
import { undecided } from "../languages/start.js";
import { builderOf, hasEnding, isCode } from "../languages/table.js";

/** What the course knows of the program. */
export interface Expected {
  /** Undefined where commands build and start it, or where there is no course to say. */
  readonly language?: Language | undefined;
  /** The solution's files. In a language that starts at one file, that comes first. */
  readonly names: readonly string[];
  /** Set where commands name those files, so the student's must have the very same names. */
  readonly needsNames?: boolean | undefined;
  /** The course's code and data. Each takes the place of a student's file of the same name. */
  readonly provided: Files;
  readonly data: Files;
}

export interface TakenIn {
  readonly language: Language | undefined;
  readonly project: Project;
  /** The student's own paths of these files of the project. The course's files are left out. */
  ownPaths(names: readonly string[]): string[];
  /** Sentences on files of the student's that gave way to the course's. */
  readonly notes: readonly string[];
}

/** Hidden files, and what an IDE, a compiler or pip leaves in a project. CMake's has a main() of its own. */
const CLUTTER =
  /(?:^|\/)(?:\.[^./][^/]*|__MACOSX|__pycache__|venv|site-packages|node_modules|CMakeFiles|cmake-build-[^/]*|x64|Debug|DerivedData|a\.out|[^/]*\.(?:xcodeproj|dSYM|sln|vcxproj(?:\.\w+)?|exe|o|obj|pdb|class|pyc))(?:\/|$)/;
/** How a program for Linux, macOS or Windows begins, or a library. */
const BINARY = /^(?:\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe|MZ\x90\0|!<arch>)/;
/** What a browser or Canvas adds to the name of a second download, as in "calc (1).py" and "Bank-2.java". */
const ADDED = /(?: ?\(\d+\)|-\d+)+(?=\.\w+$)/;
/** Far more than a project has. A whole home folder is refused before it has all been listed. */
export const MAX_FILES = 2000;

export const isClutter = (path: string): boolean => CLUTTER.test(path);

const baseOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const endingOf = (path: string): string => /\.\w+$/.exec(path)?.[0].toLowerCase() ?? "";

/** Whether this is the file of that name, but for letter case and what a download adds. */
export function isVersionOf(path: string, name: string): boolean {
  const [own, wanted] = [baseOf(path).toLowerCase(), baseOf(name).toLowerCase()];
  const stem = wanted.slice(0, wanted.length - endingOf(wanted).length);
  const rest = own.startsWith(stem) ? own.slice(stem.length) : undefined;
  return rest?.replace(ADDED, "") === endingOf(wanted);
}

/** Gives a path without the folders that all this code is in: "p2/src/main.c" becomes "main.c". */
export function rootOf(code: readonly string[]): (path: string) => string {
  const folders = code[0]?.split("/").slice(0, -1) ?? [];
  const roots = folders
    .map((_, index) => `${folders.slice(0, index + 1).join("/")}/`)
    .filter((root) => code.every((path) => path.startsWith(root)));
  return (path) => path.slice(roots.findLast((root) => path.startsWith(root))?.length ?? 0);
}

/** `newest` are the files to start from where the course names none. Throws past the limit of size. */
export function takeIn(
  handedIn: Files,
  expected: Expected,
  newest: readonly string[] = [],
): TakenIn | Refused {
  const { names, needsNames, provided, data } = expected;
  const kept = [...handedIn].filter(
    ([path, bytes]) =>
      !path.endsWith("/") &&
      !isClutter(path) &&
      !BINARY.test(String.fromCharCode(...bytes.subarray(0, 8))),
  );
  const paths = kept.map(([path]) => path);
  const language = needsNames
    ? undefined
    : (expected.language ?? languageOf([...newest, ...paths]));
  const isSource = (path: string): boolean =>
    language
      ? builderOf(path) === language
      : names.some((name) => endingOf(name) === endingOf(path));
  const isOwnCode = (path: string): boolean =>
    isSource(path) || hasEnding(path, language?.sources?.companions);

  const named = new Map<string, string>();
  for (const name of names.filter((each) => !provided.has(each))) {
    const versions = bestVersions(name, paths, handedIn);
    if (versions[1]) return undecided(versions);
    if (versions[0]) named.set(name, versions[0]);
  }
  const sources = paths.filter(isSource);
  const [start = "", second] = names;
  if (needsNames && !second && named.size === 0 && sources[0]) {
    if (sources[1]) return undecided(sources);
    named.set(start, sources[0]);
  }

  // A compiler finds files in any folder, but an interpreter or a command only beside the first.
  const startsAtOne = needsNames || !!language?.programs;
  const anchor = startsAtOne ? (named.get(start) ?? [...named.values()][0]) : undefined;
  const rooted = rootOf(anchor ? [anchor] : paths.filter(isOwnCode));
  const inRoot = (path: string): boolean => path.startsWith(folderOf(anchor ?? ""));
  const ownPath = new Map<string, string>();
  for (const path of paths) {
    const isTaken = isOwnCode(path) ? inRoot(path) : needsNames || !isCode(path);
    if (isTaken && (inRoot(path) || !ownPath.has(rooted(path)))) ownPath.set(rooted(path), path);
  }
  for (const [name, path] of named) {
    // An #include, an import or a command asks for the file by its plain name.
    const plain = needsNames ? name : folderOf(rooted(path)) + baseOf(path).replace(ADDED, "");
    const isAskedFor = needsNames || !isSource(path) || (startsAtOne && name !== start);
    if (!isAskedFor) continue;
    ownPath.delete(rooted(path));
    ownPath.set(plain, path);
  }

  const notes: string[] = [];
  for (const [name, path] of ownPath) {
    const given = [...provided.keys(), ...data.keys()].find((each) => takesPlaceOf(each, name));
    if (given === undefined) continue;
    ownPath.delete(name);
    if (!isSame(handedIn.get(path), provided.get(given) ?? data.get(given)))
      notes.push(`The course's ${given} was used in place of your ${path}.`);
  }
  if (![...ownPath.keys()].some(isSource)) {
    const wanted = names[0] ? `, such as ${start}` : "";
    return { error: `there is no source file of your own among these${wanted}`, messages: "" };
  }

  const own = [...ownPath].map(
    ([name, path]) => [name, handedIn.get(path) ?? new Uint8Array()] as const,
  );
  const all: Files = new Map([...own, ...data, ...provided]);
  checkFiles(all);
  const code = new Map([...all].filter(([name]) => needsNames || isOwnCode(name)));
  const nameOf = (path: string | undefined): string[] =>
    [...ownPath].flatMap(([name, each]) => (each === path ? name : []));
  const preferred = !names[0]
    ? newest.flatMap(nameOf)
    : !startsAtOne
      ? [...named.values()].flatMap(nameOf)
      : provided.has(start)
        ? [start]
        : nameOf(named.get(start));
  return {
    language,
    notes,
    ownPaths: (used) => used.flatMap((name) => ownPath.get(name) ?? []),
    project: {
      files: code,
      sources: [...code.keys()].filter(isSource).sort(),
      data: new Map([...all].filter(([name]) => !code.has(name))),
      isSubmission: true,
      provided: [...provided.keys()],
      preferred,
      isNamedBySolution: !!names[0],
    },
  };
}

function languageOf(paths: readonly string[]): Language | undefined {
  return paths.map(builderOf).find((language) => language?.download);
}

/** The student's files of that name: the exact one before a download's, and then the least deep. */
function bestVersions(name: string, paths: readonly string[], files: Files): string[] {
  const rankOf = (path: string): number =>
    2 * path.split("/").length + Number(baseOf(path) !== baseOf(name));
  const versions = paths.filter((path) => isVersionOf(path, name));
  const best = versions.filter((path) => rankOf(path) === Math.min(...versions.map(rankOf)));
  return best.filter(
    (path, index) => index === 0 || !isSame(files.get(path), files.get(best[0] ?? "")),
  );
}

/** A course's file replaces a student's of its name. Its code also does in any folder, and as a package. */
function takesPlaceOf(given: string, own: string): boolean {
  if (given === own) return true;
  const isTwin = baseOf(own) === given || own.startsWith(given.replace(/\.\w+$/, "/"));
  return isCode(given) && isCode(own) && isTwin;
}

export function isSame(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  return one?.length === other?.length && !!one?.every((byte, index) => byte === other?.[index]);
}

/** What every report says of a submission. */
export function describeUse(
  { ownPaths, notes, project }: TakenIn,
  used: readonly string[] = project.sources,
): string {
  const left = ownPaths(project.sources.filter((name) => !used.includes(name)));
  const others = left[0]
    ? [`The program does not need these, so they were left out: ${left.join(", ")}.`]
    : [];
  return [`Files used: ${ownPaths(used).join(", ")}.`, ...others, ...notes].join(" ");
}
