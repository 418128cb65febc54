// A worker loads this script only for a Python program.

import type { PythonSource } from "../../core/run/remote.js";
import { pythonProgram } from "../../languages/python/program.js";
import { OTHER_RELEASE } from "../release.js";

declare global {
  /** `home` is the URL of any of our scripts. */
  var pythonInWorker: (source: PythonSource, home: string) => ReturnType<typeof pythonProgram>;
}

globalThis.pythonInWorker = (source, home) => {
  if (self.name !== BUILD) throw new Error(OTHER_RELEASE);
  return pythonProgram(source, {
    script: new URL("sample-run-python/pyodide.asm.js", home).href,
    fetch: (url) => fetch(url),
  });
};
