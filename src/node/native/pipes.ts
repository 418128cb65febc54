// Real pipes for a command's stdin, stdout and stderr. What Node calls a pipe is a socket, on which
// Linux cannot open /dev/stdin, and Node has no call for a real one. So a shell makes three, and
// they are opened again through /proc for one run after another.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";

/** Keeps a pipe in being without being a reader or a writer of it. */
const O_PATH = 0o10000000;
const MAKE = `exec 3<&0; : | { exec 4<&0; : | { exec 5<&0; : | sh -c 'echo $$; read x' 6<&0 <&3; }; }`;

/** Gives three pipes, for stdin, stdout and stderr. */
export async function makePipes(): Promise<number[]> {
  const shell = spawn("/bin/sh", ["-c", MAKE], { stdio: ["pipe", "pipe", "ignore"] });
  try {
    const [pid] = await Promise.race([once(shell.stdout, "data"), once(shell, "close")]);
    return [4, 5, 6].map((held) => openSync(`/proc/${Number(pid)}/fd/${held}`, O_PATH));
  } finally {
    shell.stdin.destroy();
  }
}

const open = (pipe: number, mode: number): number => openSync(`/proc/self/fd/${pipe}`, mode);

/** Opens the end of each pipe that the command uses, or the one that this process does. */
export function openEnds(pipes: readonly number[], whose: "command" | "ours"): number[] {
  const { O_RDONLY, O_WRONLY } = constants;
  return pipes.map((pipe, index) =>
    open(pipe, (index === 0) === (whose === "command") ? O_RDONLY : O_WRONLY),
  );
}

/** A process that outlived its run may still hold an end, and must not meet the next run. */
export function isUnused(pipe: number, index: number): boolean {
  const end = open(pipe, constants.O_NONBLOCK | (index === 0 ? constants.O_WRONLY : 0));
  try {
    return index === 0 ? !writeSync(end, "\n") : readSync(end, Buffer.alloc(1)) === 0;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPIPE";
  } finally {
    closeSync(end);
  }
}
