// The folder that a command runs in.

import {
  cpSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { reasonOf } from "../node/files.js";
import { Failure } from "../run/failure.js";
import { isInterpreter } from "../transcript/argv.js";

/** No program under test keeps its data there. */
const UNWATCHED = /^(?:\.git|node_modules)$/;
const MAX_WATCHED = 20_000;
/** Files and C's time() follow a coarser clock than Date's. */
export const CLOCK_LAG_MS = 20;

/** A fresh copy of the folder, which lasts until `signal` is aborted. */
export function copyOf(folder: string, signal: AbortSignal): string {
  const copy = mkdtempSync(join(tmpdir(), "sample-run-"));
  const remove = (): void => {
    process.off("exit", remove);
    rmSync(copy, { recursive: true, force: true, maxRetries: 5 });
  };
  process.setMaxListeners(0).on("exit", remove);
  // By then the command, whose listener comes later, has been ended.
  signal.addEventListener("abort", () => setImmediate(remove));
  try {
    readdirSync(folder);
    cpSync(folder, copy, { recursive: true, dereference: true });
    return copy;
  } catch (error) {
    throw new Failure(
      "start",
      `--files: ${(error as NodeJS.ErrnoException).path ?? folder}: ${reasonOf(error)}`,
    );
  }
}

/** The command, to be run in `copy`: its program, or the script that it starts, is still the one here. */
export function anchored([file = "", ...args]: readonly string[], copy: string): string[] {
  const isPath = /[\\/]/.test(file);
  const isHere = (word: string, index: number): boolean =>
    /^-(?:cp|classpath)$/.test(args[index - 1] ?? "") ||
    (existsSync(word) && !existsSync(resolve(copy, word)));
  const script = !isPath || isInterpreter(basename(file)) ? args.findIndex(isHere) : -1;
  return [
    isPath ? resolve(file) : file,
    ...args.map((word, index) => (index === script ? resolve(word) : word)),
  ];
}

/** A file or folder below here that has changed since then, if one is found. Near ones come first. */
export function changedSince(time: number): string | undefined {
  const paths = ["."];
  const ownOutput = [1, 2].map((descriptor) => fstatSync(descriptor).ino);
  let folder: string | undefined;
  for (const path of paths) {
    try {
      const stat = lstatSync(path);
      const hasChanged = stat.ctimeMs >= time - CLOCK_LAG_MS;
      if (hasChanged && stat.isFile() && !ownOutput.includes(stat.ino)) return path;
      if (hasChanged && stat.isDirectory()) folder ??= path;
      if (!stat.isDirectory()) continue;
      for (const name of readdirSync(path)) {
        if (!UNWATCHED.test(name) && paths.length < MAX_WATCHED) paths.push(join(path, name));
      }
    } catch {
      // What cannot be read was not written either.
    }
  }
  return folder === "." ? "this folder" : folder;
}
