// Which of a student's C or C++ files make the program.

import type { Built, Project } from "../language.js";
import type { Files } from "../machine/folder.js";
import { CompileError, compile, type Toolchain } from "./compile.js";
import { isAllC, isSource } from "./names.js";

const OUR_MAIN = "call-rps.cpp";
/** Without the headers that others bring along for old programs' sake, <iostream> takes half the time. */
const LEAN = ["-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"];
let needsAllHeaders = false;

async function compileQuickly(project: Project, toolchain: Toolchain): Promise<Built> {
  if (needsAllHeaders || isAllC(project.sources)) return compile(project, toolchain);
  return compile({ ...project, flags: LEAN }, toolchain).catch(async (error: unknown) => {
    if (!(error instanceof CompileError) || error.kind !== "compile") throw error;
    const compiled = await compile(project, toolchain);
    needsAllHeaders = true;
    return compiled;
  });
}

export async function compileSubmission(project: Project, toolchain: Toolchain): Promise<Built> {
  const game = gameIn(project.files);
  const files = new Map([...project.files].filter(([name]) => !game?.leftOut.includes(name)));
  const attempt = (): Promise<Built> =>
    compileQuickly({ ...project, files, sources: [...files.keys()].filter(isSource) }, toolchain);
  let remark = game?.leftOut.length
    ? `Left out, as by the autograder: ${game.leftOut.join(", ")}.\n`
    : "";
  const built = await attempt().catch((error: unknown) => {
    if (!game || !(error instanceof CompileError) || error.kind !== "main") throw error;
    files.set(OUR_MAIN, new TextEncoder().encode(game.main));
    remark += "A main() that calls rps() was added.\n";
    return attempt();
  });
  return { ...built, advice: remark + built.advice };
}

function namesWith(files: Files, pattern: RegExp): string[] {
  const decoder = new TextDecoder();
  return [...files].flatMap(([name, bytes]) => (pattern.test(decoder.decode(bytes)) ? name : []));
}

/**
 * The game's rps.cpp has no main(), and the course's own shows a menu first. An autograder uses
 * neither that nor the student's tests, and calls rps() itself.
 */
function gameIn(files: Files): { leftOut: string[]; main: string } | undefined {
  const sources = new Map([...files].filter(([name]) => isSource(name)));
  const definition = (type: string): RegExp =>
    new RegExp(`^[ \\t]*${type}\\s+rps\\s*\\(\\s*(?:void\\s*)?\\)\\s*(?://.*\\s*)?\\{`, "m");
  for (const type of ["void", "int"]) {
    const [game] = namesWith(sources, definition(type));
    if (!game) continue;
    const helpers = namesWith(sources, /\bstartTests\s*\(|Execute rps\(\)/);
    const leftOut = [...sources.keys()].filter(
      (name) => name !== game && (name === "start.cpp" || helpers.includes(name)),
    );
    return { leftOut, main: `${type} rps();\nint main() { rps(); }\n` };
  }
  return undefined;
}
