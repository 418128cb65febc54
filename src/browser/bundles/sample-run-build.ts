// The worker that compiles a student's C or C++ for compare.html.

import { type ClangModule, clangToolchain } from "../../compile/clang.js";
import {
  type Compiled,
  CompileError,
  compile,
  type Project,
  type StepResult,
  type Toolchain,
} from "../../compile/compile.js";
import { isSource } from "../../compile/names.js";
import type { Files } from "../../machine/folder.js";
import { downloadFailed, unlessStalled } from "../../net/trouble.js";
import { messageOf } from "../../text/errors.js";
import { filesWhere, gameIn, isCode } from "../compare/project.js";

export type FromBuilder =
  | { progress: string }
  | { module: Uint8Array<ArrayBuffer>; remarks: string }
  | { error: string; remarks: string };

const COMPILER = new URL("sample-run-compiler/", location.href).href;
const CACHE = "sample-run-compiler";
const OUR_MAIN = "call-rps.cpp";
const USE_THE_PASTE =
  ", which the compiler in this page cannot run. Run it on your own computer, and paste its output below";

const post = (message: FromBuilder): void => postMessage(message);

// A browser's own cache does not keep files of the compiler's size.
const fetchAnew = fetch;
self.fetch = async (url) => {
  const key = `${url}?${BUILD}`;
  const cache = await self.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(key);
  if (kept) return kept;
  const { ok, body, headers } = await fetchAnew(url);
  if (!ok || headers.get("content-type")?.includes("html")) throw new Error(`${url} is missing`);
  const response = new Response(body, { headers: { "content-type": "application/wasm" } });
  await cache?.delete(url, { ignoreSearch: true });
  cache?.put(key, response.clone()).catch(() => {});
  return response;
};

async function loadClang(): Promise<ClangModule> {
  let shown = "";
  return unlessStalled("the compiler", async (onLife) => {
    const clang: ClangModule = await import(`${COMPILER}bundle.js`);
    await clang.commands.clang(undefined, undefined, {
      fetchProgress({ doneLength, totalLength }) {
        onLife();
        const percent = Math.min(100, Math.floor((100 * doneLength) / totalLength));
        const progress = `Loading the compiler (27 MB the first time): ${percent}%`;
        if (progress !== shown) post({ progress });
        shown = progress;
      },
    });
    return clang;
  }).catch((error: unknown) => {
    throw new Error(`${downloadFailed("the compiler")} (${messageOf(error)})`);
  });
}

let loading: Promise<ClangModule> | undefined;
function loadOnce(): Promise<ClangModule> {
  loading ??= loadClang();
  return loading;
}

const clang = clangToolchain(loadOnce);
/** The last result of each command, so that after a fix only the changed file is compiled. */
const done = new Map<string, { input: string; result: StepResult }>();
const toolchain: Toolchain = {
  name: clang.name,
  async run(step) {
    const decoder = new TextDecoder("latin1");
    const input = JSON.stringify(
      [...step.files].map(([path, bytes]) => [path, decoder.decode(bytes)]),
    );
    const last = done.get(String(step.args));
    if (last?.input === input) return last.result;
    await loadOnce();
    post({ progress: `${step.title}…` });
    const result = await clang.run(step);
    done.set(String(step.args), { input, result });
    return result;
  },
};

/** Without the headers that others bring along for old programs' sake, <iostream> takes half the time. */
const LEAN = ["-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"];
let needsAllHeaders = false;

async function compileQuickly(project: Project): Promise<Compiled> {
  if (needsAllHeaders || project.sources.every((name) => name.endsWith(".c")))
    return compile(project, toolchain);
  return compile({ ...project, flags: LEAN }, toolchain).catch(async (error: unknown) => {
    if (!(error instanceof CompileError) || error.kind !== "compile") throw error;
    const compiled = await compile(project, toolchain);
    needsAllHeaders = true;
    return compiled;
  });
}

async function build(all: Files): Promise<FromBuilder> {
  const game = gameIn(all);
  const files = new Map(filesWhere(all, (name) => isCode(name) && !game?.leftOut.includes(name)));
  const data = filesWhere(all, (name) => !isCode(name));
  const attempt = (): Promise<Compiled> =>
    compileQuickly({ files, sources: [...files.keys()].filter(isSource), data });
  let remark = game?.leftOut.length
    ? `Left out, as by the autograder: ${game.leftOut.join(", ")}.\n`
    : "";
  const { module, warnings } = await attempt().catch((error: unknown) => {
    if (!game || !(error instanceof CompileError) || error.kind !== "main") throw error;
    files.set(OUR_MAIN, new TextEncoder().encode(game.main));
    remark += "A main() that calls rps() was added.\n";
    return attempt();
  });
  return { module, remarks: remark + warnings };
}

addEventListener("message", ({ data }: MessageEvent<Files>) => {
  build(data).then(post, (error: unknown) => {
    if (!(error instanceof CompileError)) return reportError(error);
    const advice = error.kind === "exceptions" ? USE_THE_PASTE : "";
    post({ error: error.message + advice, remarks: error.messages });
  });
});
