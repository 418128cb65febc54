// From a student's files to a Target, the same on compare.html and on the autograder.

import type { Program } from "../core/stdio/stdio.js";
import type { Built, Language, Project, Refused } from "../languages/language.js";
import { checkFiles, type Files } from "../languages/machine/folder.js";
import { builderOf, isCode } from "../languages/table.js";
import { type ProgramOptions, programTarget, type Target } from "./target.js";

export interface Submission {
  /** The student's code, and any data. */
  readonly files: Files;
  /** The course's code and data. Each takes the place of a student's file of the same name. */
  readonly provided?: Files | undefined;
  readonly data?: Files | undefined;
}

/** What a page and Node each do in a way of their own. */
export interface Workshop extends Pick<ProgramOptions, "timeout" | "onLoading"> {
  build(language: Language, project: Project): Promise<Built | Refused>;
  load(name: string, bytes: Uint8Array<ArrayBuffer>): Program;
}

export interface Opened {
  /** It runs the program as an autograder does. */
  readonly target: Target;
  /** The compiler's warnings, and which files were used. */
  readonly advice: string;
  /** The program as one file. */
  readonly program: { readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> };
}

export async function openSubmission(
  { files: own, provided = new Map(), data = new Map() }: Submission,
  workshop: Workshop,
): Promise<Opened | Refused> {
  const all: Files = new Map([...own, ...data, ...provided]);
  checkFiles(all);
  const language = [...own.keys()].map(builderOf).find((each) => each?.download);
  if (!language) return { error: "there is no source file among these", messages: "" };
  const code = new Map([...all].filter(([name]) => isCode(name)));
  const built = await workshop.build(language, {
    files: code,
    sources: [...code.keys()].filter((name) => builderOf(name) === language),
    data: new Map([...all].filter(([name]) => !code.has(name))),
    isSubmission: true,
  });
  if ("error" in built) return built;
  const { bytes, advice, differences } = built;
  const name = `program${language.sources.output}`;
  const options = { ...workshop, piped: true, code, differences };
  const target = programTarget(workshop.load(name, bytes), options);
  return { target, advice, program: { name, bytes } };
}
