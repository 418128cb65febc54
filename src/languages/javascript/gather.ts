import { statSync } from "node:fs";
import { dirname, isAbsolute, join, normalize, relative, sep } from "node:path";
import type { Gather } from "../language.js";
import { hasEnding } from "../table.js";
import { javascript } from "./language.js";
import { candidatesFor } from "./resolve.js";

/** This may take in a file that only a comment names. The builder keeps those that are imported. */
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`](\.\.?\/[^"'`\n]*)["'`]/g;

const isFile = (path: string): boolean => !!statSync(path, { throwIfNoEntry: false })?.isFile();

/** The first source is the main module. The root is the nearest folder that holds all that it imports. */
const gather: Gather = (sources, flags, read) => {
  if (flags.length > 0) throw new Error(`${flags[0]}: JavaScript takes no compiler flags`);
  const other = sources.find((path) => !hasEnding(path, javascript.sources?.endings));
  if (other) throw new Error(`${other}: not JavaScript or TypeScript; pack data with --files DIR`);
  const found = new Map(sources.map((path) => [normalize(path), read(path)]));
  for (const [path, code] of found) {
    for (const [, specifier = ""] of new TextDecoder().decode(code).matchAll(RELATIVE_IMPORT)) {
      const imported = candidatesFor(join(dirname(path), specifier)).find(isFile);
      if (imported && !found.has(imported)) found.set(imported, read(imported));
    }
  }
  let root = dirname(sources[0] ?? "");
  const nameOf = (path: string): string => relative(root, path).replaceAll(sep, "/");
  for (const path of found.keys()) {
    if (isAbsolute(nameOf(path))) throw new Error(`${path}: it is on another drive than ${root}`);
    while (nameOf(path).startsWith("../")) root = join(root, "..");
  }
  return {
    files: new Map([...found].map(([path, code]) => [nameOf(path), code])),
    sources: sources.map(nameOf),
    root: root === "." ? "" : join(root, sep),
  };
};

export default gather;
