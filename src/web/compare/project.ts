// Which of a student's files make the program.

import { isHeader, isPython, isSource } from "../../languages/c/names.js";
import type { Files } from "../../languages/machine/folder.js";

export const isProgram = (name: string): boolean => isSource(name) || isPython(name);
export const isCode = (name: string): boolean => isProgram(name) || isHeader(name);

export const filesWhere = (files: Files, test: (name: string) => boolean): Files =>
  new Map([...files].filter(([name]) => test(name)));

function namesWith(files: Files, pattern: RegExp): string[] {
  const decoder = new TextDecoder();
  return [...files].flatMap(([name, bytes]) => (pattern.test(decoder.decode(bytes)) ? name : []));
}

/** The Python file to start: main.py, or else the one that no other imports. */
export function mainModule(files: Files): string {
  const modules = filesWhere(files, isPython);
  if (modules.has("main.py")) return "main.py";
  const isImported = (name: string): boolean => {
    const word = name.slice(0, -3).replace(/\W/g, ".");
    const statement = new RegExp(`^[ \\t]*(?:from +|import +(?:.*, *)?)${word}\\b`, "m");
    return namesWith(modules, statement).some((other) => other !== name);
  };
  const [main, other] = [...modules.keys()].filter((name) => !isImported(name));
  if (main && !other) return main;
  throw new Error(
    "Which of these files is the program? Pick only it and those that it imports, or name it main.py.",
  );
}

/**
 * The game's rps.cpp has no main(), and the course's own shows a menu first. An autograder uses
 * neither that nor the student's tests, and calls rps() itself.
 */
export function gameIn(files: Files): { leftOut: string[]; main: string } | undefined {
  const sources = filesWhere(files, isSource);
  const definition = (type: string): RegExp =>
    new RegExp(`^[ \\t]*${type}\\s+rps\\s*\\(\\s*(?:void\\s*)?\\)\\s*(?://.*\\s*)?\\{`, "m");
  for (const type of ["void", "int"]) {
    const [game] = namesWith(sources, definition(type));
    if (!game) continue;
    const helpers = namesWith(sources, /\bstartTests\s*\(|Execute rps\(\)/);
    const leftOut = [...sources.keys()].filter(
      (name) => name !== game && (name === "start.cpp" || helpers.includes(name)),
    );
    return { leftOut, main: `${type} rps();\nint main() { rps(); }\n` };
  }
  return undefined;
}
