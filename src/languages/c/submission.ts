// Which C or C++ files make the program: one with a main(), and those that it needs. The page's
// compiler and gcc both go by this.

import type { Project } from "../language.js";
import { undecided } from "../start.js";
import { CompileError } from "./errors.js";
import { isAllC } from "./names.js";

export interface Symbols {
  /** A "weak" main() is one that gives way to another. */
  readonly main: "strong" | "weak" | undefined;
  readonly defines: readonly string[];
  readonly needs: readonly string[];
}

/** One source. It has no `symbols` if it does not compile. */
export interface Compiled {
  readonly source: string;
  readonly messages: string;
  readonly symbols: Symbols | undefined;
}

/** A student's main() must give way to that of the course. */
const WITHOUT_MAIN = ["-Dmain=students_main"];

export const messagesOf = (all: readonly Compiled[]): string =>
  all.map(({ messages }) => messages).join("");

/** A stray .cpp file must not turn a C program into C++. */
export function inOneDialect(project: Project): Project {
  const { preferred = [], sources, provided = [] } = project;
  const meant = sources.filter((name) => preferred.includes(name) || provided.includes(name));
  if (!meant[0] || !isAllC(meant)) return project;
  return { ...project, sources: sources.filter((name) => isAllC([name])) };
}

/**
 * Compiles every source, and gives those to link. Throws a CompileError. If they do not link, call
 * `requireAll`: what they lack is most likely in a file that was left out for not compiling.
 */
export async function chooseSources<Each extends Compiled>(
  project: Project,
  compile: (source: string, flags: readonly string[]) => Promise<Each>,
): Promise<{ used: Each[]; requireAll(): void }> {
  const { isSubmission, provided = [] } = project;
  const all: Each[] = [];
  for (const source of project.sources) all.push(await compile(source, []));
  const requireAll = (): void => requireCompiled(all);
  const chosen = isSubmission ? programAmong(all, project) : all;
  requireCompiled(chosen);

  const hasDriver = chosen.some((each) => provided.includes(each.source) && mainOf(each));
  const used: Each[] = [];
  for (const each of all.filter((one) => chosen.includes(one))) {
    const givesWay = hasDriver && mainOf(each) && !provided.includes(each.source);
    used.push(givesWay ? await compile(each.source, WITHOUT_MAIN) : each);
  }
  requireCompiled(used);
  // The linker would take two, if only one of them has parameters.
  const mains = used.filter(mainOf).map(({ source }) => source);
  if (mains[1])
    throw new CompileError("link", "", `there is a main() in each of ${mains.join(", ")}`);
  if (!mains[0]) throw new CompileError("main");
  return { used, requireAll };
}

const mainOf = ({ symbols }: Compiled): Symbols["main"] => symbols?.main;

function requireCompiled(all: readonly Compiled[]): void {
  if (all.some(({ symbols }) => !symbols)) throw new CompileError("compile", messagesOf(all));
}

function programAmong<Each extends Compiled>(all: readonly Each[], project: Project): Each[] {
  const { provided = [], preferred = [] } = project;
  const given = all.filter(({ source }) => provided.includes(source));
  const named = all.filter(({ source }) => preferred.includes(source));
  const depthOf = ({ source }: Each): number => source.split("/").length;
  const others = all.filter((each) => !given.includes(each) && !named.includes(each));
  const own = [...named, ...others.sort((one, other) => depthOf(one) - depthOf(other))];
  // A file may be needed though nothing calls it, as when its constructors register it.
  const helpers = [...given, ...(project.isNamedBySolution ? named : [])].filter(
    (each) => !mainOf(each),
  );
  // No old copy may stand in for a file that has the right name, and an error in it.
  requireCompiled([...given, ...(project.isNamedBySolution ? named : [])]);

  const mains = own.filter(mainOf);
  const driver = given.find(mainOf);
  if (driver) {
    const used = withNeeded([driver, ...helpers], own);
    if (mainOf(driver) === "strong") return used;
    if (used.some((each) => mains.includes(each))) return used.slice(1);
    if (!mains[0] || used.some((each) => own.includes(each))) return used;
  }
  const starts = named.some(mainOf) ? named.filter(mainOf) : mains;
  const [start, rival] = starts;
  // A file that does not compile may be the one with the main() that is meant.
  if (!start || rival || !named.includes(start)) requireCompiled(all);
  if (rival)
    throw new CompileError("mains", "", undecided(starts.map(({ source }) => source)).error);
  if (!start) throw new CompileError("main");
  return withNeeded(
    [start, ...helpers],
    own.filter((each) => !mainOf(each)),
  );
}

/** As a linker takes from a library: the first of `others` that defines each thing that is lacking. */
function withNeeded<Each extends Compiled>(
  first: readonly Each[],
  others: readonly Each[],
): Each[] {
  const used = [...first];
  const definedBy = ({ symbols }: Each): readonly string[] => symbols?.defines ?? [];
  const defined = new Set(used.flatMap(definedBy));
  for (const { symbols } of used) {
    for (const name of symbols?.needs ?? []) {
      const found = !defined.has(name) && others.find((each) => definedBy(each).includes(name));
      if (!found) continue;
      used.push(found);
      for (const each of definedBy(found)) defined.add(each);
    }
  }
  return used;
}
