// The limits of one command in a box. They hold for all of its processes together.

import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RunError } from "../../core/run/failure.js";
import { MB } from "../../core/text/limits.js";
import { FILE_OVERHEAD } from "../../languages/machine/folder.js";
import type { Child } from "./child.js";

/** Beside the grader itself, this fits into the 768 MB of Gradescope's usual container. */
const MAX_MEMORY = 500 * MB;
/** Room for the largest data, and as much again. */
const MAX_DISK = 64 * MB;
/** Java's tools and a shell script need a handful. */
const MAX_PROCESSES = 64;
/** In so short a time, a program takes some 50 MB more at most. */
const LOOK_MS = 25;

/** As `child.exit`, but ends the command, and rejects, once it is past a limit. */
export async function withinLimits(child: Child, folder: string): Promise<number> {
  let excess: string | undefined;
  const timer = setInterval(() => {
    excess ??= excessOf([child.pid, ...child.offspring()]) ?? excessOnDisk(folder);
    if (excess) child.abandon();
  }, LOOK_MS);
  const ending = await child.exit.catch((error: Error) => error);
  clearInterval(timer);
  // A mark must not depend on whether a look came before the end.
  excess ??= excessOnDisk(folder);
  if (excess) throw new RunError("crash", `it was stopped for ${excess}`);
  if (typeof ending !== "number") throw ending;
  return ending;
}

function excessOf(pids: readonly number[]): string | undefined {
  if (pids.length > MAX_PROCESSES) return `starting more than ${MAX_PROCESSES} processes`;
  const memory = pids.reduce((sum, pid) => sum + memoryOf(pid), 0);
  return memory > MAX_MEMORY ? `using more than ${MAX_MEMORY / MB} MB of memory` : undefined;
}

function memoryOf(pid: number): number {
  try {
    const sizes = readFileSync(`/proc/${pid}/status`, "latin1").match(
      /(?<=Rss(?:Anon|Shmem):\s+)\d+/g,
    );
    return (sizes ?? []).reduce((sum, size) => sum + Number(size) * 1024, 0);
  } catch {
    return 0;
  }
}

function excessOnDisk(folder: string): string | undefined {
  let size = 0;
  const paths = [folder];
  for (const path of paths) {
    try {
      const stat = lstatSync(path);
      size += stat.isFile() ? stat.size : 0;
      const names = stat.isDirectory() ? readdirSync(path) : [];
      size += names.length * 8 * FILE_OVERHEAD;
      for (const name of names) paths.push(join(path, name));
    } catch {
      // It has just been removed.
    }
    if (size > MAX_DISK) return `writing more than ${MAX_DISK / MB} MB of files`;
  }
  return undefined;
}
