import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these commands that is on PATH. */
export function findCommand(names: readonly string[], path = process.env.PATH): string | undefined {
  const folders = (path ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
