// A submission in a language that is built and started by the commands of the course file.

import { spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { isDynamicPattern } from "tinyglobby";
import { commandTarget } from "../../check/targets/command.js";
import { isClutter } from "../../judge/submission.js";
import { DEFAULT_TIMEOUT, type Target } from "../../judge/target.js";
import type { Refused } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { beforeExit } from "../../node/cleanup.js";
import { isWithin, readFile, reasonOf } from "../../node/files.js";
import { type Assignment, isFolder, pathFrom, readGiven } from "../assignment.js";
import { asUser, type User } from "./sandbox.js";

/** Far more than a student's project needs, and well within Gradescope's usual ten minutes. */
const BUILD_SECONDS = 120;

/** The folder, from the course's, that the solution lies in. A student's files take its place. */
export function sourceFolder({ root, sourcePatterns, run = [] }: Assignment): string {
  // Without `source`, it is the script that `run` names.
  const first = sourcePatterns[0] ?? run.findLast((word) => /\.\w+$/.test(word)) ?? "";
  const parts = posix.normalize(first.replaceAll("\\", "/")).split("/");
  const wild = parts.findIndex((part) => isDynamicPattern(part));
  return parts.slice(0, isFolder(join(root, first)) ? undefined : wild).join("/");
}

/**
 * The script that is the build, as in "sh build.sh", by its path in the course. Any other file that a
 * command names may be the solution, or made from it.
 */
export function buildScriptOf({ root, build = [], source }: Assignment): Files {
  const word = /^(?:sh|bash)$/.test(build[0] ?? "") ? build[1] : build[0];
  const path = join(root, word ?? "");
  const isScript = isWithin(root, path) && statSync(path, { throwIfNoEntry: false })?.isFile();
  return new Map(
    isScript && !source.includes(path) ? [[pathFrom(root, path), readFile(path)]] : [],
  );
}

/** Builds in a folder that is laid out as the course's. Each run gets a fresh copy of that. */
export function openNative(
  assignment: Assignment,
  own: Files,
  { user, timeout = DEFAULT_TIMEOUT }: { user?: User | undefined; timeout?: number | undefined },
): { target: Target } | Refused {
  const { build, run = [], provide, files, root } = assignment;
  const top = mkdtempSync(join(tmpdir(), "sample-run-"));
  const remove = beforeExit(() => rmSync(top, { recursive: true, force: true }));
  const built = join(top, "built");
  const folder = sourceFolder(assignment);
  if (!isWithin(built, join(built, folder)))
    throw new Error(`the source of ${assignment.name} must lie in the course's folder`);
  const put = (into: string, all: Files): void => {
    for (const [name, bytes] of all) {
      const path = join(built, into, name);
      mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
      if (!name.endsWith("/")) writeFileSync(path, bytes, { mode: 0o755 });
    }
  };
  const giveAway = (path: string): void => {
    mkdirSync(path, { recursive: true });
    if (user) spawnSync("chown", ["-R", `${user.uid}:${user.gid}`, path]);
  };
  put(folder, new Map([...own].filter(([name]) => !isClutter(name))));
  put(folder, readGiven(provide));
  for (const given of provide.filter(({ path }) => isWithin(root, path)))
    put("", placed(given, root));
  put("", new Map([...readGiven(files), ...buildScriptOf(assignment)]));
  chmodSync(top, 0o755);
  giveAway(built);

  if (build) {
    const [file = "", ...args] = asUser(user, build);
    const limits = { timeout: BUILD_SECONDS * 1000, killSignal: "SIGKILL" } as const;
    const { status, error, stdout, stderr } = spawnSync(file, args, { cwd: built, ...limits });
    if (status !== 0) remove();
    if (stdout === null) throw new Error(`cannot start ${file}: ${reasonOf(error)}`);
    const ending = error ? "took too long, or printed too much" : "failed";
    if (status !== 0) return { error: `${build[0]} ${ending}`, messages: `${stdout}${stderr}` };
  }
  let count = 0;
  const target: Target = {
    async run(sample) {
      const cwd = join(top, `run-${++count}`);
      giveAway(cwd);
      // As root, a copy could be led to any file by a link that the build left.
      if (user) spawnSync("cp", ["-RP", `${built}/.`, cwd], { ...user, cwd });
      else cpSync(built, cwd, { recursive: true, verbatimSymlinks: true });
      return commandTarget({ command: asUser(user, run), cwd, timeout }).run(sample);
    },
    close: async () => remove(),
  };
  return { target };
}

/** A provided file or folder, by its paths in the course. */
export function placed({ path, name }: Assignment["provide"][number], root: string): Files {
  const from = pathFrom(root, path);
  const all = [...readGiven([{ path, name }])];
  return new Map(all.map(([each, bytes]) => [name ? from : posix.join(from, each), bytes]));
}
