import type { Input, Program } from "../stdio/stdio.js";
import type { Transcript } from "../transcript/transcript.js";
import { Run } from "./run.js";

/**
 * Runs a program with these inputs, where null is the end of input. If they run out first, the
 * transcript ends in "wait". Rejects if the program throws or prints without end.
 */
export async function record(
  program: Program,
  inputs: readonly Input[],
  options: { seed?: number } = {},
): Promise<Transcript> {
  const run = new Run(program, { inputs, seed: options.seed });
  await run.settled();
  run.stop();
  if (run.error !== undefined) throw new Error(run.error);
  return run.transcript;
}
