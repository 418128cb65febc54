// A Python program and its data as one .pyz: a zip that Python 3.14 itself can run too.

import { zipSync } from "fflate";
import type { Builder, BuildHost, Built, Project, Refused } from "../language.js";
import { checkFiles } from "../machine/folder.js";
import { loadPyodide } from "./download.js";
import { Interpreter } from "./interpreter.js";
import packer from "./pack.py?raw";
import { addSiblings, MAIN_NAME, PACKED_MAINS } from "./runtime.js";
import { mainModule } from "./submission.js";

/** Any fixed date will do: the same sources must give the same bytes. */
const ZIP_DATE = new Date(2000, 0, 1);

const build: Builder = async (project, host) =>
  project.isSubmission ? packSources(project) : packBytecode(project, host);

export default build;

/** This takes no Python, and a traceback can show the student's lines. */
function packSources(project: Project): Built | Refused {
  const main = mainModule(project);
  if (!main) {
    const error =
      "Which of these files is the program? Pick only it and those that it imports, or name it main.py";
    return { error, messages: "" };
  }
  const named = [MAIN_NAME, new TextEncoder().encode(main)];
  const packed = Object.fromEntries([...(project.data ?? []), ...project.files, named]);
  return { bytes: zipSync(packed, { level: 0 }), advice: "", differences: [] };
}

/** Every .py goes in as bytecode, also one among the data. */
async function packBytecode(
  { files, sources: [main = ""], data = new Map(), url }: Project,
  host: BuildHost,
): Promise<Built> {
  const pyodide = await loadPyodide(host, () => {});
  const python = await Interpreter.start(pyodide, new Map([...data, ...files]));
  if (url) await addSiblings(python, main, url, host);
  const sources = [...python.files.keys()].filter((path) => path.endsWith(".py"));
  await python.define(packer);
  const advice = await python.call(["pack", main, sources]);
  // Python's own cache holds the docstrings.
  const packed = new Map([...python.files].filter(([path]) => !path.includes("__pycache__/")));
  for (const path of sources) {
    packed.delete(path);
    packed.set(`${path}c`, python.read(`${path}c`));
  }
  packed.set(PACKED_MAINS[0], python.read(`${main}c`));
  checkFiles(packed);
  return {
    bytes: zipSync(Object.fromEntries(packed), { level: 9, mtime: ZIP_DATE }),
    advice,
    differences: [],
  };
}
