// The two compilers as Node runs them. Each step's result is kept, so none is taken twice.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { deserialize, serialize, setFlagsFromString } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { clangToolchain } from "../languages/c/clang.js";
import type { Step, StepResult, Toolchain } from "../languages/c/compile.js";
import { findCommand } from "./commands.js";
import { writeAtomically } from "./files.js";
import { peerFolder } from "./peers.js";

type OnStep = (title: string) => void;

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sample-run");

export function clang(onStep: OnStep): Toolchain {
  const folder = peerFolder("@yowasp/clang", "compiling C or C++");
  const toolchain = clangToolchain(() => import("@yowasp/clang"));
  // V8 would take longer to optimise the compiler than the compiler runs.
  const run = async (step: Step): Promise<StepResult> => {
    setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation");
    return toolchain
      .run(step)
      .finally(() =>
        setFlagsFromString("--wasm-tier-up --wasm-dynamic-tiering --no-wasm-lazy-validation"),
      );
  };
  const version = fs.readFileSync(join(folder, "package.json"), "utf8");
  return cached({ name: "clang", run }, version, onStep);
}

/** Emscripten, if its em++ is on the PATH. */
export function emscripten(onStep: OnStep): Toolchain | undefined {
  const path = findCommand(["em++"]);
  if (!path) return undefined;
  const version = `${fs.realpathSync(path)} ${fs.statSync(path).mtimeMs}`;
  const run = async (step: Step): Promise<StepResult> =>
    runEmscripten(dirname(resolve(path)), step);
  return cached({ name: "emscripten", run }, version, (title) =>
    onStep(`${title}, with em++ for exceptions`),
  );
}

function runEmscripten(bin: string, { language, args, files, output }: Step): StepResult {
  const cwd = fs.mkdtempSync(join(tmpdir(), "sample-run-"));
  try {
    for (const [path, bytes] of files) {
      fs.mkdirSync(dirname(join(cwd, path)), { recursive: true });
      fs.writeFileSync(join(cwd, path), bytes);
    }
    const script = join(bin, language === "c" ? "emcc" : "em++");
    // On Windows it is a batch file, which only a shell could start.
    const [command = "", ...before] =
      process.platform === "win32"
        ? [process.env.EMSDK_PYTHON ?? "python", `${script}.py`]
        : [script];
    const options = { cwd, encoding: "utf8", maxBuffer: Infinity } as const;
    const { error, status, stderr } = spawnSync(
      command,
      [...before, ...args, "-o", output],
      options,
    );
    if (error) throw error;
    // Its own lines only tell of its cache, and repeat the command.
    const messages = stderr.replace(/^(?:\w+:INFO:|em(?:cc|\+\+): error: '.*' failed ).*\n/gm, "");
    return status === 0 ? { messages, output: fs.readFileSync(join(cwd, output)) } : { messages };
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}

function cached(toolchain: Toolchain, version: string, onStep: OnStep): Toolchain {
  const run = async (step: Step): Promise<StepResult> => {
    const hash = createHash("sha256").update(JSON.stringify([version, step.language, step.args]));
    for (const [path, bytes] of step.files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
    const file = join(CACHE, hash.digest("hex"));
    try {
      return deserialize(gunzipSync(fs.readFileSync(file)));
    } catch {
      onStep(step.title);
    }
    const result = await toolchain.run(step);
    try {
      fs.mkdirSync(CACHE, { recursive: true });
      // Emscripten may have failed for a reason outside the step, such as a full disk.
      if (result.output || toolchain.name === "clang")
        writeAtomically(file, gzipSync(serialize(result)));
    } catch {
      // Without a place to keep it, the step is just taken again next time.
    }
    return result;
  };
  return { name: toolchain.name, run };
}
