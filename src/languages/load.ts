// The one loader: from a program's name to a Program, in a page or in Node.

import { Failure } from "../core/run/failure.js";
import { remoteProgram, type Spawn } from "../core/run/remote.js";
import { BUILT_IN_NAMES, type BuiltIns, type Program } from "../core/stdio/stdio.js";
import { messageOf } from "../core/text/errors.js";

/** What a page and Node each do in a way of their own. */
export interface Platform {
  game(): Promise<BuiltIns>;
  read(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Where a worker imports the ES module of that name from. */
  urlOf(name: string): string | Promise<string>;
  /** If this is given, JavaScript is imported with it and keeps this thread. */
  importHere?: ((name: string) => Promise<{ default?: unknown }>) | undefined;
  compileWasi(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module>;
  spawn: Spawn;
  /** More files for the folder that a Python program starts in. */
  folder?: ReadonlyMap<string, Uint8Array> | undefined;
}

type Loader = (name: string, platform: Platform) => Promise<Program>;

const loadModule: Loader = async (name, { importHere, urlOf, spawn }) =>
  importHere
    ? programOfModule(await importHere(name))
    : remoteProgram({ kind: "module", url: await urlOf(name) }, spawn);

const loadWasi: Loader = async (name, { compileWasi, read, spawn }) =>
  remoteProgram({ kind: "wasi", module: await compileWasi(await read(name)) }, spawn);

const loadPython: Loader = async (name, { folder, read, urlOf, spawn }) => {
  const url = isRemote(name) ? name : await urlOf(name);
  // A blob has its name in the fragment.
  const path = url.replace(/^blob:.*#/, "");
  const main = decodeURIComponent(/([^/]*?)(?:[?#]|$)/.exec(path)?.[1] ?? "");
  const files = new Map(folder).set(main, await read(name));
  return remoteProgram({ kind: "python", main, files, url }, spawn);
};

/** Each kind of program file, by its extension. */
const LOADERS: Readonly<Record<string, Loader>> = {
  ".wasm": loadWasi,
  ".py": loadPython,
  ".pyz": loadPython,
  ".js": loadModule,
  ".mjs": loadModule,
};

export const isRemote = (name: string): boolean => /^https?:/.test(name);

export function isBuiltIn(name: string): name is keyof BuiltIns {
  return BUILT_IN_NAMES.some((builtIn) => builtIn === name);
}

/**
 * The program is loaded as its first run starts, so lines typed meanwhile are just typed ahead.
 * If that fails, so does the run, and the next one tries again.
 */
export function load(name: string, platform: Platform): Program {
  let loading: Promise<Program> | undefined;
  return async (io) => {
    loading ??= loadNow(name, platform).catch((error: unknown) => {
      loading = undefined;
      throw new Failure("start", `${name}: ${messageOf(error)}`);
    });
    const program = await loading;
    return io.signal.aborted ? 0 : ((await program(io)) ?? 0);
  };
}

async function loadNow(name: string, platform: Platform): Promise<Program> {
  if (isBuiltIn(name)) return (await platform.game())[name];
  return loaderOf(name)(name, platform);
}

/** Refuses a name that is no kind of program file. */
export function loaderOf(name: string): Loader {
  const extensions = name.toLowerCase().match(/\.\w+(?=[?#]|$)/g) ?? [];
  const loader = extensions.map((extension) => LOADERS[extension]).find(Boolean);
  if (loader) return loader;
  const kinds = Object.keys(LOADERS).join(", ");
  throw new Error(`no such program; use ${BUILT_IN_NAMES.join(", ")}, or a file: ${kinds}`);
}

/** The Program of an imported module. */
export function programOfModule(module: { default?: unknown }): Program {
  if (typeof module.default === "function") return module.default as Program;
  throw new Error("its default export must be a function, as in: export default async (io) => {}");
}
