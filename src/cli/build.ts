import { statSync } from "node:fs";
import { dirname } from "node:path";
import { buildProgram } from "../node/build.js";
import { withFile, writeAtomically } from "../node/files.js";

interface BuildOptions {
  output: string;
  files?: string | undefined;
  flags?: readonly string[] | undefined;
}

export async function build(sources: string[], options: BuildOptions): Promise<void> {
  const { output, files, flags } = options;
  // Checked first, since a slip such as "-o main.cpp" must cost neither the source nor the wait.
  if (!/\.wasm$/i.test(output)) throw new Error(`${output}: the output's name must end in .wasm`);
  withFile(dirname(output), () => statSync(dirname(output)));
  const bytes = await buildProgram(sources, files, flags);
  writeAtomically(output, bytes);
  console.log(`Wrote ${output} (${Math.ceil(bytes.length / 1024)} KB)`);
}
