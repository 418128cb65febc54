// An executable as a program: it gets its next line once it has gone quiet.

import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Program } from "../stdio/stdio.js";
import { activityOf } from "./activity.js";
import { relay, start } from "./child.js";

const POLL_MS = 3;
/** Where the system does not tell that a process reads, this much silence is taken for it. */
const QUIET_MS = { afterPrompt: 300, otherwise: 1500 };

/** Asks C's and Python's libraries to hold no output back, as they would on a pipe. */
function unbufferedEnvironment(): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, PYTHONUNBUFFERED: "1" };
  // stdbuf works through the environment. Borrowing that keeps the command the direct child.
  const { stdout } = spawnSync("stdbuf", ["-o0", "env", "-0"], { encoding: "utf8" });
  for (const [, name = "", value] of (stdout ?? "").matchAll(
    /(?:^|\0)(LD_PRELOAD|_STDBUF_O)=([^\0]*)/g,
  )) {
    env[name] = value;
  }
  env.ASAN_OPTIONS = `${env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`;
  return env;
}

export function interactiveProgram(command: readonly string[]): Program {
  return async (io) => {
    const child = await start(command, io.signal, unbufferedEnvironment());
    let quietSince = Date.now();
    let quietNeeded = QUIET_MS.otherwise;
    child.stderr.pipe(process.stderr, { end: false });
    child.stdout.on("data", (chunk: string) => {
      quietSince = Date.now();
      quietNeeded = chunk.endsWith("\n") ? QUIET_MS.otherwise : QUIET_MS.afterPrompt;
    });
    const exit = relay(child, io);

    const feed = async (): Promise<number> => {
      let readingPolls = 0;
      while (!io.signal.aborted) {
        await sleep(POLL_MS);
        if (child.exitCode !== null || child.signalCode || child.stdin.writableEnded) continue;
        const activity = activityOf(child.pid ?? 0);
        if (activity === "busy") quietSince = Date.now();
        // A second look lets output that was written before the read arrive first.
        readingPolls = activity === "reading" ? readingPolls + 1 : 0;
        if (readingPolls < 2 && Date.now() - quietSince < quietNeeded) continue;
        const input = await io.readLine();
        if (input === null) child.stdin.end();
        else child.stdin.write(`${input}\n`);
        [quietSince, quietNeeded, readingPolls] = [Date.now(), QUIET_MS.otherwise, 0];
      }
      return exit;
    };
    return Promise.race([exit, feed()]);
  };
}
