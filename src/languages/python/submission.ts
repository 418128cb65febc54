import type { Project } from "../language.js";

/** The file to start: main.py, or else the one that no other imports. Undefined if several are. */
export function mainModule({ files, sources }: Project): string | undefined {
  if (sources.includes("main.py")) return "main.py";
  const decoder = new TextDecoder();
  const isImported = (name: string): boolean => {
    const word = name.slice(0, -3).replace(/\W/g, ".");
    const statement = new RegExp(`^[ \\t]*(?:from +|import +(?:.*, *)?)${word}\\b`, "m");
    return [...files].some(
      ([other, code]) => other !== name && statement.test(decoder.decode(code)),
    );
  };
  const [main, other] = sources.filter((name) => !isImported(name));
  return other ? undefined : main;
}
