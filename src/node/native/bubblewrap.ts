// What bubblewrap lets a command see: the system and its tools, and no secret.

import { existsSync, lstatSync, readdirSync, readlinkSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isWithin, realPathOf } from "../files.js";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/** The rest of /etc may hold passwords. */
const IN_ETC = /^(?:alternatives|ld\.so\.cache|passwd|java.*|python3.*|R|php|mono)$/;
/** These hold a user's own files beside their tools. */
const MIXED = ["", ".local", ".cargo"].map((name) => join(homedir(), name));
const APART = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"];

/** The options for every command of one box. `tools` are the folders that commands are found in. */
export function systemView(tools: readonly string[], secrets: readonly string[]): string[] {
  const system = SYSTEM.filter(existsSync);
  const etc = readdirSync("/etc").flatMap((name) => (IN_ETC.test(name) ? `/etc/${name}` : []));
  const homes = [...new Set(tools.flatMap(homeOfTools))]
    .filter((path) => existsSync(path) && !system.some((top) => isWithin(top, path)))
    .filter((path, _, all) => !all.some((top) => top !== path && isWithin(top, path)));
  const shown = [...system, ...homes];
  // A course may lie in one of those, as in /usr/src, and may itself hold tools, as in a venv.
  const hidden = secrets
    .map(realPathOf)
    .filter((path, _, all) => !all.some((top) => top !== path && isWithin(top, path)))
    .filter((path) => existsSync(path) && shown.some((top) => isWithin(top, path)));
  const inHidden = tools
    .flatMap(homeOfTools)
    .filter((path) => hidden.some((top) => top !== path && isWithin(top, path)));
  const show = (path: string): string[] =>
    system.includes(path) && lstatSync(path).isSymbolicLink()
      ? ["--symlink", readlinkSync(path), path]
      : ["--ro-bind-try", path, path];
  const hide = (path: string): string[] =>
    statSync(path).isDirectory() ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  return [
    ...APART,
    ...[...shown, ...etc].flatMap(show),
    ...hidden.flatMap(hide),
    ...inHidden.flatMap(show),
    ...["--proc", "/proc", "--dev", "/dev"],
  ];
}

/** A tool in PREFIX/bin needs the rest of PREFIX, as does one among pyenv's or asdf's shims. */
function homeOfTools(folder: string): string[] {
  if (!/^(?:s?bin|shims)$/.test(basename(folder))) return [folder];
  const prefix = dirname(folder);
  return prefix === "/" || MIXED.includes(prefix) ? [folder, join(prefix, "lib")] : [prefix];
}
