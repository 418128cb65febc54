import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The shells of Windows leave `*.txt` to the program. A pattern that finds nothing stays. */
export function expand(pattern: string): string[] {
  if (!basename(pattern).includes("*")) return [pattern];
  const parts = basename(pattern)
    .split("*")
    .map((part) => part.replace(/\W/g, "\\$&"));
  const wanted = new RegExp(`^(?!\\.)${parts.join(".*")}$`);
  try {
    const names = readdirSync(dirname(pattern));
    const found = names.includes(basename(pattern))
      ? []
      : names.filter((name) => wanted.test(name));
    return found[0] ? found.sort().map((name) => join(dirname(pattern), name)) : [pattern];
  } catch {
    return [pattern];
  }
}
