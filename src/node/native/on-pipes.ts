import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { reasonOf } from "../files.js";
import {
  adopt,
  cannotStart,
  endingOf,
  IS_WINDOWS,
  type Launch,
  type Launcher,
  type Process,
  startedBy,
} from "./child.js";
import { canUseStarter, startByShell } from "./starter.js";

/** How long output may still arrive after the exit, from a process that could not be ended. */
const GRACE_MS = 500;

async function startByNode(launch: Launch): Promise<Process> {
  const [file = "", ...args] = launch.command;
  const { cwd, vars } = launch;
  let child: ChildProcess;
  try {
    child = spawn(file, args, { cwd, env: { ...launch.env, ...vars }, detached: !IS_WINDOWS });
    if (child.pid === undefined) await once(child, "spawn");
  } catch (error) {
    throw cannotStart(file, reasonOf(error));
  }
  const pid = child.pid ?? 0;
  const isRunning = (): boolean => child.exitCode === null && !child.signalCode;
  return {
    pid,
    inputNames: [],
    streams: child.stdio as unknown as Socket[],
    ended: once(child, "exit") as Process["ended"],
    isRunning,
    offspring: () => startedBy(pid, pid),
    kill: adopt(pid, isRunning),
  };
}

/** Each word reaches the command as it is. Once that exits, whatever it left running is ended too. */
export const startOnPipes: Launcher = async (launch) => {
  const { onOutput, onStderr } = launch;
  const started = await (canUseStarter() ? startByShell : startByNode)(launch);
  const { pid, inputNames, isRunning, offspring, kill } = started;
  const [stdin, stdout, stderr] = started.streams as [Socket, Socket, Socket];
  const abandon = (): void => {
    kill();
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
  };
  // A program need not read its input.
  stdin.on("error", () => {});
  stdout.on("data", onOutput);
  if (launch.mergesStderr) stderr.on("data", onOutput);
  else stderr.setEncoding("utf8").on("data", onStderr);
  const closed = Promise.all([stdout, stderr].map((stream) => once(stream, "close")));

  const exit = started.ended.then(async ([code, signal]) => {
    kill();
    const grace = setTimeout(() => setImmediate(abandon), GRACE_MS);
    await closed;
    clearTimeout(grace);
    stdin.destroy();
    started.release?.();
    const ending = endingOf(code, signal);
    if (typeof ending !== "number") throw ending;
    return ending;
  });
  return {
    pid,
    inputNames,
    exit,
    abandon,
    isRunning,
    offspring,
    type: (input) => void (input === null ? stdin.end() : stdin.write(`${input}\n`)),
    // Between two turns of the event loop, it reads and writes all that it can.
    drain: () => nextTurn().then(() => nextTurn()),
  };
};
