// The page's build and run of a student's program, in processes of their own. The samples stay in
// this one, which judges; the program is sent only its inputs.

import { type ChildProcess, fork } from "node:child_process";
import { pathToFileURL } from "node:url";
import { remoteProgram, type Spawn } from "../../core/run/remote.js";
import type { Program } from "../../core/stdio/stdio.js";
import { messageOf } from "../../core/text/errors.js";
import type { Built, Language, Project, Refused } from "../../languages/language.js";
import { load } from "../../languages/table.js";
import type { User } from "../../node/native/box.js";
import { NODE } from "../../node/platform.js";

/** Starts relay.ts. Even without a user of its own, a program there cannot print into the report. */
function startRelay(user: User | undefined, ...args: string[]): ChildProcess {
  return fork(new URL("relay.js", import.meta.url), args, {
    ...(user && { ...user, cwd: "/" }),
    env: {
      XDG_CACHE_HOME: user ? undefined : process.env.XDG_CACHE_HOME,
      SYSTEMROOT: process.env.SYSTEMROOT,
    },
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
