// A Python program and its data as one .pyz.

import type { Builder, BuildHost, Refused } from "../language.js";
import type { Files } from "../machine/folder.js";
import { chooseMain } from "../start.js";
import { BYTECODE_MAIN, pack } from "./archive.js";
import { type PythonCall, withPython } from "./interpreter.js";
import { isPython } from "./language.js";
import packer from "./pack.py?raw";

const build: Builder = async (project, host) => {
  const { sources, data = new Map(), isSubmission, isTraced, provided } = project;
  const chosen = isSubmission ? chooseMain(project) : { main: sources[0] ?? "", used: undefined };
  if ("error" in chosen) return chosen;
  const { main, used } = chosen;
  const files: Files = new Map([...data, ...project.files]);

  // The sources go in as they are, so that a traceback can show their lines.
  if (isTraced) {
    const checked = isSubmission ? await compile(["check", main], files, host) : undefined;
    if (checked && "error" in checked) return checked;
    return {
      bytes: pack({ files, main, isTraced, provided }),
      advice: "",
      differences: [],
      used,
    };
  }

  const roots = [...new Set([main, ...sources, ...data.keys()])].filter(isPython);
  const compiled = await compile(["pack", main, roots], files, host);
  if ("error" in compiled) return isSubmission ? compiled : { ...compiled, messages: "" };
  // Python's own cache holds the docstrings.
  const others = [...files].filter(([path]) => !isPython(path) && !path.includes("__pycache__/"));
  const packed = new Map([...others, ...compiled.bytecode]);
  packed.set(BYTECODE_MAIN, packed.get(`${main}c`) ?? new Uint8Array());
  const bytes = pack({ files: packed, main: BYTECODE_MAIN });
  return { bytes, advice: compiled.advice, differences: [], used };
};

export default build;

/** Calls a function of pack.py. Python starts only for files that it has not seen. */
function compile(
  call: PythonCall,
  files: Files,
  host: BuildHost,
): Promise<{ bytecode: Files; advice: string } | Refused> {
  const onProgress = (text: string): void => {
    if (!host.urlOf("").startsWith("file:")) host.onProgress(text);
  };
  return host.remember(JSON.stringify([packer, call]), files, () =>
    withPython(host, onProgress, files, async (python) => {
      await python.define(packer);
      const printed = await python.call(call);
      if (printed.includes("refused\0")) return refusalOf(printed);
      const made = [...files.keys()].filter(isPython).flatMap((path) => {
        const bytes = python.read(`${path}c`);
        return bytes ? [[`${path}c`, bytes] as const] : [];
      });
      return { bytecode: new Map(made), advice: printed };
    }),
  );
}

function refusalOf(fields: string): Refused {
  const [, path, line, column, kind, words, code = ""] = fields.split("\0");
  const shown = code.trim() && `${code.trimEnd()}\n${"^".padStart(Number(column))}\n`;
  return {
    error: `${path}:${line}: ${kind}: ${words}`,
    messages: `${path}:${line}:${column}: error: ${kind}: ${words}\n${shown}`,
  };
}
