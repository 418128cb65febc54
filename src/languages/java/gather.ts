import { readdirSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Gather } from "../language.js";

/** The sources, and each class beside them that they name, under the folder that holds them all. */
const gather: Gather = (sources, flags, read) => {
  if (flags[0]) throw new Error(`${flags[0]}: Java takes no compiler flags here`);
  const other = sources.find((path) => !/\.java$/i.test(path));
  if (other) throw new Error(`${other}: not a Java source file`);
  const found = new Map(sources.map((path) => [resolve(path), read(path)]));
  for (const [path, bytes] of found) {
    const words = new Set(new TextDecoder().decode(bytes).match(/\p{ID_Continue}+/gu));
    for (const name of readdirSync(dirname(path))) {
      const beside = join(dirname(path), name);
      const isNamed = name.endsWith(".java") && words.has(name.slice(0, -".java".length));
      if (isNamed && !found.has(beside)) found.set(beside, read(beside));
    }
  }
  let root = dirname(resolve(sources[0] ?? "."));
  while ([...found.keys()].some((path) => relative(root, path).split(sep)[0] === ".."))
    root = dirname(root);
  const inRoot = (path: string): string => relative(root, path).replaceAll(sep, "/");
  return {
    files: new Map([...found].map(([path, bytes]) => [inRoot(path), bytes])),
    sources: sources.map(inRoot),
    root,
  };
};

export default gather;
