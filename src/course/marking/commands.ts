// A submission in a language that is built and started by the commands of the course file.

import { spawnSync } from "node:child_process";
import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { commandTarget } from "../../check/targets/command.js";
import { isClutter } from "../../judge/submission.js";
import { DEFAULT_TIMEOUT, type Target } from "../../judge/target.js";
import type { Refused } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { environment } from "../../node/native/command.js";
import { runBuild, Workspace } from "../../node/native/workspace.js";
import { asUser, type User } from "./sandbox.js";
import type { MarkScheme, SchemeCommands } from "./scheme.js";

/** Far more than a student's project needs, and well within Gradescope's usual ten minutes. */
const BUILD_SECONDS = 120;

/** Builds in a folder that is laid out as the course's. Each run gets a fresh copy of that. */
export async function openCommands(
  { provided, data }: MarkScheme,
  { build, run, folder, files }: SchemeCommands,
  own: Files,
  { user, timeout = DEFAULT_TIMEOUT }: { user?: User | undefined; timeout?: number | undefined },
): Promise<{ target: Target } | Refused> {
  const workspace = new Workspace();
  const giveAway = (path: string): string => {
    if (user) spawnSync("chown", ["-R", `${user.uid}:${user.gid}`, path]);
    return path;
  };
  const kept = [...own].filter(([name]) => !isClutter(name));
  workspace.put(join("built", folder), new Map([...kept, ...provided]));
  const built = giveAway(workspace.put("built", new Map([...files, ...data])));
  chmodSync(workspace.path, 0o755);

  if (build) {
    const limits = { cwd: built, env: environment(), seconds: BUILD_SECONDS };
    const result = await runBuild({ command: asUser(user, build), name: build[0], ...limits });
    if ("error" in result) return result;
  }
  let count = 0;
  const target: Target = {
    async run(sample) {
      const cwd = giveAway(workspace.put(`run-${++count}`));
      // As root, a copy could be led to any file by a link that the build left.
      if (user) spawnSync("cp", ["-RP", `${built}/.`, cwd], { ...user, cwd });
      else cpSync(built, cwd, { recursive: true, verbatimSymlinks: true });
      return commandTarget({ command: asUser(user, run), cwd, timeout }).run(sample);
    },
  };
  return { target };
}
