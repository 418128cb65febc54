// A program that is built and run by its language's real tools, in a Box.

import * as fs from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { once } from "../../core/once.js";
import type { FullStdio, Program } from "../../core/stdio/stdio.js";
import type { Language, Project, Refused } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { type RealBuild, type RealTools, ToolError, type ToolHost } from "../../languages/tools.js";
import { cached } from "../cache.js";
import { fingerprintOf } from "../fingerprint.js";
import { Box, type BoxOptions, type Room } from "./box.js";
import { type Child, endingOf } from "./child.js";
import {
  type NativeCommand,
  type Placed,
  pipedProgram,
  typedProgram,
  unbuffered,
} from "./command.js";
import { reportingProgram } from "./reporting.js";
import { withinLimits } from "./watchdog.js";
import { removeAll, runBuild, Workspace } from "./workspace.js";
import { watchFresh } from "./written.js";

export interface RealProgram extends Omit<RealBuild, "command" | "env" | "files"> {
  /** A run that is not piped shows stderr among stdout, as a terminal does. */
  program(options?: RealRun): Program;
  discard(): void;
}

export interface RealRun {
  /** It tells the line of each write, which makes it slower. */
  readonly isTraced?: boolean | undefined;
  /** It gets the environment of the build's `secondTry`. */
  readonly isSecondTry?: boolean | undefined;
  /** It gets only the processor time that nothing else wants. */
  readonly isLowPriority?: boolean | undefined;
  /** An opaque command gets each line only once it waits, so that its turns are seen. */
  readonly isTyped?: boolean | undefined;
}

/** Far more than a student's project needs, and well within Gradescope's usual ten minutes. */
const BUILD_SECONDS = 120;
/** bubblewrap tells of these by an exit code of 128 plus the signal's number. */
const CRASHES = ["SIGILL", "SIGABRT", "SIGBUS", "SIGFPE", "SIGKILL", "SIGSEGV"] as const;

export async function toolsOf({ id }: Language): Promise<RealTools> {
  return (await import(`../../languages/${id}/tools.ts`)).default;
}

/** Throws a ToolError if a command that these sources need is missing. */
export function boxFor(
  { commandsFor, howToInstall }: RealTools,
  sources: readonly string[],
  options: Omit<BoxOptions, "commands">,
): Box {
  try {
    return new Box({ ...options, commands: commandsFor(sources) });
  } catch (error) {
    if (!(error instanceof ToolError) || !howToInstall) throw error;
    throw new ToolError(`${error.message}. ${howToInstall}`);
  }
}

/** Rejects with a ToolError if the tools are there, and yet unfit. */
export async function prepareTools(tools: RealTools, box: Box): Promise<void> {
  const workspace = new Workspace();
  await Promise.resolve(tools.prepare?.(hostIn(workspace, box))).finally(workspace.remove);
}

/** Rejects with a ToolError, or for any other fault that is not the sources'. */
export async function buildReal(
  tools: RealTools,
  project: Project,
  box: Box,
): Promise<RealProgram | Refused> {
  const workspace = new Workspace();
  workspace.put("build/files", project.files);
  try {
    const built = await tools.build(project, hostIn(workspace, box));
    if ("error" in built) {
      workspace.remove();
      return built;
    }
    let count = 0;
    const typedEnv = once(() => unbuffered(box.env));
    const program =
      (options: RealRun = {}): Program =>
      (io) => {
        const place = (): Placed =>
          placeRun(workspace, `run-${++count}`, { box, built, project, io, options });
        const command: NativeCommand = { place, env: box.env, mergesStderr: !io.isPiped };
        if (!built.isOpaque) return reportingProgram(command)(io);
        if (options.isTyped) return typedProgram({ ...command, env: typedEnv() }, [], [])(io);
        // A pipe would end the input where the sample waits, so there too each line is typed.
        return (io.ahead().includes(null) ? pipedProgram(command) : typedProgram(command, [], []))(
          io,
        );
      };
    return { ...built, program, discard: workspace.remove };
  } catch (error) {
    workspace.remove();
    throw error;
  }
}

const remembered = new Map<string, Promise<unknown>>();

function hostIn(workspace: Workspace, box: Box): ToolHost {
  const top = join(workspace.path, "build");
  fs.chmodSync(workspace.path, 0o755);
  const room: Room = { cwd: workspace.put("build/files"), tmp: workspace.put("build/tmp") };
  return {
    folder: room.cwd,
    put: (files) => void workspace.put("build/files", files),
    read: (name) => fs.readFileSync(join(room.cwd, name)),
    run(command) {
      box.give(top);
      const supervise = (child: Child): Promise<number> =>
        withinLimits(child, top).finally(() => {
          box.endOrphans(child.pid);
          box.give(top, false);
        });
      const limits = { env: box.env, seconds: BUILD_SECONDS, supervise };
      return runBuild({ ...box.wrap(command, room), ...limits, cwd: room.cwd, name: command[0] });
    },
    remember<T>(job: string, make: () => Promise<T>, isLasting = false): Promise<T> {
      const key = fingerprintOf(job, box.fingerprint);
      const value = remembered.get(key) ?? (isLasting ? cached(key, make) : make());
      remembered.set(key, value);
      return value as Promise<T>;
    },
  };
}

interface RunParts {
  readonly box: Box;
  readonly built: RealBuild;
  readonly project: Project;
  readonly io: FullStdio;
  readonly options: RealRun;
}

/** Each run has a fresh folder, which is removed before the next can need the room. */
function placeRun(workspace: Workspace, name: string, parts: RunParts): Placed {
  const { box, built, project, io, options } = parts;
  const [top, readable] = [join(workspace.path, name), join(workspace.path, "build/files")];
  if (built.files === "built")
    fs.cpSync(readable, join(top, "files"), { recursive: true, verbatimSymlinks: true });
  const given: Files = new Map([
    ...(built.files instanceof Map ? built.files : []),
    ...(project.data ?? []),
  ]);
  const room = {
    cwd: workspace.put(`${name}/files`, built.files === "built" ? undefined : given),
    tmp: workspace.put(`${name}/tmp`),
    readable,
  };
  const written = watchFresh(room.cwd);
  box.give(top);
  const { command, vars, isSealed } = box.wrap(built.command, room);
  return {
    cwd: room.cwd,
    isSealed,
    command: options.isLowPriority && box.keepsApart ? ["nice", "-n19", ...command] : command,
    vars: {
      ...vars,
      ...built.env,
      ...(options.isSecondTry && built.secondTry?.env),
      SAMPLE_RUN_SEED: String(io.givenSeed),
      SAMPLE_RUN_NAME: io.argv[0] ?? "",
      ...(options.isTraced && { SAMPLE_RUN_TRACE: "1" }),
      ...(!io.isPiped && { SAMPLE_RUN_MERGED: "1" }),
    },
    async supervise(child) {
      try {
        const code = await withinLimits(child, top);
        const signal =
          box.keepsApart && CRASHES.find((each) => 128 + constants.signals[each] === code);
        if (signal) throw endingOf(code, signal);
        return code;
      } finally {
        box.endOrphans(child.pid);
        io.tell({ files: written() });
        // This is slow for a folder that was mounted, and other runs need not wait.
        await fs.promises.rm(top, { recursive: true }).catch(() => removeAll(top));
      }
    },
  };
}
