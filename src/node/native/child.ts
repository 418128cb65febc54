// A started command, on pipes or on a terminal, and what all of them share.

import { spawnSync } from "node:child_process";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import type { Socket } from "node:net";
import { resolve } from "node:path";
import { RunError } from "../../core/run/failure.js";
import { beforeExit } from "../cleanup.js";
import { findCommand } from "../commands.js";
import { reasonOf } from "../files.js";

export interface Launch {
  /** Set if nothing that the command starts can outlive it, so that nothing need be sought. */
  readonly isSealed?: boolean | undefined;
  readonly command: readonly string[];
  readonly cwd?: string | undefined;
  readonly env: NodeJS.ProcessEnv;
  /** More of the environment, for this one command. */
  readonly vars?: Readonly<Record<string, string>> | undefined;
  /** Sends stderr where stdout goes, as a terminal has it. Only on Linux is their order exact. */
  readonly mergesStderr?: boolean | undefined;
  onOutput(bytes: Buffer): void;
  onStderr(text: string): void;
}

export interface Child {
  readonly pid: number;
  /** What Linux's /proc calls its input. */
  readonly inputNames: readonly string[];
  /** The exit code, once all output has been passed on. Rejects if the command crashes. */
  readonly exit: Promise<number>;
  isRunning(): boolean;
  /** The processes that it has started. Only Linux tells them. */
  offspring(): number[];
  /** Sends a line, or with null the end of input. */
  type(input: string | null): void;
  /** Resolves once all that was printed so far has been passed on. */
  drain(): Promise<void>;
  /** Only a terminal has this: whether it is set up for a password. */
  isMuted?(): boolean;
  /** Ends the command and all that it started, and stops listening. */
  abandon(): void;
}

/** A command on pipes, as the system has just started it. */
export interface Process extends Pick<Child, "pid" | "inputNames" | "isRunning" | "offspring"> {
  /** Its stdin, stdout and stderr. */
  readonly streams: readonly Socket[];
  readonly ended: Promise<[code: number, signal?: string | null]>;
  /** Ends it, and all that it started. */
  kill(): void;
  /** Call it once the streams are closed. */
  release?(): void;
}

export type Launcher = (launch: Launch) => Promise<Child>;

export const IS_WINDOWS = process.platform === "win32";

const SEGFAULT = "segmentation fault";
const ABORT = "abort, a failed assert or an uncaught exception";
const DIVISION = "arithmetic error, such as a division by zero";
/** By signal, and by the exit code that is all that Windows tells of a crash. */
const CRASHES: Readonly<Record<string, string>> = {
  SIGSEGV: SEGFAULT,
  SIGABRT: ABORT,
  SIGFPE: DIVISION,
  3221225477: `access violation, a ${SEGFAULT}`,
  3221225620: DIVISION,
  3221225725: "stack overflow",
  3221226356: "a damaged heap",
  3221226505: ABORT,
};

/** The exit code, or the crash that it or the signal stands for. */
export function endingOf(code: number, signal?: string | null): number | RunError {
  const cause = CRASHES[signal ?? code];
  if (!signal && !cause) return code;
  return new RunError(
    "crash",
    `crashed with ${signal ?? `code ${code}`}${cause ? ` (${cause})` : ""}`,
  );
}

export function cannotStart(file: string, reason: string, isWindows = IS_WINDOWS): Error {
  const batch = isWindows ? `; for npx or another .cmd file, write: cmd /c ${file}` : "";
  const advice = /[\\/]/.test(file)
    ? ""
    : ` (for a program in this folder, write ./${file}${batch})`;
  return new Error(`cannot start ${file}: ${reason}${advice}`);
}

/** Throws unless the command can be started. A shell or a terminal would print that as its output. */
export function requireCommand({ command: [file = ""], cwd = "", env }: Launch): void {
  try {
    const path = file.includes("/") ? resolve(cwd, file) : (findCommand([file], env.PATH) ?? "");
    accessSync(path, constants.X_OK);
    if (statSync(path).isDirectory()) throw new Error("is a folder, not a file");
    const interpreter = interpreterOf(path);
    if (interpreter && !existsSync(interpreter))
      throw new Error(`its first line names ${JSON.stringify(interpreter)}, which is not there`);
  } catch (error) {
    throw cannotStart(file, reasonOf(error));
  }
}

/** The program that a script's #! line names. A CR at the end of that line is part of the name. */
function interpreterOf(path: string): string | undefined {
  const [descriptor, start] = [openSync(path, "r"), Buffer.alloc(256)];
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return /^#![ \t]*([^ \t\n]+)/.exec(start.toString("utf8", 0, length))?.[1];
}

/** Gives the function that ends the process and all that it started. They also end with this one. */
export function adopt(pid: number, isRunning: () => boolean): () => void {
  return beforeExit(() => {
    // On Windows, the number of a process that has ended may be another's already.
    if (IS_WINDOWS && !isRunning()) return;
    if (IS_WINDOWS) spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)]);
    kill(IS_WINDOWS ? [pid] : [-pid, ...startedBy(pid, pid)]);
  });
}

/** A negative number stands for a whole group. */
export function kill(pids: readonly number[]): void {
  for (const pid of pids) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }
}

/**
 * The processes of this session that came after `leader`, and their children. Some leave its group,
 * as `timeout` does. Only Linux tells this.
 */
export function startedBy(ownSession: number, leader: number): number[] {
  const found = new Set([leader]);
  const fieldsOf = (path: string): string[] => {
    try {
      return readFileSync(`/proc/${path}`, "latin1").replace(/.*\) /s, "").split(" ");
    } catch {
      return [];
    }
  };
  const newest = Number(fieldsOf("loadavg")[4]);
  if (Number.isNaN(newest) || newest === leader) return [];
  // Numbers are given out in order, so older processes need no look until they start over.
  const pids = readdirSync("/proc").map(Number);
  for (const pid of pids.filter((each) => each > (newest > leader ? leader : 0))) {
    const [, parent, , session] = fieldsOf(`${pid}/stat`).map(Number);
    if (pid !== ownSession && (session === ownSession || found.has(parent ?? 0))) found.add(pid);
  }
  found.delete(leader);
  return [...found];
}
