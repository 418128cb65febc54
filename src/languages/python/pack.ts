// A Python program and its data as one .pyz: a zip that Python 3.14 itself can run too.

import { zipSync } from "fflate";
import type { PythonSource } from "../../core/run/remote.js";
import type { Compiled } from "../c/compile.js";
import { checkFiles } from "../machine/folder.js";
import { Interpreter } from "./interpreter.js";
import packer from "./pack.py?raw";
import { addSiblings, PACKED_MAINS } from "./program.js";
import { type Host, loadRuntime } from "./runtime.js";

/** Any fixed date will do: the same sources must give the same bytes. */
const ZIP_DATE = new Date(2000, 0, 1);

/** Every .py goes in as bytecode, also one among the data. */
export async function packPython(
  { main, files, url }: PythonSource,
  host: Host,
): Promise<Compiled> {
  const python = await Interpreter.start(await loadRuntime(host, () => {}), files);
  if (url) await addSiblings(python, main, url, host);
  const sources = [...python.files.keys()].filter((path) => path.endsWith(".py"));
  await python.define(packer);
  const warnings = await python.call(["pack", main, sources]);
  // Python's own cache holds the docstrings.
  const packed = new Map([...python.files].filter(([path]) => !path.includes("__pycache__/")));
  for (const path of sources) {
    packed.delete(path);
    packed.set(`${path}c`, python.read(`${path}c`));
  }
  packed.set(PACKED_MAINS[0], python.read(`${main}c`));
  checkFiles(packed);
  return {
    module: zipSync(Object.fromEntries(packed), { level: 9, mtime: ZIP_DATE }),
    warnings,
    doubts: [],
  };
}
