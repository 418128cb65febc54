// A copy of a user's folder, in which a command can write without changing the real one.

import * as fs from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { MB } from "../../core/text/limits.js";
import { isWithin, withFile } from "../files.js";
import type { Workspace } from "./workspace.js";

/** Folders of tools. They are large, and a command only uses them. */
const TOOLS = /^(?:\.git|node_modules|\.?venv|vendor)$/;
/** A larger file is a video or a slide deck, and no source or result of a build. */
const MAX_COPIED = 8 * MB;
/** Many times a course's site. A copy of more would take longer than any build. */
const MAX_ENTRIES = 50_000;

export interface MirrorOptions {
  /** Folders in it that no command needs. */
  readonly without?: readonly string[];
  /** For a command that writes no large file: those are links too. */
  readonly linksLarge?: boolean;
}

export interface Mirror {
  /** The copy's path. */
  readonly cwd: string;
  /** A command whose full paths lead into the copy. */
  inCopy(command: readonly string[]): string[];
}

/** The folders above it are there as links, as far up as any of the `paths` that a command uses leads. */
export function mirror(
  workspace: Workspace,
  folder: string,
  paths: readonly string[],
  options: MirrorOptions = {},
): Mirror {
  const levelsUp = Math.max(1, ...paths.map((path) => path.match(/\.\.[\\/]/g)?.length ?? 0));
  const skipped = [workspace.path, ...(options.without ?? []).map((path) => resolve(path))];
  let count = 0;
  const copy = (from: string, to: string): void => {
    if (++count > MAX_ENTRIES) throw new Error(`it holds more than ${MAX_ENTRIES} files`);
    const stat = fs.lstatSync(from);
    if (stat.isSymbolicLink()) {
      const way = fs.readlinkSync(from);
      const target = resolve(dirname(from), way);
      fs.symlinkSync(isWithin(resolve(folder), target) ? way : target, to);
    } else if (
      stat.isDirectory() ? TOOLS.test(basename(from)) : options.linksLarge && stat.size > MAX_COPIED
    )
      link(from, to);
    else if (stat.isDirectory()) copyAll(from, to);
    else if (stat.isFile()) {
      fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
      // make goes by the times.
      fs.utimesSync(to, stat.atime, stat.mtime);
    }
  };
  const copyAll = (from: string, to: string): void => {
    fs.mkdirSync(to, { recursive: true });
    for (const name of fs.readdirSync(from))
      if (!skipped.includes(join(from, name))) copy(join(from, name), join(to, name));
    const { atime, mtime } = fs.statSync(from);
    fs.utimesSync(to, atime, mtime);
  };
  const placeOf = (path: string, levels: number): string => {
    const above = dirname(path);
    if (levels === 0 || above === path) return join(workspace.path, "copy", basename(path));
    const parent = placeOf(above, levels - 1);
    fs.mkdirSync(parent, { recursive: true });
    for (const name of fs.readdirSync(above))
      if (name !== basename(path)) link(join(above, name), join(parent, name));
    return join(parent, basename(path));
  };
  return withFile(folder, () => {
    const place = placeOf(resolve(folder), levelsUp);
    copyAll(resolve(folder), place);
    const inCopy = (command: readonly string[]): string[] =>
      command.map((word) => word.replaceAll(resolve(folder) + sep, () => place + sep));
    return { cwd: place, inCopy };
  });
}

/** Windows lets every user link to a folder, but not to a file. */
function link(from: string, to: string): void {
  const isFile = fs.statSync(from, { throwIfNoEntry: false })?.isFile();
  if (isFile && process.platform === "win32") fs.copyFileSync(from, to);
  else fs.symlinkSync(from, to, "junction");
}
