// Which of a student's C or C++ files make the program: one with a main(), and those that it needs.

import type { Project } from "../language.js";

/** What the compiler made of one source. */
export interface Symbols {
  readonly source: string;
  /** A "weak" main() is one that gives way to another. */
  readonly main: "strong" | "weak" | undefined;
  readonly defines: readonly string[];
  readonly needs: readonly string[];
}

/** The sources to link. If there is no one program, the `mains` that could start it: none, or several. */
export type Linked = { readonly sources: string[] } | { readonly mains: string[] };

export function sourcesToLink(all: readonly Symbols[], project: Project): Linked {
  const { provided = [], preferred = [] } = project;
  const given = all.filter(({ source }) => provided.includes(source));
  const isPreferred = ({ source }: Symbols): boolean => preferred.includes(source);
  const own = all
    .filter((each) => !given.includes(each))
    .sort((one, other) => Number(isPreferred(other)) - Number(isPreferred(one)));
  const helpers = given.filter(({ main }) => !main);
  const named = (list: readonly Symbols[]): string[] => list.map(({ source }) => source).sort();

  const mains = own.filter(({ main }) => main);
  const driver = given.find(({ main }) => main);
  if (driver) {
    const used = withNeeded([driver, ...helpers], own);
    const isReplaced = driver.main === "weak" && used.some((each) => mains.includes(each));
    const isUnused = driver.main === "weak" && mains[0] && !used.some((each) => own.includes(each));
    if (!isUnused) return { sources: named(isReplaced ? used.slice(1) : used) };
  }
  const [start, rival] = mains.some(isPreferred) ? mains.filter(isPreferred) : mains;
  if (!start || rival) return { mains: named(mains) };
  const others = own.filter(({ main }) => !main);
  return { sources: named(withNeeded([start, ...helpers], others)) };
}

/** As a linker takes from a library: the first of `others` that defines each thing that is lacking. */
function withNeeded(first: readonly Symbols[], others: readonly Symbols[]): Symbols[] {
  const used = [...first];
  const defined = new Set(used.flatMap(({ defines }) => defines));
  for (const { needs } of used) {
    for (const name of needs) {
      const found = !defined.has(name) && others.find(({ defines }) => defines.includes(name));
      if (!found) continue;
      used.push(found);
      for (const each of found.defines) defined.add(each);
    }
  }
  return used;
}
