// A student's program as a page builds and runs it.

import type { Program } from "../core/stdio/stdio.js";
import type { Built, Language, Project, Refused } from "../languages/language.js";
import type { TakenIn } from "./intake.js";

/** What a page and Node each do in a way of their own. */
export interface Workshop {
  build(language: Language, project: Project): Promise<Built | Refused>;
  load(name: string, bytes: Uint8Array<ArrayBuffer>): Program;
}

export interface PageBuild extends Omit<Built, "bytes"> {
  readonly program: Program;
  readonly file: { readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> };
}

export async function buildAsPage(
  { language, project }: TakenIn,
  workshop: Workshop,
): Promise<PageBuild | Refused> {
  if (!language?.download)
    return { error: "a page cannot build this kind of source", messages: "" };
  const built = await workshop.build(language, { ...project, isTraced: true });
  if ("error" in built) return built;
  const { bytes, ...about } = built;
  const name = `program${language.sources?.output}`;
  return { ...about, program: workshop.load(name, bytes), file: { name, bytes } };
}
