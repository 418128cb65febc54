import { readdirSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Gather } from "../language.js";
import { isPython } from "./language.js";

/** The first source is the main module, and the others keep their places relative to it. */
const gather: Gather = (sources, flags, read) => {
  if (flags.length > 0) throw new Error(`${flags[0]}: Python takes no compiler flags`);
  const [first = ""] = sources;
  const files = new Map<string, Uint8Array>();
  for (const source of sources) {
    if (!isPython(source))
      throw new Error(`${source}: a .pyz is built from .py files; pack data with --files DIR`);
    const path = relative(dirname(first), source).replaceAll(sep, "/");
    if (path.startsWith("../"))
      throw new Error(
        `${source}: Python would not find it, since it is outside the folder of ${first}`,
      );
    files.set(path, read(source));
  }
  const named = [...files.keys()];
  // Any word on a line with `import` may be a module. The builder keeps only those that are.
  const beside = new Set(readdirSync(dirname(first)));
  for (const code of files.values()) {
    const statements = new TextDecoder()
      .decode(code)
      .replace(/\\\r?\n/g, " ")
      .split("\n");
    const imports = statements.filter((statement) => statement.includes("import")).join(" ");
    for (const [word] of imports.matchAll(/\p{ID_Continue}+/gu)) {
      const [name, path] = [`${word}.py`, join(dirname(first), `${word}.py`)];
      const isModule = beside.has(name) && statSync(path, { throwIfNoEntry: false })?.isFile();
      if (isModule && !files.has(name)) files.set(name, read(path));
    }
  }
  return { files, sources: named };
};

export default gather;
