import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The shells of Windows leave `*.txt` to the program. A pattern that finds nothing stays. */
export async function expand(patterns: readonly string[]): Promise<string[]> {
  const expandOne = async (pattern: string): Promise<string[]> => {
    if (!basename(pattern).includes("*") || existsSync(pattern)) return [pattern];
    const { escapePath, glob } = await import("tinyglobby");
    const stars = basename(pattern).split("*").map(escapePath).join("*");
    const found = await glob(stars, { cwd: dirname(pattern), expandDirectories: false });
    return found[0] ? found.sort().map((name) => join(dirname(pattern), name)) : [pattern];
  };
  return (await Promise.all(patterns.map(expandOne))).flat();
}
