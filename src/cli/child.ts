// Starts a command so that it, and all that it starts, can be ended.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { reasonOf } from "../node/files.js";

export type Child = ChildProcessWithoutNullStreams;

/** The command could not be started, so nothing can be checked. */
export class CannotStart extends Error {}

const HAS_GROUPS = process.platform !== "win32";
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
const CRASHES: Readonly<Record<string, string>> = {
  SIGSEGV: "segmentation fault",
  SIGABRT: "abort, a failed assert or an uncaught exception",
  SIGFPE: "arithmetic error, such as a division by zero",
};

const living = new Set<Child>();
/** A plain copy, since each read of process.env goes to the operating system. */
const environment = { ...process.env };

process.on("exit", () => living.forEach(kill));
for (const [signal, code] of Object.entries(SIGNALS)) process.on(signal, () => process.exit(code));

/** No shell is involved. Once the command exits, whatever it left running is ended too. */
export async function start(command: readonly string[], env?: NodeJS.ProcessEnv): Promise<Child> {
  const [file = "", ...args] = command;
  if (file.endsWith(".wasm")) throw new CannotStart(`cannot start ${file}: use --program for it`);
  try {
    const child = spawn(file, args, { detached: HAS_GROUPS, env: env ?? environment });
    if (child.pid === undefined) await new Promise((_, reject) => child.on("error", reject));
    living.add(child);
    child.on("exit", () => kill(child));
    // A program need not read its input.
    child.stdin.on("error", () => {});
    return child;
  } catch (error) {
    const isBare = (error as NodeJS.ErrnoException).code === "ENOENT" && !/[\\/]/.test(file);
    const hint = isBare ? ` (for a program in this folder, write ./${file})` : "";
    throw new CannotStart(`cannot start ${file}: ${reasonOf(error)}${hint}`);
  }
}

/** Ends the command, and stops listening to any process that still holds its output open. */
export function abandon(child: Child): void {
  kill(child);
  child.stdout.destroy();
  child.stderr.destroy();
}

function kill(child: Child): void {
  if (!living.delete(child) || child.pid === undefined) return;
  try {
    process.kill(HAS_GROUPS ? -child.pid : child.pid, "SIGKILL");
  } catch {
    // Nothing of the group is left.
  }
}

export function crashOf(signal: string): string {
  return `crashed with ${signal}${CRASHES[signal] ? ` (${CRASHES[signal]})` : ""}`;
}

export function timedOut(seconds: number): string {
  return `timed out after ${seconds} s (an endless loop, or waiting for something)`;
}
