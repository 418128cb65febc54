import { programTarget } from "../../judge/target.js";
import { readData } from "../../node/folder.js";
import { type OpenedProgram, openProgram } from "../../node/program.js";
import type { CheckRecorder, TargetOptions } from "./target.js";

/** Builds the program now, outside any run's time limit. */
export async function targetOf(
  opened: OpenedProgram,
  { timeout, jobs }: Pick<TargetOptions, "timeout" | "jobs">,
  crashesOften = false,
): Promise<CheckRecorder> {
  const { program, startsSlowly, ...known } = await opened.load(true, crashesOften);
  return {
    ...programTarget(program, { ...known, timeout, oneAtATime: startsSlowly && !jobs }),
    async real() {
      const loaded = await opened.loadReal?.();
      return loaded && programTarget(loaded.program, { timeout, data: loaded.data });
    },
  };
}

/** Runs the program that the options name or, without one, each sample's own. Each is opened once. */
export function namedTarget(options: TargetOptions): CheckRecorder {
  const targets = new Map<string, Promise<CheckRecorder>>();
  const open = async (name: string): Promise<CheckRecorder> =>
    targetOf(await openProgram({ source: [name], data: readData(options.files) }), options);
  function targetFor(name: string): Promise<CheckRecorder> {
    const target = targets.get(name) ?? open(name);
    targets.set(name, target);
    return target;
  }
  return {
    async run(sample) {
      const name = options.program ?? sample.program;
      if (name instanceof Error) throw name;
      return name === undefined ? undefined : (await targetFor(name)).run(sample);
    },
    async real(sample) {
      const name = options.program ?? sample.program;
      return typeof name === "string" ? (await targetFor(name)).real?.(sample) : undefined;
    },
    record: async (drive) => (await targetFor(options.program ?? "")).record(drive),
  };
}
