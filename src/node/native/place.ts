// The folder that a command runs in.

import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, isAbsolute, join, relative, resolve, sep } from "node:path";
import { RunError } from "../../core/run/failure.js";
import { isInterpreter } from "../../core/transcript/argv.js";
import { beforeExit } from "../cleanup.js";
import { reasonOf } from "../files.js";

const SCRIPT = /\.(?:py|[cm]?js|sh|rb|pl)$/i;

/** A fresh copy of the folder, which lasts until `signal` is aborted. */
export function copyOf(folder: string, signal: AbortSignal): string {
  const copy = mkdtempSync(join(tmpdir(), "sample-run-"));
  const remove = beforeExit(() => rmSync(copy, { recursive: true, force: true, maxRetries: 5 }));
  // By then the command, whose listener comes later, has been ended.
  signal.addEventListener("abort", () => setImmediate(remove));
  try {
    readdirSync(folder);
    cpSync(folder, copy, { recursive: true, dereference: true });
    return copy;
  } catch (error) {
    throw new RunError(
      "start",
      `--files: ${(error as NodeJS.ErrnoException).path ?? folder}: ${reasonOf(error)}`,
    );
  }
}

/**
 * The command, to be run in `copy`: its program, or the script that it starts, is still the one here.
 * But a script in the copied `folder` may look for its data beside itself, so its copy runs.
 */
export function anchored(
  [file = "", ...args]: readonly string[],
  folder: string,
  copy: string,
): string[] {
  const placed = (path: string): string => {
    const inside = relative(folder, path);
    const isCopied = SCRIPT.test(path) && !inside.startsWith("..") && !isAbsolute(inside);
    return isCopied ? `.${sep}${inside}` : resolve(path);
  };
  const isPath = /[\\/]/.test(file);
  const isHere = (word: string, index: number): boolean =>
    /^-(?:cp|classpath)$/.test(args[index - 1] ?? "") ||
    (existsSync(word) && (isAbsolute(word) || !existsSync(resolve(copy, word))));
  const script = !isPath || isInterpreter(basename(file)) ? args.findIndex(isHere) : -1;
  return [
    isPath ? placed(file) : file,
    ...args.map((word, index) => (index === script ? placed(word) : word)),
  ];
}
