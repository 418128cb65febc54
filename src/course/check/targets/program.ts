import type { Program } from "../../../core/stdio/stdio.js";
import { type Drive, type Recorder, repeating } from "../../../judge/target.js";
import { type Outcome, outcomeOf } from "../../../judge/verdict/outcome.js";
import { runnerOf } from "../../../languages/table.js";
import { loadProgram } from "../../../node/platform.js";

interface Options {
  readonly program?: string | undefined;
  readonly files?: string | undefined;
  readonly jobs?: number | undefined;
  readonly timeout: number;
}

/** Runs the given program or, without one, each sample's own. */
export function programTarget({ program: given, files, jobs, timeout }: Options): Recorder {
  const programs = new Map<string, { loading: Promise<Program>; last: Promise<unknown> }>();
  const record = (name: string, drive: Drive): Promise<Outcome> => {
    const entry = programs.get(name) ?? {
      loading: loadProgram(name, files),
      last: Promise.resolve(),
    };
    programs.set(name, entry);
    const outcome = Promise.all([entry.loading, entry.last])
      .then(([program]) => drive(program, { timeout }))
      .then(outcomeOf);
    if (!jobs && runnerOf(name)?.programs.startsSlowly) entry.last = outcome.catch(() => {});
    return outcome;
  };
  return {
    async run({ transcript, program: own }) {
      const name = given ?? own;
      if (name instanceof Error) throw name;
      return name === undefined ? undefined : record(name, repeating(transcript));
    },
    record: (drive) => record(given ?? "", drive),
  };
}
