import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, readlinkSync } from "node:fs";
import { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { reasonOf } from "../files.js";
import { adopt, cannotStart, endingOf, IS_WINDOWS, type Launcher } from "./child.js";
import { openPipes } from "./pipes.js";

/** How long output may still arrive after the exit, from a process that could not be ended. */
const GRACE_MS = 500;

/** No shell is involved. Once the command exits, whatever it left running is ended too. */
export const startOnPipes: Launcher = async ({ command, cwd, env, onOutput, onStderr }) => {
  const [file = "", ...args] = command;
  const pipes = await openPipes();
  const ends = pipes?.ours.map((fd, n) => new Socket({ fd, readable: n > 0, writable: n === 0 }));
  const inputNames = pipes ? [readlinkSync(`/proc/self/fd/${pipes.ours[0]}`)] : [];
  let child: ReturnType<typeof spawn>;
  try {
    child = spawn(file, args, { cwd, env, detached: !IS_WINDOWS, stdio: pipes?.theirs ?? "pipe" });
    if (child.pid === undefined) await once(child, "spawn");
  } catch (error) {
    for (const end of ends ?? []) end.destroy();
    throw cannotStart(file, reasonOf(error));
  } finally {
    pipes?.theirs.forEach((fd) => void closeSync(fd));
  }

  const [stdin, stdout, stderr] = (ends ?? child.stdio) as unknown as [Socket, Socket, Socket];
  const pid = child.pid ?? 0;
  const isRunning = (): boolean => child.exitCode === null && !child.signalCode;
  const kill = adopt(pid, isRunning);
  const abandon = (): void => {
    kill();
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
  };
  // A program need not read its input.
  stdin.on("error", () => {});
  stdout.on("data", onOutput);
  stderr.setEncoding("utf8").on("data", onStderr);
  const closed = Promise.all([stdout, stderr].map((stream) => once(stream, "close")));

  const exit = once(child, "exit").then(async ([code, signal]) => {
    kill();
    const grace = setTimeout(() => setImmediate(abandon), GRACE_MS);
    await closed;
    clearTimeout(grace);
    stdin.destroy();
    pipes?.release();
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
    type: (input) => void (input === null ? stdin.end() : stdin.write(`${input}\n`)),
    // Between two turns of the event loop, it reads and writes all that it can.
    drain: () => nextTurn().then(() => nextTurn()),
  };
};
