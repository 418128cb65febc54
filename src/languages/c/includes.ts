// Which #include a program lacks. The page's library brings along names that g++'s does not.

import type { SourceLine } from "../../core/stdio/stdio.js";
import table from "./headers.json" with { type: "json" };
import type { IrFunction, Unit } from "./ir.js";

/** For each name of the library, the headers that bring it with g++. The first is its own. */
const HEADERS = new Map(
  Object.entries(table.names).flatMap(([headers, names]) =>
    names.split(" ").map((name) => [name, headers.split(" ")] as const),
  ),
);
const KNOWN = new Set(table.headers.split(" "));
const TEMPLATES = new Set(table.templates.split(" "));

/** The name in a function of the library: `sort` for std::sort, and `vector` for its members. */
function nameOf(callee: string): string {
  const [, length, rest = ""] = /^_ZN?K?St(?:3__2)?(?:6__math)?(\d+)(.*)/.exec(callee) ?? [];
  return length ? rest.slice(0, Number(length)) : callee;
}

/** `codes` has the lines of each file, without comments and literals. */
export function* missingIncludes(
  units: readonly Unit[],
  program: ReadonlyMap<string, IrFunction>,
  codes: ReadonlyMap<string, readonly string[]>,
): Iterable<[difference: string, place: SourceLine]> {
  const told = new Set<string>();
  for (const { source, functions } of units) {
    const files = new Set([source]);
    const included: string[] = [];
    for (const file of files) {
      for (const line of codes.get(file) ?? []) {
        const name = /#\s*include\s*["<](?:\.\.?\/)*(.*?)[">]/.exec(line)?.[1];
        const own = [...codes.keys()].filter((path) => name && `/${path}`.endsWith(`/${name}`));
        for (const path of own) files.add(path);
        if (name && own.length === 0) included.push(name);
      }
    }
    if (included.includes("bits/stdc++.h")) continue;
    // A header that the table lacks may bring any name.
    const unknown = included.find((name) => !KNOWN.has(name));
    const code = [...files].flatMap((file) => codes.get(file) ?? []).join("\n");
    const callees = functions.flatMap(({ body }) =>
      body.flatMap(({ callee }) => (program.has(callee) ? [] : callee)),
    );
    const called = new Set(callees.map(nameOf));
    /** Whether this is the library's, and not a name of the program's own. */
    const isLibrary = (name: string, before: string, after: string): boolean => {
      // C has a remove() too, for files.
      if (name === "remove") return callees.some((callee) => callee.startsWith("_ZNSt3__26remove"));
      if (before.endsWith("std::") || called.has(name)) return true;
      if (TEMPLATES.has(name) ? !/^\s*<[\w\s:,<*]+>/.test(after) : !/^[A-Z_\d]+$|_t$/.test(name))
        return false;
      const declared = `(?:define|class|struct|using)\\s+${name}\\b|\\b${name}\\s*=[^=]|(?:typedef[^;]*|enum[^}]*)\\b${name}\\b`;
      return !new RegExp(declared).test(code);
    };
    for (const file of files) {
      for (const [at, text] of (codes.get(file) ?? []).entries()) {
        for (const { 0: name, index } of text.matchAll(/(?<![.\w]|->|#.*)\w+/g)) {
          const headers = HEADERS.get(name);
          if (!headers || headers.some((header) => included.includes(header))) continue;
          if (!isLibrary(name, text.slice(0, index), text.slice(index + name.length))) continue;
          if (told.has(`${file} ${headers[0]}`)) continue;
          told.add(`${file} ${headers[0]}`);
          const needs = unknown ? "may need" : "needs";
          yield [`with g++, ${name} ${needs} #include <${headers[0]}>`, { file, line: at + 1 }];
        }
      }
    }
  }
}
