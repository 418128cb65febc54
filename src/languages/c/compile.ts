// C or C++ sources in, a WASI module out. This runs in Node and in a browser's worker alike.

import type { Built, Project } from "../language.js";
import type { Files } from "../machine/folder.js";
import { withFiles } from "../wasi/sections.js";
import { withIntMain } from "./differences.js";
import { isAllC } from "./names.js";
import * as recipe from "./recipe.js";

/** One command, as plain data: the same step always has the same result. */
export interface Step {
  /** For showing progress. */
  title: string;
  language: recipe.Language;
  args: string[];
  files: Files;
  /** The name of what it makes. */
  output: string;
}

/** There is no output if the step failed. */
export interface StepResult {
  output?: Uint8Array | undefined;
  messages: string;
}

export interface Toolchain {
  name: keyof typeof recipe.TOOLCHAINS;
  run(step: Step): Promise<StepResult>;
}

/** A fault of the sources. `messages` are the compiler's own, with files and lines. */
export class CompileError extends Error {
  constructor(
    readonly kind: keyof typeof SUMMARIES,
    readonly messages = "",
  ) {
    super(SUMMARIES[kind]);
  }
}

const SUMMARIES = {
  compile: "the program does not compile",
  link: "the program does not link: is a source file missing, or a function defined twice?",
  main: "the program has no main(): it needs int main() or int main(int argc, char *argv[])",
  exceptions: "the program uses exceptions (try, catch or throw)",
};

const decoder = new TextDecoder("latin1");
const SUPPORT: Files = new Map(
  Object.entries(recipe.SUPPORT).map(([path, text]) => [path, new TextEncoder().encode(text)]),
);

export async function compile(project: Project, toolchain: Toolchain): Promise<Built> {
  const language = isAllC(project.sources) ? "c" : "c++";
  const [failure, remedy] = recipe.SECOND_TRIES[language];
  return build(project, language, toolchain, []).catch((error: unknown) => {
    if (!(error instanceof CompileError && failure.test(error.messages))) throw error;
    return build(project, language, toolchain, remedy).catch((second: unknown) => {
      // The remedy may have brought errors of its own.
      throw second instanceof CompileError && second.kind === "compile" ? error : second;
    });
  });
}

async function build(
  project: Project,
  language: recipe.Language,
  toolchain: Toolchain,
  remedy: string[],
): Promise<Built> {
  const { sources, root = "" } = project;
  const ours = recipe.TOOLCHAINS[toolchain.name];
  // Linux needs -pthread for sleep_for; here it would ask for memory that threads share.
  const theirs = project.flags?.filter((flag) => flag !== "-pthread") ?? [];
  const objects = new Map<string, Uint8Array>();
  let messages = "";

  const run = async (step: Step): Promise<Uint8Array | undefined> => {
    const args = [...recipe.COMMON_FLAGS, ...step.args];
    const files = new Map([...SUPPORT, ...step.files]);
    const result = await toolchain.run({ ...step, args, files });
    messages += result.messages.replace(new RegExp(`/?${recipe.PROJECT}`, "g"), () => root);
    if (result.output) objects.set(step.output, result.output);
    return result.output;
  };

  const folders = new Set(sources.map((path) => recipe.PROJECT + path.replace(/[^/]*$/, "")));
  const flags = [
    ...ours.compile,
    ...recipe.SOURCE_FLAGS,
    ...recipe.LANGUAGE_FLAGS[language],
    ...[...folders].flatMap((folder) => ["-idirafter", folder]),
    ...remedy,
    ...theirs,
  ];
  for (const source of sources) {
    const path = recipe.PROJECT + source;
    const files = filesFor(source, project);
    const title = `Compiling ${root}${source}`;
    await run({ title, language, args: [...flags, "-c", path], files, output: `${path}.o` });
    if (/with exceptions disabled/.test(messages)) throw new CompileError("exceptions", messages);
  }
  if (objects.size < sources.length) throw new CompileError("compile", messages);
  const hasMain = (object: Uint8Array): boolean => ours.main.test(decoder.decode(object));
  if (![...objects.values()].some(hasMain)) throw new CompileError("main");

  const title = "Linking";
  const support = [...ours.compile, "-c", "support/linux.c"];
  await run({ title, language: "c", args: support, files: new Map(), output: "support/linux.o" });
  const args = [...objects.keys(), ...ours.link, ...theirs];
  const module = await run({ title, language, args, files: objects, output: "program.wasm" });
  if (!module) throw new CompileError("link", messages);
  return {
    bytes: withFiles(module, project.data ?? new Map()),
    advice: messages,
    differences: [],
  };
}

/** The other sources are left out unless one is included, so that a change to them is no change. */
function filesFor(source: string, { files, sources }: Project): Files {
  const includesSource = (bytes: Uint8Array): boolean =>
    /include\s*["<].*\.c(?:c|pp|xx)?[">]/i.test(decoder.decode(bytes));
  const needsAll = [...files.values()].some(includesSource);
  const needed = [...files].filter(
    ([path]) => needsAll || path === source || !sources.includes(path),
  );
  return new Map(needed.map(([path, bytes]) => [recipe.PROJECT + path, withIntMain(bytes)]));
}
