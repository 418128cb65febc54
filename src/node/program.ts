// The one way to open a program that a page could run: a built-in, a URL, a built file, or sources.

import { basename, extname, join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { isRemote } from "../core/download.js";
import { once } from "../core/once.js";
import type { Program } from "../core/stdio/stdio.js";
import { programs } from "../game/programs.js";
import type { Language, Project } from "../languages/language.js";
import { isBuiltIn } from "../languages/load.js";
import type { Files } from "../languages/machine/folder.js";
import { builderOf, builtName, isCode, load, runnerOf } from "../languages/table.js";
import { ToolError } from "../languages/tools.js";
import { BuildError } from "./build-error.js";
import { readFile } from "./files.js";
import { type Log, stderrLog } from "./log.js";
import { moduleUrl, NODE, pathOf } from "./platform.js";

/** What a program is made from. */
export interface ProgramRecipe {
  /** Its source files, or the name of a program that needs no building. */
  readonly source: readonly string[];
  /** Set if the first of `source` need not be the file to start. */
  readonly isUnordered?: boolean | undefined;
  /** More code, which stands beside the sources. */
  readonly provided?: Files | undefined;
  /** The folder that each run starts in a fresh copy of. */
  readonly data?: Files | undefined;
  /** The provided file that is the program, in a language that starts at one file. */
  readonly driver?: string | undefined;
  /** For the compiler. */
  readonly flags?: readonly string[] | undefined;
}

/** Nothing is built before it is asked for. A build that fails rejects with a BuildError. */
export interface OpenedProgram {
  /** Its sources, and the files that they were found to need, such as headers, by their paths. */
  readonly code: Files;
  /**
   * With `isTraced`, it tells the lines that print or fail, and where it differs from Linux.
   * One that `crashesOften` may start more slowly, so that each crash is quick.
   */
  load(isTraced?: boolean, crashesOften?: boolean): Promise<LoadedProgram>;
  /** As its real tools, such as gcc, build and run it. Undefined if they are not installed. */
  loadReal?(): Promise<LoadedProgram | undefined>;
  /** As one file that a page runs. A traced one is quicker to make, and may show the source. */
  pack(isTraced?: boolean): Promise<ProgramFile>;
}

export interface LoadedProgram {
  /** It runs in a worker thread, so that even an endless loop can be ended. */
  readonly program: Program;
  /** The sources, by the names that its runs use for them. */
  readonly code?: Files | undefined;
  /** The folder that each run starts in, where that is known. */
  readonly data?: Files | undefined;
  /** What the build found that gcc or g++ on Linux would do otherwise. */
  readonly differences?: readonly string[];
  /** Set if a second run had better wait for the first than start a runtime of its own. */
  readonly startsSlowly?: boolean | undefined;
}

export interface ProgramFile {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** `log` gets the progress of a build, the compiler's messages, and each difference from Linux. */
export async function openProgram(
  recipe: ProgramRecipe,
  log: Log = stderrLog(),
): Promise<OpenedProgram> {
  const { source, provided = new Map(), data } = recipe;
  const [name = ""] = source;
  if (isRemote(name) || !source.some(builderOf)) return asItIs(recipe);
  const { buildProject, gatherProject, isIoModule, isProgramFile } = await import("./build.js");
  const runsAsItIs = isProgramFile(pathOf(name));
  if (recipe.isUnordered ? source.every(isIoModule) : isIoModule(pathOf(name)))
    return asItIs(recipe);
  if (runsAsItIs && !source[1] && !data && builtName(name) === name) return asItIs(recipe);

  const gathered = await gatherProject(source.map(pathOf), recipe.flags);
  const { language } = gathered;
  const project = withProvided(gathered.project, language, recipe);
  const { root = join(pathOf(name), ".."), files } = gathered.project;
  const code = new Map([...files].map(([path, bytes]) => [join(root, path), bytes]));
  if (!language.sources?.output) return { code, ...withToolsOnly(language, project, log) };
  const build = async (isTraced: boolean): Promise<ProgramFile & Partial<LoadedProgram>> => {
    const built = await buildProject(language, { ...project, isTraced }, log.progress);
    log.quote("error" in built ? built.messages : built.advice);
    if ("error" in built) throw new BuildError(built);
    for (const difference of built.differences) log.warn(difference);
    const output = `program${language.sources?.output}`;
    return { name: output, bytes: built.bytes, differences: built.differences };
  };
  const [plain, traced] = [once(() => build(false)), once(() => build(true))];
  const pack = (isTraced = false): ReturnType<typeof build> => (isTraced ? traced : plain)();
  const isAlone = source.length === 1 && provided.size === 0;
  return {
    code,
    pack,
    loadReal: once(async () => {
      if (!language.hasTools) return undefined;
      return withToolsOnly(language, project)
        .load()
        .catch((error: unknown) =>
          error instanceof ToolError ? undefined : Promise.reject(error),
        );
    }),
    async load(isTraced, crashesOften) {
      const { startsSlowly } = language.programs ?? {};
      const known = { code: project.files, data: project.data, startsSlowly };
      // A packed script loads ahead all that a traceback needs, which one run is not worth.
      if (isAlone && runsAsItIs && !(crashesOften && startsSlowly))
        return { ...known, program: load(name, { ...NODE, folder: data, isTraced }) };
      const { differences, ...file } = await pack(isTraced);
      return { ...known, differences, program: loadBuilt(file) };
    },
  };
}

function withToolsOnly(
  language: Language,
  project: Project,
  log?: Log,
): Omit<OpenedProgram, "code"> {
  const build = once(async () => (await import("./own-tools.js")).buildOwn(language, project, log));
  return {
    async load(isTraced) {
      const { program, locate } = await build();
      // Places that are still to be located would be named as they are.
      const run = { isTraced: isTraced && !locate };
      return { program: program(run), code: project.files, data: project.data };
    },
    async pack() {
      throw new Error(
        `a page cannot run ${language.name}. Make it an assignment of a course, which publishes recorded answers`,
      );
    },
  };
}

const isJavaScript = (name: string): boolean => runnerOf(name)?.id === "javascript";

function asItIs({ source: [name = ""], data }: ProgramRecipe): OpenedProgram {
  return {
    code: new Map(),
    async load(isTraced) {
      if (data && isJavaScript(name))
        throw new Error(`--files cannot reach ${name}, a module that is written for io`);
      if (!isBuiltIn(name)) {
        const { startsSlowly } = runnerOf(name)?.programs ?? {};
        return { program: load(name, { ...NODE, folder: data, isTraced }), data, startsSlowly };
      }
      if (data) throw new Error(`--files cannot reach the built-in program ${name}`);
      return { program: programs[name] };
    },
    pack: async () => ({ name: `program${extname(name)}`, bytes: readFile(name) }),
  };
}

/** Puts the provided code beside the sources. Whatever else is provided counts as data. */
function withProvided(project: Project, language: Language, recipe: ProgramRecipe): Project {
  const { source, provided = new Map(), data = new Map() } = recipe;
  const folder = posix.dirname(project.sources.at(-1) ?? "");
  const code = [...provided].flatMap(([name, bytes]) =>
    isCode(name) ? [[posix.join(folder, name), bytes] as const] : [],
  );
  const all = {
    ...project,
    provided: code.map(([name]) => name),
    files: new Map([...project.files, ...code]),
    data: new Map([...data, ...[...provided].filter(([name]) => !isCode(name))]),
  };
  // A language that runs its sources as they are starts from one of them. Any other links them all.
  if (!language.programs) {
    const more = code.map(([name]) => name).filter((name) => builderOf(name) === language);
    return { ...all, sources: [...new Set([...project.sources, ...more])] };
  }
  if (recipe.driver)
    return { ...all, sources: [posix.join(folder, recipe.driver), ...project.sources] };
  if (!recipe.isUnordered) return all;
  const isNamed = (name: string): boolean => source.some((path) => basename(path) === name);
  return { ...all, sources: [...project.files.keys()].filter(isNamed), isSubmission: true };
}

/** The program in these bytes, of the kind that the name's ending says. */
function loadBuilt({ name, bytes }: ProgramFile): Program {
  const urlOf = (): string => (isJavaScript(name) ? moduleUrl(bytes) : pathToFileURL(name).href);
  return load(name, { ...NODE, read: async () => bytes, urlOf });
}
