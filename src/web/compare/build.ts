// From a student's C or C++ files to a module.

import {
  type Compiled,
  CompileError,
  compile,
  type Project,
  type Toolchain,
} from "../../languages/c/compile.js";
import { isAllC, isSource } from "../../languages/c/names.js";
import type { Files } from "../../languages/machine/folder.js";
import { filesWhere, gameIn, isCode } from "./project.js";

export type Built =
  | { module: Uint8Array<ArrayBuffer>; remarks: string; doubts: string[] }
  | { error: string; remarks: string };

const OUR_MAIN = "call-rps.cpp";
const USE_THE_PASTE =
  ", which the compiler in this page cannot run. Run it on your own computer, and paste its output below";
/** Without the headers that others bring along for old programs' sake, <iostream> takes half the time. */
const LEAN = ["-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"];
let needsAllHeaders = false;

async function compileQuickly(project: Project, toolchain: Toolchain): Promise<Compiled> {
  if (needsAllHeaders || isAllC(project.sources)) return compile(project, toolchain);
  return compile({ ...project, flags: LEAN }, toolchain).catch(async (error: unknown) => {
    if (!(error instanceof CompileError) || error.kind !== "compile") throw error;
    const compiled = await compile(project, toolchain);
    needsAllHeaders = true;
    return compiled;
  });
}

async function compileFiles(all: Files, toolchain: Toolchain): Promise<Built> {
  const game = gameIn(all);
  const files = new Map(filesWhere(all, (name) => isCode(name) && !game?.leftOut.includes(name)));
  const data = filesWhere(all, (name) => !isCode(name));
  const attempt = (): Promise<Compiled> =>
    compileQuickly({ files, sources: [...files.keys()].filter(isSource), data }, toolchain);
  let remark = game?.leftOut.length
    ? `Left out, as by the autograder: ${game.leftOut.join(", ")}.\n`
    : "";
  const { module, warnings, doubts } = await attempt().catch((error: unknown) => {
    if (!game || !(error instanceof CompileError) || error.kind !== "main") throw error;
    files.set(OUR_MAIN, new TextEncoder().encode(game.main));
    remark += "A main() that calls rps() was added.\n";
    return attempt();
  });
  return { module, remarks: remark + warnings, doubts };
}

/** Rejects only if the compiler itself fails. */
export function build(files: Files, toolchain: Toolchain): Promise<Built> {
  return compileFiles(files, toolchain).catch((error: unknown) => {
    if (!(error instanceof CompileError)) throw error;
    const advice = error.kind === "exceptions" ? USE_THE_PASTE : "";
    return { error: error.message + advice, remarks: error.messages };
  });
}
