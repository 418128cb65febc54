// Keeps a student's program away from the hidden samples and the results. The samples stay in this
// process, which judges; the program runs in another, as another user, and is sent only its inputs.

import { type ChildProcess, fork, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { remoteProgram, type Spawn } from "../../core/run/remote.js";
import type { Program } from "../../core/stdio/stdio.js";
import { messageOf } from "../../core/text/errors.js";
import type { Built, Language, Project, Refused } from "../../languages/language.js";
import { load } from "../../languages/table.js";
import { NODE } from "../../node/platform.js";

export interface User {
  readonly uid: number;
  readonly gid: number;
}

/** Throws unless this process can become that user, and that user can read none of `secrets`. */
export function findUser(name: string, secrets: readonly string[]): User {
  if (process.platform !== "linux" || process.getuid?.() !== 0)
    throw new Error("--user works only as root, on Linux");
  const [uid = 0, gid = 0] = ["-u", "-g"].map((flag) =>
    Number(spawnSync("id", [flag, "--", name], { encoding: "utf8" }).stdout),
  );
  if (!uid) throw new Error(`--user ${name}: name a user that exists, and is not root`);
  const open = secrets.find(
    (path) => spawnSync("test", ["-r", resolve(path)], { uid, gid }).status !== 1,
  );
  if (open) throw new Error(`--user ${name} can read ${open}; take that right away with chmod`);
  return { uid, gid };
}

/** The words that run a command as this user. */
export function asUser(user: User | undefined, command: readonly string[]): string[] {
  if (!user) return [...command];
  const ids = [`--reuid=${user.uid}`, `--regid=${user.gid}`];
  return ["setpriv", ...ids, "--clear-groups", "--no-new-privs", "--", ...command];
}

/** Starts relay.ts. Even without a user of its own, a program there cannot print into the report. */
function startRelay(user: User | undefined, ...args: string[]): ChildProcess {
  return fork(new URL("relay.js", import.meta.url), args, {
    ...(user && { ...user, cwd: "/", env: {} }),
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
  });
}

/** A builder may start an interpreter among the student's files, so it is kept apart too. */
export function buildApart(
  language: Language,
  project: Project,
  user?: User,
): Promise<Built | Refused> {
  const child = startRelay(user, language.id);
  return new Promise<Built | Refused>((resolve, reject) => {
    child
      .on("message", (built) => (built instanceof Error ? reject(built) : resolve(built as Built)))
      .on("error", reject)
      .on("exit", () => reject(new Error("the process that builds it has ended early")))
      .send(project, () => {});
  }).finally(() => child.kill("SIGKILL"));
}

export function loadApart(name: string, bytes: Uint8Array<ArrayBuffer>, user?: User): Program {
  const inProcess: Spawn = (listener) => {
    const child = startRelay(user)
      .on("message", listener)
      .on("error", (error) => listener(["fail", "start", messageOf(error)]))
      .on("exit", () => listener(["fail", "crash", "the process that ran it has ended"]));
    return {
      postMessage: (message) => child.send(message, () => {}),
      terminate: () => child.kill("SIGKILL"),
      ref: () => [child.ref(), child.channel?.ref()],
      unref: () => [child.unref(), child.channel?.unref()],
    };
  };
  return load(name, {
    ...NODE,
    read: async () => bytes,
    urlOf: () => pathToFileURL(name).href,
    // A WebAssembly module reaches nothing but its own machine. An interpreter may reach JavaScript.
    inWorker: (source) =>
      source.kind === "wasi" ? NODE.inWorker(source) : remoteProgram(source, inProcess),
  });
}
