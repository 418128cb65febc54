import { mkdirSync } from "node:fs";
import { dirname, extname } from "node:path";
import { buildProgram } from "../node/build.js";
import { withFile, writeAtomically } from "../node/files.js";
import { builtName } from "../node/platform.js";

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
  const ending = extname(builtName(sources[0] ?? "")) || ".wasm";
  if (!output.toLowerCase().endsWith(ending))
    throw new Error(`${output}: the output's name must end in ${ending}`);
  const bytes = await buildProgram(sources, files, flags);
  withFile(dirname(output), () => mkdirSync(dirname(output), { recursive: true }));
  writeAtomically(output, bytes);
  console.log(`Wrote ${output} (${Math.ceil(bytes.length / 1024)} KB)`);
  if (ending === ".pyz") console.log(HIDES_LITTLE);
}
