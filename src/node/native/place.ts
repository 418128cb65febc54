// With --files: the fresh folder that a command runs in, and how it still finds its program there.

import * as fs from "node:fs";
import { basename, delimiter, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isInterpreter } from "../../core/transcript/argv.js";
import { findCommand } from "../commands.js";
import { isWithin, withFile } from "../files.js";
import { cannotStart } from "./child.js";
import type { NativeCommand } from "./command.js";
import { Workspace } from "./workspace.js";

/** Beside the interpreters, these also run the file that is named after them. */
const RUNNER = /^(?:pypy3?|uv|deno|bun|tsx|ts-node|[dz]a?sh|php|lua|Rscript|dotnet|mono|go)$/;
/** These start the command that is named after their options. */
const WRAPPER = /^(?:timeout|stdbuf|env|nice|nohup|setsid|time|valgrind|[sl]trace|wine)$/;
const CLASS_PATH = /^(?:-cp|-classpath|--class-path)$/;
/** An interpreter's options whose value is not its script. */
const TAKES_VALUE = /^(?:-[WXIor]|--(?:require|import|loader))$/;

/** How a user's own command is placed: in the folder `here` or, with `files`, in a copy of that one. */
export function placer(
  command: readonly string[],
  here: string,
  files: string | undefined,
): NativeCommand["place"] {
  // So that, from a copy, `java Main` and `python3 -m game` still find what is here.
  const { CLASSPATH = resolve(here), PYTHONPATH = resolve(here) } = process.env;
  const vars = { CLASSPATH, ...(command.includes("-m") && { PYTHONPATH }) };
  return ({ signal }) => {
    if (command[0]?.endsWith(".wasm")) throw cannotStart(command[0], "use --program for it");
    if (files === undefined) return { command, cwd: here };
    return { ...placeRun(command, files, here, signal), vars };
  };
}

/** Copies `folder` for one run, which lasts until `signal` is aborted. `here` is the user's folder. */
export function placeRun(
  command: readonly string[],
  folder: string,
  here: string,
  signal: AbortSignal,
): { command: string[]; cwd: string } {
  const { path: root, remove } = new Workspace();
  // By then the command, whose listener comes later, has been ended.
  signal.addEventListener("abort", () => setImmediate(remove));
  const source = withFile(`--files: ${folder}`, () => fs.realpathSync.native(folder));
  const cwd = join(root, "files");
  copyFolder(folder, cwd, [root]);

  /** What lies in the folder is used from the copy, since it may look for its data beside itself. */
  const copyOf = (word: string): string | undefined => {
    const path = resolve(here, word);
    const inside = [fs.existsSync(path) ? fs.realpathSync.native(path) : path, path];
    const found = inside.find((each) => isWithin(source, each));
    return found && `.${sep}${relative(source, found)}`;
  };
  const codeAt = (word: string): string => copyOf(word) ?? resolve(here, word);
  const isOnlyHere = (word: string): boolean =>
    fs.existsSync(resolve(here, word)) && !fs.existsSync(resolve(cwd, word));

  const script = scriptIn(command) ?? wrappedIn(command);
  let hasProgram = script !== undefined || /[\\/]/.test(command[0] ?? "");
  const placed = command.map((word, index) => {
    if (index === 0) return /[\\/]/.test(word) ? codeAt(word) : word;
    if (CLASS_PATH.test(command[index - 1] ?? ""))
      return word.split(delimiter).map(codeAt).join(delimiter);
    if (isAbsolute(word)) return copyOf(word) ?? word;
    if (!isOnlyHere(word)) return word;
    if (index === script) return codeAt(word);
    if (hasProgram || !fs.statSync(resolve(here, word)).isFile()) return word;
    // In `awk -f sum.awk` this is code, and in `tee save.txt` it is data. A copy serves both.
    hasProgram = true;
    if (copyOf(word)) return codeAt(word);
    const named = join(fs.mkdtempSync(join(root, "named-")), basename(word));
    withFile(word, () => fs.copyFileSync(resolve(here, word), named));
    return named;
  });
  return { command: placed, cwd };
}

/** The index of the word that an interpreter takes for its script, or -1 if it takes a module or stdin. */
function scriptIn(command: readonly string[]): number | undefined {
  const start = command.findIndex(
    (word) => isInterpreter(basename(word)) || RUNNER.test(basename(word, ".exe")),
  );
  if (start < 0) return undefined;
  for (let index = start + 1; index < command.length; index++) {
    const word = command[index] ?? "";
    if (word === "-" || word.startsWith("-m")) break;
    if (TAKES_VALUE.test(word) || CLASS_PATH.test(word)) index++;
    else if (!word.startsWith("-") && word !== "run" && !isInterpreter(word)) return index;
  }
  return -1;
}

/** The index of the path that wrappers start, as in `timeout 5 ./game`. It may need the files beside it. */
function wrappedIn(command: readonly string[]): number | undefined {
  if (!WRAPPER.test(basename(command[0] ?? ""))) return undefined;
  const isPath = (word = ""): boolean => /^[^-=][^=]*[\\/]/.test(word);
  const index = command.findIndex(
    (word) => !WRAPPER.test(basename(word)) && (isPath(word) || findCommand([word])),
  );
  return isPath(command[index]) ? index : undefined;
}

/**
 * A link is copied as what it leads to, so that no run can write through it. Node's own cpSync does
 * not do that in every version. `above` holds the folders that would make the copy endless.
 */
function copyFolder(from: string, to: string, above: readonly string[]): void {
  const named = <T>(path: string, action: () => T): T => withFile(`--files: ${path}`, action);
  const real = named(from, () => fs.realpathSync.native(from));
  if (above.includes(real)) throw new Error(`--files: ${from}: this folder would hold itself`);
  fs.mkdirSync(to);
  for (const name of named(from, () => fs.readdirSync(from))) {
    const path = join(from, name);
    const stat = named(path, () => fs.statSync(path));
    if (stat.isDirectory()) copyFolder(path, join(to, name), [...above, real]);
    else if (stat.isFile()) named(path, () => fs.copyFileSync(path, join(to, name)));
    else throw new Error(`--files: ${path}: is neither a file nor a folder`);
  }
}
