// On Linux, commands are started by small shells that wait for work. Node would copy all of its own
// memory for each one, which takes several times as long as a student's program runs.

import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync, readlinkSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import { resolve } from "node:path";
import { once } from "../../core/once.js";
import { beforeExit } from "../cleanup.js";
import { kill, type Launch, type Process, requireCommand, startedBy } from "./child.js";
import { isUnused, makePipes, openEnds } from "./pipes.js";

export const canUseStarter = once(() => existsSync("/proc/self/fd") && existsSync("/bin/sh"));

/** Starters with no command, by the environment that they give one. */
const idle = new Map<string, Starter[]>();

/** Descriptor 6 closes when this process ends, even by SIGKILL. A second shell then ends them all. */
const SET_UP = "exec 2>&1; (read x <&6; kill -9 0) >/dev/null 2>&1 3<&- 4<&- 5<&- & exec 6<&-\n";

/** The shell takes this as one word, whatever is in it. */
const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

export async function startByShell(launch: Launch): Promise<Process> {
  requireCommand(launch);
  const key = JSON.stringify(launch.env);
  const pool = idle.get(key) ?? [];
  idle.set(key, pool);
  const starter = pool.pop() ?? new Starter(await makePipes(), launch.env);
  return starter.start(launch, () => pool.push(starter));
}

/** A shell in a session of its own, with three pipes. It runs one command at a time. */
class Starter {
  readonly #shell: ChildProcess;
  readonly #inputName: string;
  readonly #lines: ((line: string | undefined) => void)[] = [];
  #heard = "";
  #isAlive = true;

  constructor(
    private readonly pipes: number[],
    env: NodeJS.ProcessEnv,
  ) {
    this.#inputName = readlinkSync(`/proc/self/fd/${pipes[0]}`);
    const stdio = ["pipe", "pipe", "ignore", ...pipes, "pipe"] as const;
    this.#shell = spawn("/bin/sh", [], { env, cwd: "/", detached: true, stdio: [...stdio] });
    this.#shell.stdin?.on("error", () => {}).write(SET_UP);
    this.#shell.stdout?.setEncoding("latin1").on("data", (text: string) => {
      const answers = (this.#heard + text).split("\0");
      this.#heard = answers.pop() ?? "";
      for (const answer of answers) this.#lines.shift()?.(answer);
    });
    this.#shell.on("exit", () => {
      this.#isAlive = false;
      for (const waiting of this.#lines.splice(0)) waiting(undefined);
    });
  }

  /** `onFree` is called if it can start another command afterwards. */
  async start(launch: Launch, onFree: () => void): Promise<Process> {
    const { command, cwd = ".", vars = {}, mergesStderr } = launch;
    const settings = Object.entries(vars).map(([name, value]) => `${name}=${quoted(value)}`);
    const session = this.#shell.pid ?? 0;
    const ends = openEnds(this.pipes, "ours");
    // Until the command has opened its ends, ours would read as closed.
    const held = openEnds(this.pipes, "command");
    const [started, ended] = [this.#answer(), this.#answer()];
    let [pid, isRunning] = [session, true];
    const end = beforeExit(() => {
      const left = launch.isSealed && !isRunning ? [] : startedBy(session, pid);
      if (!isRunning && left.length === 0) return;
      this.#isAlive = false;
      kill([-session, ...(isRunning ? [-pid, pid] : []), ...left]);
    });
    this.#hold(true);
    this.#shell.stdin?.write(
      `(exec 9>&1 </proc/self/fd/3 >/proc/self/fd/4 2>/proc/self/fd/${mergesStderr ? 4 : 5} 3<&- 4<&- 5<&-
        read SAMPLE_RUN_PID _ </proc/self/stat; printf '%s\\0' $SAMPLE_RUN_PID >&9
        cd ${quoted(resolve(cwd))} && ${settings.map((each) => `export ${each} && `).join("")}exec ${command.map(quoted).join(" ")} 9>&-
      ); printf ' %s\\0' $?\n`,
    );
    pid = Number(await started) || session;
    held.forEach((descriptor) => void closeSync(descriptor));
    return {
      pid,
      inputNames: [this.#inputName],
      streams: ends.map((fd, n) => new Socket({ fd, readable: n > 0, writable: n === 0 })),
      ended: ended.then((answer) => {
        isRunning = false;
        return endingIn(answer);
      }),
      isRunning: () => isRunning,
      offspring: () => startedBy(session, pid),
      kill: end,
      release: () => {
        this.#hold(false);
        if (this.#isAlive && this.pipes.every(isUnused)) return onFree();
        for (const stream of this.#shell.stdio) stream?.destroy();
        this.pipes.forEach((pipe) => void closeSync(pipe));
      },
    };
  }

  /** The shell's next answer, or undefined once it has ended. */
  #answer(): Promise<string | undefined> {
    return new Promise((give) => (this.#isAlive ? this.#lines.push(give) : give(undefined)));
  }

  /** An idle one must not keep this process alive. It ends when its input does. */
  #hold(isBusy: boolean): void {
    const handles = [this.#shell, ...(this.#shell.stdio.filter(Boolean) as Socket[])];
    for (const handle of handles) handle[isBusy ? "ref" : "unref"]();
  }
}

/** A code above 128 means a signal if the shell also printed a message. For two signals it prints none. */
function endingIn(answer: string | undefined): Awaited<Process["ended"]> {
  if (answer === undefined) return [0, "SIGKILL"];
  const at = answer.lastIndexOf(" ");
  const code = Number(answer.slice(at));
  const signal = Object.entries(constants.signals).find(([, number]) => number === code - 128);
  const isSignal = at > 0 || signal?.[0] === "SIGINT" || signal?.[0] === "SIGPIPE";
  return [code, isSignal ? signal?.[0] : undefined];
}
