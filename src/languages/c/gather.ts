import { statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Gather } from "../language.js";
import { isHeader, isSource } from "./names.js";
import { PROJECT } from "./recipe.js";

const INCLUDE = /#[ \t]*include[ \t]*["<]([^">\r\n]+)/g;
/** A flag that names a folder of headers, or a header. */
const PATH_FLAG = /^(-I|-isystem|-iquote|-include)(.*)/;

const slashed = (path: string): string => path.split(sep).join("/");

/** The sources with the headers that they include, laid out under the folder that holds them all. */
const gather: Gather = (names, givenFlags, readFile) => {
  // Headers are found by themselves, but "build *" names them too.
  const sources = names.filter((name) => !isHeader(name));
  const other = sources.length === 0 ? names[0] : sources.find((name) => !isSource(name));
  if (other !== undefined) throw new Error(`${other}: not a C or C++ source file (.c, .cc, .cpp)`);
  // From here on, each such path is a word of its own.
  const flags = givenFlags.flatMap(
    (flag) => PATH_FLAG.exec(flag)?.slice(1).filter(Boolean) ?? flag,
  );
  const isPath = (index: number): boolean => PATH_FLAG.test(flags[index - 1] ?? "");
  const named = flags.filter((_, index) => isPath(index));
  const folders = [...sources.map(dirname), ...named];

  const found = new Map<string, Uint8Array>();
  const read = (path: string): void => {
    if (found.has(resolve(path))) return;
    const bytes = readFile(path);
    found.set(resolve(path), bytes);
    for (const [, name = ""] of new TextDecoder().decode(bytes).matchAll(INCLUDE)) {
      const header = [dirname(path), ...folders]
        .map((folder) => resolve(folder, name))
        .find(isFile);
      if (header) read(header);
    }
  };
  for (const path of [...sources, ...named.filter(isFile)]) read(path);

  const paths = [...found.keys(), ...named.map((path) => resolve(path))];
  let root = resolve(dirname(sources[0] ?? "."));
  const isOutside = (path: string): boolean => relative(root, path).split(sep)[0] === "..";
  while (paths.some(isOutside)) root = dirname(root);
  const inRoot = (path: string): string => slashed(relative(root, path));
  const shown = sources.some(isAbsolute) ? root : relative(".", root);
  return {
    files: new Map([...found].map(([path, bytes]) => [inRoot(path), bytes])),
    sources: [...new Set(sources.map(inRoot))],
    flags: flags.map((flag, index) => (isPath(index) ? PROJECT + inRoot(flag) : flag)),
    root: shown && join(shown, sep),
  };
};

export default gather;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
