// Which of a student's C or C++ files make the program.

import type { Built, Project } from "../language.js";
import { CompileError, compile, type Toolchain } from "./compile.js";
import { isSource } from "./names.js";

const OUR_MAIN = "call-rps.cpp";

/** It can be fooled, as by an #ifdef, so a second main() is left out only once a build has failed. */
const MAIN = /^[ \t]*(?:int|void|signed)\s+main\s*\(/m;

/** Builds the program that is among the files, and says which ones it left out. */
export async function compileSubmission(project: Project, toolchain: Toolchain): Promise<Built> {
  const { provided = [], preferred = [] } = project;
  const texts = new Map(
    project.sources.map((name) => [name, new TextDecoder().decode(project.files.get(name))]),
  );
  const game = provided.some((name) => MAIN.test(texts.get(name) ?? ""))
    ? undefined
    : gameIn(texts);
  const files = new Map([...project.files].filter(([name]) => !game?.leftOut.includes(name)));
  const sources = (): string[] => [...files.keys()].filter(isSource).sort();
  const attempt = (): Promise<Built> =>
    compile({ ...project, files, sources: sources() }, toolchain);
  const mains = sources().filter((name) => MAIN.test(texts.get(name) ?? ""));
  const choice = game?.leftOut[0]
    ? [`The autograder calls rps() itself, so these were left out: ${game.leftOut.join(", ")}.`]
    : [];
  if (mains.length === 1 && sources().length > 1) choice.push(`main() is in ${mains[0]}.`);

  const built = await attempt().catch((error: unknown) => {
    if (!(error instanceof CompileError)) throw error;
    const [main, rival] = mains.filter((name) => preferred.includes(name));
    if (game && error.kind === "main") files.set(OUR_MAIN, new TextEncoder().encode(game.main));
    else if (mains.length > 1 && main && !rival && !mains.some((name) => provided.includes(name))) {
      const others = mains.filter((name) => name !== main);
      for (const name of others) files.delete(name);
      choice.push(`${main} was checked. Left out for a second main(): ${others.join(", ")}.`);
    } else throw error;
    return attempt();
  });
  return { ...built, choice: choice.join(" ") };
}

/**
 * The game's rps.cpp has no main(), and that of start.cpp shows a menu first. An autograder calls
 * rps() itself. It uses neither start.cpp, nor the student's tests, nor the main.cpp of a new project.
 */
function gameIn(
  texts: ReadonlyMap<string, string>,
): { leftOut: string[]; main: string } | undefined {
  const definition = /^[ \t]*(void|int)\s+rps\s*\(\s*(?:void\s*)?\)\s*(?:\/\/.*\s*)?\{/m;
  const [game, source = ""] = [...texts].find(([, text]) => definition.test(text)) ?? [];
  if (!game) return undefined;
  const isUnused = ([name, text]: [string, string]): boolean =>
    name === "start.cpp" ||
    /\bstartTests\s*\(|Execute rps\(\)/.test(text) ||
    (MAIN.test(text) && !/\brps\s*\(/.test(text));
  return {
    leftOut: [...texts].filter((each) => each[0] !== game && isUnused(each)).map(([name]) => name),
    main: `${definition.exec(source)?.[1]} rps();\nint main() { rps(); }\n`,
  };
}
