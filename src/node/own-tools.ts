// A user's own program under its language's real tools. It needs no box.

import type { Program } from "../core/stdio/stdio.js";
import type { Language, Project } from "../languages/language.js";
import { ToolError } from "../languages/tools.js";
import { BuildError } from "./build-error.js";
import { Box } from "./native/box.js";
import { buildReal, toolsOf } from "./native/real-program.js";

/** Undefined if the tools are not installed. Rejects with a BuildError if they refuse the sources. */
export async function buildOwn(language: Language, project: Project): Promise<Program | undefined> {
  try {
    const tools = await toolsOf(language);
    const box = new Box({ commands: tools.commandsFor(project.sources), isOpen: true });
    const built = await buildReal(tools, project, box);
    if ("error" in built) throw new BuildError(built);
    return built.program();
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}
