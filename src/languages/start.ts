// Which of a student's files is the program, in a language that starts at one file and imports the rest.

import type { Project, Refused } from "./language.js";
import type { Files } from "./machine/folder.js";

const TEST_FILE = /(?:^|[/_.-])tests?(?:[/_.-]|$)|(?:^|\/)(?:conftest|setup)\.py$/i;

/** Gives the file to start, and all that it may import. */
export function chooseMain(project: Project): { main: string; used: string[] } | Refused {
  const { sources, provided = [], preferred = [] } = project;
  const imports = importsIn(project);
  const programs = narrowed(sources, (name) => !TEST_FILE.test(name));
  const isImported = (name: string): boolean =>
    programs.some((other) => imports.get(other)?.includes(name));
  const starts = narrowed(
    preferred.length === 1 ? narrowed(sources, (name) => name === preferred[0]) : programs,
    (name) => !name.includes("/"),
    (name) => /^main\.\w+$/.test(name) || !isImported(name),
    (name) => !provided.includes(name),
    (name) => preferred.includes(name),
    (name) => /^main\.\w+$/.test(name),
  );
  const [main = "", rival] = starts;
  if (rival) return undecided(starts);
  const used = new Set([main]);
  for (const name of used) for (const other of imports.get(name) ?? []) used.add(other);
  return { main, used: [...used] };
}

/** Of the files that a course gives, the one that is the program: the only one that no other imports. */
export function driverAmong(given: readonly string[], files: Files): string | undefined {
  const imported = [...importsIn({ files, sources: [...files.keys()] }).values()].flat();
  const [driver, rival] = given.filter((name) => !imported.includes(name));
  if (rival)
    throw new Error(`each of ${driver} and ${rival} could be the program of a hidden group`);
  return driver;
}

export function undecided(starts: readonly string[]): Refused {
  const error = `each of ${starts.join(", ")} could be the program. Remove those that are not`;
  return { error, messages: "", isUndecided: true };
}

/** For each source, the others whose module or package is named on one of its lines that import. */
function importsIn({ files, sources }: Project): Map<string, string[]> {
  const moduleOf = (name: string): string => name.replace(/\/.*|\.\w+$/, "");
  return new Map(
    sources.map((name) => {
      const text = new TextDecoder().decode(files.get(name));
      const named = text.matchAll(IMPORT);
      const words = new Set(
        [...named].flatMap((found) => found.slice(1).join(" ").match(WORD) ?? []),
      );
      return [name, sources.filter((other) => other !== name && words.has(moduleOf(other)))];
    }),
  );
}

/** Python's `from a import` and `import a, b`, and JavaScript's "./a". */
const IMPORT =
  /^[ \t]*from +([\w.]+) +import\b|^[ \t]*import +([^"'#\n]+)(?:#|$)|["']\.\/([^"'\n]+)["']/gm;
const WORD = /[\p{L}\p{N}_-]+/gu;

/** Applies each test in turn, but skips one that no name passes. */
function narrowed(
  names: readonly string[],
  ...tests: ((name: string) => boolean)[]
): readonly string[] {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), names);
}
