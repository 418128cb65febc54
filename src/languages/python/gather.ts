import { basename, dirname, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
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
  return { files, sources: [basename(first)], url: pathToFileURL(first).href };
};

export default gather;
