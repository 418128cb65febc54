import type { Input, Program } from "../stdio/stdio.js";
import type { Transcript } from "../transcript/transcript.js";
import { errorOf } from "./failure.js";
import { runThrough } from "./run.js";

/**
 * Runs a program with these inputs, where null is the end of input. If they run out first, the
 * transcript ends in "wait". Rejects if the program throws or prints without end.
 */
export async function record(
  program: Program,
  inputs: readonly Input[],
  { seed, argv }: { seed?: number; argv?: string } = {},
): Promise<Transcript> {
  const { failure, transcript } = await runThrough(program, { inputs, seed, argv });
  if (failure) throw errorOf(failure);
  return transcript;
}
