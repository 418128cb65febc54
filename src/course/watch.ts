// Notices saves by looking, since change events miss an editor that replaces a file, and never
// arrive in a container's or a virtual machine's shared folder.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** A tenth of the second in which a save should show. A look at 500 files takes about 2 ms. */
const LOOK_MS = 100;

/** A text that changes when any of these files or folders does. */
export function stateOf(paths: Iterable<string>): string {
  return Array.from(paths, (path) => {
    try {
      const { ctimeMs, mtimeMs, size } = statSync(path);
      return `${ctimeMs} ${mtimeMs} ${size}`;
    } catch {
      return "";
    }
  }).join();
}

/** The path and, for a folder, all that is in it. */
export function withContent(path: string): string[] {
  try {
    const names = readdirSync(path, { recursive: true, encoding: "utf8" });
    return [path, ...names.map((name) => join(path, name))];
  } catch {
    return [path];
  }
}

/** Calls `look` now and then, never twice at a time. It does not keep the process alive. */
export function keepLooking(look: () => Promise<unknown>): void {
  setTimeout(() => look().finally(() => keepLooking(look)), LOOK_MS).unref();
}
