// Where code runs that nobody has read: in bubblewrap, as another user, or both.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, resolve } from "node:path";
import { ToolError } from "../../languages/tools.js";
import { findCommand } from "../commands.js";
import { realPathOf } from "../files.js";
import { fingerprintOf } from "../fingerprint.js";
import { systemView } from "./bubblewrap.js";
import { IS_WINDOWS, kill, type Launch } from "./child.js";

export interface User {
  readonly uid: number;
  readonly gid: number;
}

export interface BoxOptions {
  /** The tools that must be there. Only their folders can be seen, unless it `needsAllTools`. */
  readonly commands: readonly string[];
  /** For a script, which may call any tool on the PATH. */
  readonly needsAllTools?: boolean | undefined;
  /** Files and folders that no command may read. */
  readonly secrets?: readonly string[];
  readonly user?: User | undefined;
  /** For the user's own code, which needs no walls. */
  readonly isOpen?: boolean | undefined;
}

/** The folders of one command. It can write in no other. */
export interface Room {
  readonly cwd: string;
  /** Its /tmp and its home. */
  readonly tmp: string;
  /** One more, which it can only read. */
  readonly readable?: string;
}

/** Where tools look for their own installation. No other variable of the grader's gets through. */
const PASSED_ON = /^(?:JAVA_HOME|(?:PY|RB)ENV_(?:ROOT|VERSION)|GOROOT|SYSTEMROOT|PATHEXT)$/i;

export class Box {
  /** Whether anything keeps a command from the grader's files. */
  readonly hasWalls: boolean;
  /** Whether two commands cannot meet, and so may run at the same time. */
  readonly keepsApart: boolean;
  readonly env: NodeJS.ProcessEnv;
  /** Changes with any of the tools. */
  readonly fingerprint: string;
  readonly user: User | undefined;
  readonly #asUser: string[];
  readonly #bubblewrap: string[];

  /** Throws a ToolError if one of the commands is missing. */
  constructor({ commands, needsAllTools, secrets = [], user, isOpen }: BoxOptions) {
    this.user = user;
    const folders = (process.env.PATH ?? "")
      .split(delimiter)
      .filter((folder) => isAbsolute(folder) && (!user || canDo(user, "-x", folder)));
    const PATH = folders.join(delimiter);
    const tools = commands.map((name) => {
      const found = isAbsolute(name) ? name : findCommand([name, `${name}.exe`], PATH);
      if (found) return found;
      throw new ToolError(`${name} is not installed${user ? " where that user can run it" : ""}`);
    });
    const passed = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
    const locale = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
    this.env = { ...Object.fromEntries(passed), PATH, LANG: locale, TZ: "UTC" };
    const versions = tools.map((path) => [realPathOf(path), statSync(path).mtimeMs]);
    this.fingerprint = fingerprintOf(versions, this.env, user);

    const ids = user && [`--reuid=${user.uid}`, `--regid=${user.gid}`];
    this.#asUser = ids ? ["setpriv", ...ids, "--clear-groups", "--no-new-privs", "--"] : [];
    const homes = [...tools, ...tools.map(realPathOf)].map(dirname);
    const bwrap = !isOpen && !IS_WINDOWS && findCommand(["bwrap"]);
    const view = bwrap
      ? [bwrap, ...systemView(needsAllTools ? [...homes, ...folders] : homes, secrets)]
      : [];
    // Some systems and most containers forbid what it needs.
    const [file, ...args] = [...this.#asUser, ...view, "/bin/sh", "-c", ":"];
    this.keepsApart =
      !!bwrap && spawnSync(file ?? "", args, { cwd: "/", env: this.env }).status === 0;
    this.#bubblewrap = this.keepsApart ? view : [];
    this.hasWalls = this.keepsApart || !!user;
  }

  /** The words and variables that run the command in this box. */
  wrap(
    command: readonly string[],
    { cwd, tmp, readable }: Room,
  ): Pick<Launch, "command" | "vars" | "isSealed"> {
    if (!this.keepsApart)
      return { command: [...this.#asUser, ...command], vars: { HOME: tmp, TMPDIR: tmp } };
    const mounts = [
      ...["--bind", tmp, "/tmp", "--bind", tmp, "/dev/shm"],
      ...(readable ? ["--ro-bind", readable, readable] : []),
      ...["--bind", cwd, cwd, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cwd],
    ];
    const [bwrap = "", ...view] = this.#bubblewrap;
    // /tmp comes first, since a tool or the workspace may lie in it.
    const words = [bwrap, ...mounts.slice(0, 3), ...view, ...mounts.slice(3), "--"];
    return {
      command: [...this.#asUser, ...words, ...command],
      vars: { HOME: "/tmp" },
      isSealed: true,
    };
  }

  /** Lets commands write in the folder or, without `isGiven`, takes that right back. */
  give(folder: string, isGiven = true): void {
    const owner = isGiven ? `${this.user?.uid}:${this.user?.gid}` : "0:0";
    if (this.user) spawnSync("chown", ["-hR", owner, folder]);
  }

  /** Without bubblewrap, a process can leave its parent's session. This ends those that began after `pid`. */
  endOrphans(pid: number): void {
    const { user } = this;
    if (!user || this.keepsApart) return;
    const isOrphan = (other: number): boolean => {
      try {
        const status = readFileSync(`/proc/${other}/status`, "latin1");
        return (
          /^PPid:\s+1$/m.test(status) && new RegExp(`^Uid:\\s+${user.uid}\\s`, "m").test(status)
        );
      } catch {
        return false;
      }
    };
    const orphans = readdirSync("/proc")
      .map(Number)
      .filter((other) => other > pid && isOrphan(other));
    kill(orphans.flatMap((other) => [-other, other]));
  }
}

const canDo = (user: User, right: string, path: string): boolean =>
  spawnSync("/bin/sh", ["-c", `test ${right} "$0"`, resolve(path)], user).status === 0;

/** Throws unless this process can become that user, and that user can read none of `secrets`. */
export function findUser(name: string, secrets: readonly string[]): User {
  if (process.platform !== "linux" || process.getuid?.() !== 0)
    throw new Error("--user works only as root, on Linux");
  const [uid = 0, gid = 0] = ["-u", "-g"].map((flag) =>
    Number(spawnSync("id", [flag, "--", name], { encoding: "utf8" }).stdout),
  );
  if (!uid) throw new Error(`--user ${name}: name a user that exists, and is not root`);
  const open = secrets.find((path) => canDo({ uid, gid }, "-r", path));
  if (open) throw new Error(`--user ${name} can read ${open}; take that right away with chmod`);
  return { uid, gid };
}
