// A user's own program under its language's real tools. It needs no box.

import type { Language, Project } from "../languages/language.js";
import { BuildError } from "./build-error.js";
import type { Log } from "./log.js";
import { boxFor, buildReal, type RealProgram, toolsOf } from "./native/real-program.js";

/** Rejects with a ToolError if the tools are missing, and with a BuildError if they refuse the sources. */
export async function buildOwn(
  language: Language,
  project: Project,
  log?: Log,
): Promise<RealProgram> {
  const tools = await toolsOf(language);
  const built = await buildReal(tools, project, boxFor(tools, project.sources, { isOpen: true }));
  log?.quote("error" in built ? built.messages : built.advice);
  if ("error" in built) throw new BuildError(built);
  return built;
}
