// Which of a student's Python files is the program.

import type { Project, Refused } from "../language.js";

/** The file to start is one that no other imports. `choice` says which, where that is not plain. */
export function chooseMain(project: Project): { main: string; choice: string } | Refused {
  const { files, sources, provided = [], preferred = [] } = project;
  const texts = sources.map((name) => [name, new TextDecoder().decode(files.get(name))] as const);
  const isImported = (name: string): boolean => {
    const word = name.slice(0, -3).replace(/\W/g, ".");
    const statement = new RegExp(`^[ \\t]*(?:from +|import +(?:.*, *)?)${word}\\b`, "m");
    return texts.some(([other, text]) => other !== name && statement.test(text));
  };
  const top = sources.filter((name) => !name.includes("/"));
  const starts = narrowed(
    top[0] ? top : sources,
    (name) => name === "main.py" || !isImported(name),
    (name) => !provided.includes(name),
  );
  const [main = "", rival] = narrowed(
    starts,
    (name) => preferred.includes(name),
    (name) => name === "main.py",
  );
  if (rival) {
    const error = `each of ${starts.join(", ")} could be the program. Remove the others, or name yours main.py`;
    return { error, messages: "" };
  }
  const others = starts.filter((name) => name !== main);
  const choice = others[0] ? `${main} was started, and not ${others.join(" or ")}.` : "";
  return { main, choice };
}

/** Applies each test in turn, but skips one that no name passes. */
function narrowed(
  names: readonly string[],
  ...tests: ((name: string) => boolean)[]
): readonly string[] {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), names);
}
