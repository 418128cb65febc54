import { isRemote } from "../../core/download.js";
import type { Language } from "../language.js";

export const python: Language = {
  id: "python",
  name: "Python",
  programs: {
    endings: [".py", ".pyz"],
    startsSlowly: true,
    async load(name, { folder, isTraced, expectWorker, inWorker, read, urlOf }) {
      expectWorker?.();
      const url = isRemote(name) ? name : await urlOf(name);
      // A blob has its name in the fragment.
      const path = url.replace(/^blob:.*#/, "");
      const main = decodeURIComponent(/([^/]*?)(?:[?#]|$)/.exec(path)?.[1] ?? "");
      const files = new Map(folder).set(main, await read(name));
      return inWorker({ kind: "script", language: "python", main, files, url, isTraced });
    },
  },
  sources: { endings: [".py"], output: ".pyz", showsCode: true },
  hasTools: true,
  download: {
    option: "python",
    help: "add Python, for .py and .pyz programs (6 MB)",
    peer: "pyodide",
    purpose: "Python",
    files: {
      // Many servers do not know that .mjs is JavaScript, and a browser then refuses it.
      "pyodide.asm.js": "pyodide.asm.mjs",
      "pyodide.asm.wasm": "pyodide.asm.wasm",
      "python_stdlib.zip": "python_stdlib.zip",
    },
    licence: "pyodide.txt",
  },
};

export const isPython = (path: string): boolean => /\.py$/i.test(path);
