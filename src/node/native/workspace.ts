// The one place where a native command's folder is made, filled, built in and removed.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { timedOut } from "../../core/run/failure.js";
import { messageOf } from "../../core/text/errors.js";
import type { Refused } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { beforeExit } from "../cleanup.js";
import type { Child, Launch } from "./child.js";
import { startOnPipes } from "./on-pipes.js";

/** Characters that are kept of what a build prints. The first errors are those that count. */
const MAX_MESSAGES = 2 ** 20;

export interface BuildCommand extends Pick<Launch, "vars" | "isSealed"> {
  readonly command: readonly string[];
  /** What a message calls it; by default its first word. */
  readonly name?: string | undefined;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly seconds: number;
  /** Takes the place of the child's own `exit`. */
  supervise?(child: Child): Promise<number>;
}

/** A fresh folder. It is removed when this process ends, if not before. */
export class Workspace {
  readonly path = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "sample-run-")));
  readonly remove = beforeExit(() => removeAll(this.path));

  /** Writes the files into a folder of the workspace, and gives that folder's path. */
  put(folder: string, files: Files = new Map()): string {
    const top = join(this.path, folder);
    fs.mkdirSync(top, { recursive: true });
    for (const [name, bytes] of files) {
      const path = join(top, name);
      if (name.includes("/"))
        fs.mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
      // Any of them may be a script.
      if (!name.endsWith("/")) fs.writeFileSync(path, bytes, { mode: 0o755 });
    }
    return top;
  }
}

/** Gives what the command printed, or why it failed. Rejects if it cannot be started. */
export async function runBuild(build: BuildCommand): Promise<{ messages: string } | Refused> {
  const { name = build.command[0], seconds } = build;
  let messages = "";
  const keep = (printed: Buffer | string): void => {
    if (messages.length < MAX_MESSAGES) messages += printed;
  };
  const child = await startOnPipes({ ...build, onOutput: keep, onStderr: keep });
  child.type(null);
  let ending = "failed";
  const timer = setTimeout(() => {
    ending = timedOut(seconds).message;
    child.abandon();
  }, seconds * 1000);
  const code = await (build.supervise?.(child) ?? child.exit).catch((error: unknown) =>
    keep(`${messageOf(error)}\n`),
  );
  clearTimeout(timer);
  return code === 0 ? { messages } : { error: `its build, ${name}, ${ending}`, messages };
}

export function removeAll(folder: string): void {
  // The program may have made a folder that cannot be written, and so cannot be emptied.
  const unlock = (path: string): void => {
    fs.chmodSync(path, 0o700);
    for (const entry of fs.readdirSync(path, { withFileTypes: true }))
      if (entry.isDirectory()) unlock(join(path, entry.name));
  };
  try {
    unlock(folder);
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  } catch {
    // A temporary folder that is left over is no reason to lose the results.
  }
}
