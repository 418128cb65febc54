// From C, C++ or Python files on disk to one file that a page runs. Progress and messages go to stderr.

import { inert } from "../core/text/controls.js";
import { naming } from "../core/text/errors.js";
import { type Compiled, CompileError, compile, type Project } from "../languages/c/compile.js";
import { seemsToUseExceptions } from "../languages/c/differences.js";
import { isHeader, isPython, isSource } from "../languages/c/names.js";
import { compileWasi } from "../languages/wasi/module.js";
import { withFiles } from "../languages/wasi/sections.js";
import { readFile } from "./files.js";
import { readFolder } from "./folder.js";
import { readProject } from "./sources.js";
import { clang, emscripten } from "./toolchains.js";

const INSTALL_EMSCRIPTEN =
  "which needs Emscripten's em++ on the PATH: sudo apt-get install emscripten, brew install emscripten, or see emscripten.org";

/** `folder` is packed into the module. One that is compiled already gets only that. */
export async function buildProgram(
  names: readonly string[],
  folder: string | undefined,
  flags: readonly string[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const data = folder === undefined ? new Map() : readFolder(folder);
  const [first = ""] = names;
  if (isPython(first)) {
    if (flags.length > 0) throw new Error(`${flags[0]}: Python takes no compiler flags`);
    return withWarnings(await (await import("./python.js")).buildPython(names, data));
  }
  if (names.length === 1 && /\.wasm$/i.test(first)) {
    const module = readFile(first);
    await naming(first, () => compileWasi(module));
    return withFiles(module, data);
  }
  // Headers are found by themselves, but "build *" names them too.
  const sources = names.filter((name) => !isHeader(name));
  const other = sources.length === 0 ? first : sources.find((name) => !isSource(name));
  if (other !== undefined) throw new Error(`${other}: not a C or C++ source file (.c, .cc, .cpp)`);
  try {
    const module = withWarnings(await compileWithEither({ ...readProject(sources, flags), data }));
    // A flag, or a function that Emscripten has only in JavaScript, can give what no page runs.
    await naming("the page cannot run this build", () => compileWasi(module));
    return module;
  } catch (error) {
    if (error instanceof CompileError) show(error.messages);
    throw error;
  }
}

async function compileWithEither(project: Project): Promise<Compiled> {
  let last = "";
  const onStep = (title: string): void => {
    if (title !== last) show(`${title} ...\n`);
    last = title;
  };
  const withExceptions = emscripten(onStep);
  if (withExceptions && seemsToUseExceptions(project.files))
    return compile(project, withExceptions);
  try {
    return await compile(project, clang(onStep));
  } catch (error) {
    if (!(error instanceof CompileError && error.kind === "exceptions")) throw error;
    if (!withExceptions) throw new Error(`${error.message}, ${INSTALL_EMSCRIPTEN}`);
    return compile(project, withExceptions);
  }
}

/** Shows the build's warnings, and gives its module. */
function withWarnings({ module, warnings, doubts }: Compiled): Uint8Array<ArrayBuffer> {
  show(warnings + doubts.map((doubt) => `warning: ${doubt}\n`).join(""));
  return module;
}

function show(text: string): void {
  process.stderr.write(text.replace(/.+/g, inert));
}
