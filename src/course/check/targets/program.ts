import { type Recorder, programTarget as targetOf } from "../../../judge/target.js";
import { runnerOf } from "../../../languages/table.js";
import { loadTraced } from "../../../node/platform.js";

interface Options {
  readonly program?: string | undefined;
  readonly files?: string | undefined;
  readonly jobs?: number | undefined;
  readonly timeout: number;
}

/** Runs the given program file or, without one, each sample's own. Each is loaded once. */
export function programTarget({ program: given, files, jobs, timeout }: Options): Recorder {
  const targets = new Map<string, { loading: Promise<Recorder>; last?: Promise<unknown> }>();
  function using<T>(name: string, work: (target: Recorder) => Promise<T>): Promise<T> {
    const entry = targets.get(name) ?? {
      loading: loadTraced(name, files).then(({ program, ...known }) =>
        targetOf(program, { ...known, timeout }),
      ),
    };
    targets.set(name, entry);
    const done = Promise.all([entry.loading, entry.last]).then(([target]) => work(target));
    if (!jobs && runnerOf(name)?.programs.startsSlowly) entry.last = done.catch(() => {});
    return done;
  }
  return {
    async run(sample) {
      const name = given ?? sample.program;
      if (name instanceof Error) throw name;
      return name === undefined ? undefined : using(name, (target) => target.run(sample));
    },
    record: (drive) => using(given ?? "", (target) => target.record(drive)),
  };
}
