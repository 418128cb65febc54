import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { builderOf } from "../languages/table.js";
import { buildProgram } from "../node/build.js";
import { withFile, writeAtomically } from "../node/files.js";

interface BuildOptions {
  output: string;
  files?: string | undefined;
  flags?: readonly string[] | undefined;
}

const HIDES_LITTLE =
  "It has no comments or docstrings, but that hides little: anyone can get the code back.\n" +
  "For a graded solution, publish a replay without program.";

export async function build(sources: string[], options: BuildOptions): Promise<void> {
  const { output, files, flags } = options;
  // Checked first, since a slip such as "-o main.cpp" must cost neither the source nor the wait.
  const { output: ending, showsCode } = sources.map(builderOf).find(Boolean)?.sources ?? {};
  if (ending && !output.toLowerCase().endsWith(ending))
    throw new Error(`${output}: the output's name must end in ${ending}`);
  const bytes = await buildProgram(sources, files, flags);
  withFile(dirname(output), () => mkdirSync(dirname(output), { recursive: true }));
  writeAtomically(output, bytes);
  console.log(`Wrote ${output} (${Math.ceil(bytes.length / 1024)} KB)`);
  if (showsCode) console.log(HIDES_LITTLE);
}
