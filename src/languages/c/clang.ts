// The toolchain from npm: clang and lld, themselves compiled to WebAssembly.

import type { Command, Tree } from "@yowasp/clang";
import { downloadFailed, unlessStalled } from "../../core/download.js";
import { messageOf } from "../../core/text/errors.js";
import type { BuildHost } from "../language.js";
import type { Files } from "../machine/folder.js";
import type { ClangResult, ClangStep, Toolchain } from "./compile.js";
import { stdoutOf } from "./stdout.js";

/** What is used of the module "@yowasp/clang". */
interface Clang {
  commands: Record<"clang" | "clang++", Command>;
  Exit: new (...values: never[]) => Error;
}

let loading: Promise<Clang> | undefined;

/** Headers that have been compiled ahead, by their flags and lines. Each takes up to 20 MB. */
const precompiled = new Map<string, Uint8Array | undefined>();
const MAX_PRECOMPILED = 4;
const PRELUDE = "support/prelude.h";

/** The first step that has not been taken before loads the compiler's 100 MB. */
export function clangToolchain(host: BuildHost): Toolchain {
  return {
    run: (step) =>
      host.remember(JSON.stringify([step.language, step.args]), step.files, async () => {
        loading ??= loadClang(host);
        const clang = await loading;
        host.onProgress(step.title);
        return step.prelude ? runAfterPrelude(clang, step, host) : runStep(clang, step);
      }),
  };
}

/** The library's headers take most of a compile. They are precompiled once there is time for it. */
function runAfterPrelude(clang: Clang, step: ClangStep, host: BuildHost): Promise<ClangResult> {
  const flags = step.args.slice(0, -1);
  const key = JSON.stringify([flags, step.prelude]);
  const files = new Map(step.files).set(PRELUDE, new TextEncoder().encode(step.prelude));
  const runAfter = (header: Uint8Array): Promise<ClangResult> => {
    const args = ["-include-pch", "prelude.pch", "-Xclang", "-fno-validate-pch", ...step.args];
    return runStep(clang, { ...step, args, files: files.set("prelude.pch", header) });
  };
  const header = precompiled.get(key);
  if (header) return runAfter(header);
  host.whenIdle?.(async () => {
    const args = [
      ...flags,
      "-Xclang",
      "-emit-pch",
      "-fpch-instantiate-templates",
      "-x",
      "c++-header",
      PRELUDE,
    ];
    const { output } = await runStep(clang, { ...step, args, files });
    for (const old of [...precompiled.keys()].slice(0, 1 - MAX_PRECOMPILED))
      precompiled.delete(old);
    precompiled.set(key, output);
    // An engine compiles each of clang's functions at its first call, which doubles this step's time.
    if (output) await runAfter(output);
  });
  return runStep(clang, step);
}

function loadClang(host: BuildHost): Promise<Clang> {
  const url = host.urlOf("bundle.js");
  return unlessStalled("the compiler", async (onLife) => {
    const clang: Clang = await import(url);
    await clang.commands.clang(undefined, undefined, {
      fetchProgress({ doneLength, totalLength }) {
        onLife();
        const percent = Math.min(100, Math.floor((100 * doneLength) / totalLength));
        if (!url.startsWith("file:"))
          host.onProgress(`Loading the compiler (27 MB the first time): ${percent}%`);
      },
    });
    return clang;
  }).catch((error: unknown) => {
    loading = undefined;
    throw new Error(`${downloadFailed("the compiler")} (${messageOf(error)})`);
  });
}

async function runStep(
  { commands, Exit }: Clang,
  { language, args, files }: ClangStep,
): Promise<ClangResult> {
  const command = commands[language === "c" ? "clang" : "clang++"];
  const decoder = new TextDecoder();
  let messages = "";
  const stderr = (bytes: Uint8Array | null): void => {
    if (bytes) messages += decoder.decode(bytes, { stream: true });
  };
  try {
    // Not to a file, which is copied whole at each write: a large array would take minutes.
    const output = stdoutOf(() =>
      command([...args, "-o", "-"], treeOf(files), {
        stderr,
        decodeASCII: false,
        synchronously: true,
      }),
    );
    return { output: output.length > 0 ? output : undefined, messages };
  } catch (error) {
    if (error instanceof Exit) return { messages };
    throw new Error(`the compiler crashed (${messageOf(error)}): ${messages}`);
  }
}

function treeOf(files: Files): Tree {
  const root: Tree = {};
  for (const [path, bytes] of files) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      if (!Object.hasOwn(folder, name)) folder[name] = {};
      folder = folder[name] as Tree;
    }
    folder[names.at(-1) ?? ""] = bytes;
  }
  return root;
}
