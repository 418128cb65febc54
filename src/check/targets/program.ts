import { type Recorder, programTarget as targetOf } from "../../judge/target.js";
import { runnerOf } from "../../languages/table.js";
import { loadProgram } from "../../node/platform.js";

interface Options {
  readonly program?: string | undefined;
  readonly files?: string | undefined;
  readonly jobs?: number | undefined;
  readonly timeout: number;
}

/** Runs the given program file or, without one, each sample's own. Each is loaded once. */
export function programTarget({ program: given, files, jobs, timeout }: Options): Recorder {
  const targets = new Map<string, Promise<Recorder>>();
  async function open(name: string): Promise<Recorder> {
    const { program, ...known } = await loadProgram(name, files, true);
    const oneAtATime = !jobs && runnerOf(name)?.programs.startsSlowly;
    return targetOf(program, { ...known, timeout, oneAtATime });
  }
  function targetFor(name: string): Promise<Recorder> {
    const target = targets.get(name) ?? open(name);
    targets.set(name, target);
    return target;
  }
  return {
    async run(sample) {
      const name = given ?? sample.program;
      if (name instanceof Error) throw name;
      return name === undefined ? undefined : (await targetFor(name)).run(sample);
    },
    record: async (drive) => (await targetFor(given ?? "")).record(drive),
  };
}
