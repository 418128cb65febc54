// Starts a command so that it, and all that it starts, can be ended.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { reasonOf } from "../node/files.js";
import { Failure } from "../run/failure.js";
import type { Stdio } from "../stdio/stdio.js";

export type Child = ChildProcessWithoutNullStreams;

const HAS_GROUPS = process.platform !== "win32";
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
const CRASHES: Readonly<Record<string, string>> = {
  SIGSEGV: "segmentation fault",
  SIGABRT: "abort, a failed assert or an uncaught exception",
  SIGFPE: "arithmetic error, such as a division by zero",
};

/** How long output may still arrive after the exit, from a process that left the group. */
const GRACE_MS = 500;

const living = new Set<Child>();
/** A plain copy, since each read of process.env goes to the operating system. */
const environment = { ...process.env };

process.on("exit", () => living.forEach(kill));
for (const [signal, code] of Object.entries(SIGNALS)) process.on(signal, () => process.exit(code));

/** No shell is involved. Once the command exits, whatever it left running is ended too. */
export async function start(
  command: readonly string[],
  signal: AbortSignal,
  env?: NodeJS.ProcessEnv,
): Promise<Child> {
  const [file = "", ...args] = command;
  if (file.endsWith(".wasm"))
    throw new Failure("start", `cannot start ${file}: use --program for it`);
  try {
    const child = spawn(file, args, { detached: HAS_GROUPS, env: env ?? environment });
    if (child.pid === undefined) await new Promise((_, reject) => child.on("error", reject));
    living.add(child);
    child.on("exit", () => kill(child));
    signal.addEventListener("abort", () => abandon(child));
    // A program need not read its input.
    child.stdin.on("error", () => {});
    return child;
  } catch (error) {
    const isBare = (error as NodeJS.ErrnoException).code === "ENOENT" && !/[\\/]/.test(file);
    const hint = isBare ? ` (for a program in this folder, write ./${file})` : "";
    throw new Failure("start", `cannot start ${file}: ${reasonOf(error)}${hint}`);
  }
}

/** Ends the command, and stops listening to any process that still holds its output open. */
function abandon(child: Child): void {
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

/** Passes stdout on, with LF for CRLF, and gives the exit code. Rejects if the command crashes. */
export function relay(child: Child, io: Stdio): Promise<number> {
  let heldReturn = "";
  return new Promise((resolve, reject) => {
    const write = (text: string, isLast = false): void => {
      const whole = heldReturn + text;
      heldReturn = !isLast && whole.endsWith("\r") ? "\r" : "";
      try {
        io.write(whole.slice(0, whole.length - heldReturn.length).replaceAll("\r\n", "\n"));
      } catch (stopped) {
        reject(stopped);
      }
    };
    child.stdout.setEncoding("utf8").on("data", write);
    child.on("exit", () => setTimeout(() => setImmediate(abandon, child), GRACE_MS).unref());
    child.on("close", (code, signal) => {
      write("", true);
      if (!signal) return resolve(code ?? 0);
      reject(new Error(`crashed with ${signal}${CRASHES[signal] ? ` (${CRASHES[signal]})` : ""}`));
    });
  });
}
