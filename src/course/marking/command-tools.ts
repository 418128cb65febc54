// The `build` and `run` of a course file, as the tools of a language.

import { posix } from "node:path";
import type { Project } from "../../languages/language.js";
import type { RealTools } from "../../languages/tools.js";
import type { SchemeCommands, Setup } from "./scheme.js";

export function commandTools({ build, run }: SchemeCommands): RealTools {
  // A command with a folder in its name is one of the course's files, or is made by the build.
  const isTool = (word: string): boolean => !word.includes("/") || posix.isAbsolute(word);
  return {
    commandsFor: () => [build?.[0] ?? [], run[0] ?? []].flat().filter(isTool),
    async build({ sources }, host) {
      const built = build && (await host.run(build));
      if (built && "error" in built) return built;
      return { command: run, files: "built", isOpaque: true, used: sources, advice: "" };
    },
  };
}

/** Lays the files out as the course's folder is, with the student's in the place of the solution. */
export function asInCourse(project: Project, { data }: Setup, commands: SchemeCommands): Project {
  const own = [...project.files]
    .filter(([name]) => !data.has(name))
    .map(([name, bytes]) => [posix.join(commands.folder, name), bytes] as const);
  return { ...project, files: new Map([...own, ...commands.files, ...data]) };
}
