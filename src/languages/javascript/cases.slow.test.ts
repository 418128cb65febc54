import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, put } from "../../cli/cli.fixture.js";
import { runThrough } from "../../core/run/run.js";
import { typedProgram } from "../../node/native/command.js";
import { CASES } from "./cases.fixture.js";
import { programOf } from "./programs.fixture.js";

const { FORCE_COLOR: _, ...env } = process.env;

/** Node reads ahead on a pipe, and so outlives a paused stdin. It does not on a terminal. */
const AS_TERMINAL = put(
  "as-terminal.cjs",
  `const { get } = Object.getOwnPropertyDescriptor(process, "stdin");
  Object.defineProperty(process, "stdin", { get: () => ((get()._readableState.highWaterMark = 0), get()) });`,
);

test.concurrent.each(Object.entries(CASES))("as under node: %s", async (_, example) => {
  const { files, data, inputs, args = [] } = example;
  const [main] = Object.keys(files);
  const seen = async (program) => {
    const argv = [main, ...args].join(" ");
    const { transcript, failure } = await runThrough(program, { inputs, argv, timeout: 30 });
    const { turns, output, ending } = transcript;
    return { turns: turns.map((turn) => [turn.output, turn.input]), output, ending, failure };
  };
  const { cwd, inWorker, marked } = await programOf(files, data);
  const place = () => ({ cwd, command: [process.execPath, "-r", join(folder, AS_TERMINAL), main] });
  const real = await seen(typedProgram({ place, env, mergesStderr: true }, [], []));
  expect([real.turns.length, real.failure]).toEqual([inputs.length, undefined]);
  expect(await seen(await inWorker())).toEqual(real);
  expect(await seen(await marked())).toEqual(real);
});
