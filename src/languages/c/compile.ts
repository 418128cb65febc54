// C or C++ sources in, a WASI module out. This runs in Node and in a browser's worker alike.
//
// Each source is compiled in two steps, with its IR (see ir.ts) read and changed between them.

import type { Built, Project } from "../language.js";
import type { Files } from "../machine/folder.js";
import { withFiles } from "../wasi/sections.js";
import { differencesIn } from "./differences.js";
import { IrEditor } from "./edit.js";
import { CompileError } from "./errors.js";
import { readUnit, symbolsOf } from "./ir.js";
import { linkError } from "./link-error.js";
import { mend } from "./mend.js";
import { isAllC } from "./names.js";
import * as recipe from "./recipe.js";
import { chooseSources, inOneDialect, messagesOf } from "./submission.js";
import { leadingIncludes, withIntMain } from "./text.js";
import { trace } from "./trace.js";

/** One command, as plain data: the same step always has the same result. */
export interface ClangStep {
  /** For showing progress. */
  title: string;
  language: recipe.Dialect;
  /** The file that it compiles comes last. */
  args: string[];
  files: Files;
  /** The lines that this file starts with, if they are worth precompiling for a later step. */
  prelude?: string;
}

/** There is no output if the step failed. */
export interface ClangResult {
  output?: Uint8Array | undefined;
  messages: string;
}

export interface Toolchain {
  run(step: ClangStep): Promise<ClangResult>;
}

const decoder = new TextDecoder("latin1");
const encoder = new TextEncoder();
const SUPPORT = Object.entries(recipe.SUPPORT).map(
  ([path, text]) => [path, encoder.encode(text)] as const,
);

/** Emptied by the first failure: later builds are mostly of the same program, with a fix. */
let lean = recipe.LEAN_FLAGS;

export async function compile(given: Project, toolchain: Toolchain): Promise<Built> {
  const project = inOneDialect(given);
  const language = isAllC(project.sources) ? "c" : "c++";
  const attempt = (flags: string[]): Promise<Built> => build(project, language, toolchain, flags);
  if (language === "c++" && lean.length > 0) {
    try {
      return await attempt(lean);
    } catch (error) {
      if (!(error instanceof CompileError && error.kind === "compile")) throw error;
      lean = [];
    }
  }
  const [failure, remedy] = recipe.SECOND_TRIES[language];
  return attempt([]).catch((error: unknown) => {
    if (!(error instanceof CompileError && failure.test(error.messages))) throw error;
    return attempt(remedy).catch((second: unknown) => {
      // The remedy may have brought errors of its own.
      throw second instanceof CompileError && second.kind === "compile" ? error : second;
    });
  });
}

async function build(
  project: Project,
  language: recipe.Dialect,
  toolchain: Toolchain,
  moreFlags: string[],
): Promise<Built> {
  const { sources, root = "", isTraced } = project;
  // Linux needs -pthread for sleep_for; here it would ask for memory that threads share. And
  // the flags for a debugger would change the lines in the IR.
  const theirs = project.flags?.filter((flag) => !/^-(?:pthread$|g)/.test(flag)) ?? [];
  const run = async (step: ClangStep): Promise<ClangResult> => {
    const args = [...recipe.COMMON_FLAGS, ...step.args];
    const { output, messages } = await toolchain.run({
      ...step,
      args,
      files: new Map([...SUPPORT, ...step.files]),
    });
    return {
      output,
      messages: messages.replace(new RegExp(`/?${recipe.PROJECT}`, "g"), () => root),
    };
  };

  const folders = new Set(sources.map((path) => recipe.PROJECT + path.replace(/[^/]*$/, "")));
  const flags = [
    ...recipe.SOURCE_FLAGS,
    ...recipe.LANGUAGE_FLAGS[language],
    ...(isTraced ? recipe.TRACED_FLAGS : recipe.UNTRACED_FLAGS),
    ...[...folders].flatMap((folder) => ["-idirafter", folder]),
    ...moreFlags,
    ...theirs,
  ];
  const { used, requireAll } = await chooseSources(project, async (source, more) => {
    const { output, messages } = await run({
      title: `Compiling ${root}${source}`,
      language,
      args: [...flags, ...more, recipe.PROJECT + source],
      files: filesFor(source, project),
      prelude: language === "c++" ? leadingIncludes(source, project.files) : "",
    });
    const unit = output && readUnit(source, decoder.decode(output));
    return { source, messages, unit, symbols: unit && symbolsOf(unit) };
  });
  const units = used.flatMap(({ unit }) => unit ?? []);
  const advice = messagesOf(used);
  const functions = units.flatMap((unit) => unit.functions);
  const program = new Map(functions.map((each) => [each.name, each]));
  const catches = functions.some(({ text }) => text.includes(" = catchpad within "));

  const objects = new Map<string, Uint8Array>();
  const title = "Linking";
  const make = async (args: string[], path: string, text?: string): Promise<void> => {
    const files = new Map(text === undefined ? [] : [[path, encoder.encode(text)]]);
    const all = ["-c", "-w", ...(catches ? recipe.CATCHING_FLAGS : []), ...args, path];
    const { output, messages } = await run({ title, language: "c", args: all, files });
    if (!output) throw new Error(`the compiler failed, by a fault of Sample Run: ${messages}`);
    objects.set(`${path.replace(/\.ll$/, "")}.o`, output);
  };
  // These go first, since trace.c takes its own variables for the first in memory.
  const texts = units.map(({ text }) => text);
  for (const path of recipe.supportFor(language, catches, texts)) {
    await make([...recipe.SUPPORT_FLAGS, `-DIS_TRACED=${Number(!!isTraced)}`], path);
  }
  for (const unit of units) {
    const editor = new IrEditor(unit);
    if (isTraced) trace(editor, program, project);
    const path = `${recipe.PROJECT}${unit.source}.ll`;
    await make([], path, mend(editor, program, catches));
  }
  const args = [...objects.keys(), ...recipe.LINK_FLAGS[language], ...theirs];
  const linked = await run({ title, language, args, files: objects });
  if (!linked.output) {
    requireAll();
    const { error, messages } = linkError(linked.messages, program, root);
    throw new CompileError("link", advice + messages, error);
  }
  return {
    bytes: withFiles(linked.output, project.data ?? new Map()),
    advice,
    differences: differencesIn(units, program, project, advice),
    used: used.map(({ source }) => source),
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
