// Python in Node, from the pyodide package.

import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { PythonSource } from "../core/run/remote.js";
import type { Program } from "../core/stdio/stdio.js";
import type { Compiled } from "../languages/c/compile.js";
import { isPython } from "../languages/c/names.js";
import type { Files } from "../languages/machine/folder.js";
import { packPython } from "../languages/python/pack.js";
import { pythonProgram } from "../languages/python/program.js";
import type { Host } from "../languages/python/runtime.js";
import { readFile } from "./files.js";
import { peerFolder } from "./peers.js";

function host(): Host {
  return {
    script: pathToFileURL(join(peerFolder("pyodide", "Python"), "pyodide.asm.mjs")).href,
    async fetch(url) {
      if (url.protocol !== "file:") return fetch(url);
      const isThere = statSync(url, { throwIfNoEntry: false })?.isFile();
      return isThere ? new Response(readFileSync(url)) : new Response(null, { status: 404 });
    },
  };
}

export function pythonInNode(source: PythonSource): Program {
  return pythonProgram(source, host());
}

/** The first source is the main module, and the others keep their places relative to it. */
export async function buildPython(sources: readonly string[], data: Files): Promise<Compiled> {
  const [first = ""] = sources;
  const files = new Map(data);
  for (const source of sources) {
    if (!isPython(source))
      throw new Error(`${source}: a .pyz is built from .py files; pack data with --files DIR`);
    const path = relative(dirname(first), source).replaceAll(sep, "/");
    if (path.startsWith("../"))
      throw new Error(
        `${source}: Python would not find it, since it is outside the folder of ${first}`,
      );
    files.set(path, readFile(source));
  }
  const url = pathToFileURL(first).href;
  return packPython({ kind: "python", main: basename(first), files, url }, host());
}
