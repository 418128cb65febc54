import { spawnSync } from "node:child_process";
import { readSync } from "node:fs";
import type { Socket } from "node:net";
import { constants as system } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { IPty } from "@lydell/node-pty";
import { peerFolder } from "../peers.js";
import { adopt, endingOf, type Launcher, requireCommand, startedBy } from "./child.js";

/** What node-pty has beyond its types. */
type Pty = IPty & {
  fd: number;
  ptsName: string;
  _socket: Socket;
};

/** A terminal drops what a line has beyond so many bytes. */
const MAX_LINE = process.platform === "darwin" ? 1023 : 4095;
const END_OF_INPUT = "\x04";
/** Makes a terminal take the next control character as text. */
const LITERAL = "\x16";

export const startOnTerminal: Launcher = async (launch) => {
  const { command, cwd, env, onOutput } = launch;
  const [file = "", ...args] = command;
  peerFolder("@lydell/node-pty", "--tty");
  const { spawn } = await import("@lydell/node-pty");
  requireCommand(launch);
  const pty = spawn(file, args, {
    name: "xterm",
    cols: 80,
    rows: 24,
    cwd,
    env: { ...env, ...launch.vars },
    encoding: null,
  }) as Pty;
  const { pid, fd, ptsName, _socket: socket } = pty;
  // Its "close" event comes too late: by then, `fd` may be the number of another run's pipe.
  const isOpen = (): boolean => !socket.destroyed;
  const abandon = adopt(pid, isOpen);
  pty.onData((data) => onOutput(Buffer.from(data)));

  // Output reaches this end a moment after it was written, unless it is asked for. And Node stops
  // reading when the other end closes, even if there is more.
  const readAll = (): void => {
    const chunk = Buffer.alloc(4096);
    try {
      for (let size = 1; size > 0 && isOpen(); ) {
        size = readSync(fd, chunk);
        if (size > 0) onOutput(Buffer.from(chunk.subarray(0, size)));
      }
    } catch {
      // There is no more.
    }
  };
  socket.on("end", readAll);

  const exit = new Promise<number>((done, reject) =>
    pty.onExit(({ exitCode, signal }) => {
      abandon();
      const name = Object.entries(system.signals).find(([, number]) => number === signal)?.[0];
      const ending = endingOf(exitCode, name);
      if (typeof ending === "number") done(ending);
      else reject(ending);
    }),
  );
  return {
    pid,
    inputNames: [ptsName, "/dev/tty"],
    exit,
    abandon,
    isRunning: isOpen,
    offspring: () => startedBy(pid, pid),
    type(input) {
      if (Buffer.byteLength(input ?? "") > MAX_LINE) {
        throw new Error(`a terminal takes no line of more than ${MAX_LINE} bytes; leave out --tty`);
      }
      const keys = input?.replace(/[\0-\x08\n-\x1f\x7f]/g, `${LITERAL}$&`);
      pty.write(keys === undefined ? END_OF_INPUT : `${keys}\r`);
    },
    async drain() {
      await nextTurn();
      readAll();
    },
    isMuted() {
      const flag = process.platform === "linux" ? "-F" : "-f";
      const { stdout } = spawnSync("stty", [flag, ptsName, "-a"], { encoding: "utf8" });
      // A program that edits its line itself turns off both, and does its own echo.
      return /\s-echo\s/.test(stdout) && /\sicanon\s/.test(stdout);
    },
  };
};
