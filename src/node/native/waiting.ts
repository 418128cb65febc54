// Whether a command waits for its own input.

import { readlinkSync } from "node:fs";
import type { Child } from "./child.js";
import { canSeeThreads, type Thread, threadsOf } from "./threads.js";

export interface Look {
  /**
   * With "maybe" it would take input now, but a timer or another thread may yet make it print.
   * With "unknown" the system does not tell.
   */
  readonly waits: "yes" | "maybe" | "no" | "unknown";
  /** The same in two looks only if the reading thread has not run in between. */
  readonly reader?: string | undefined;
  /** The same in two looks only if no thread has. Undefined while one runs. */
  readonly all?: string | undefined;
  /** With "maybe": the milliseconds that its timer was set to, if that is known. */
  readonly timer?: number;
}

let canSee: boolean | undefined;

export function lookAt({ pid, inputNames }: Child): Look {
  canSee ??= canSeeThreads();
  if (!canSee) return { waits: "unknown" };
  try {
    const threads = threadsOf(pid);
    const reader = threads.find(({ pid, descriptors }) =>
      descriptors.some((fd) => fd >= 0 && inputNames.includes(nameOf(pid, fd))),
    );
    const stamps = threads.map(({ stamp }) => stamp);
    const all = stamps.includes(undefined) ? undefined : stamps.join();
    if (!reader) return { waits: "no", all };
    const seen = { reader: reader.stamp, all };
    // A read with a time limit, as bash's `read -t`, waits for its input and nothing else.
    const isEventLoop = reader.descriptors.length > 1 || reader.call?.startsWith("epoll");
    if (isEventLoop && reader.patience < Infinity)
      return { waits: "maybe", timer: reader.patience, ...seen };
    const isSure = all && !threads.some((other) => mayPrintLater(other, reader, pid));
    return { waits: isSure ? "yes" : "maybe", ...seen };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // Otherwise a process has just ended, or gone on to another call.
    return { waits: code === "EACCES" || code === "EPERM" ? "unknown" : "no" };
  }
}

function nameOf(pid: number, descriptor: number): string {
  return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
}

/** Whether a sleeper may be the program proper, for which the reader only gathers input. */
function mayPrintLater(other: Thread, reader: Thread, root: number): boolean {
  const isAsleep = other.call === "sleep" || (other.call && other.patience < Infinity);
  if (other === reader || !isAsleep) return false;
  if (other.pid === reader.pid) return other.isMain;
  // An event loop listens to its input while it waits for a child.
  if (reader.call !== "read") return other.ancestors.includes(reader.pid);
  // As `cat` does in `cat | program`.
  return !reader.ancestors.includes(other.pid) && nameOf(reader.pid, 1) !== nameOf(root, 1);
}
