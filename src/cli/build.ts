import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { builderOf, hasEnding, notSource } from "../languages/table.js";
import { isIoModule } from "../node/build.js";
import { isWithin, realPathOf, withFile, writeAtomically } from "../node/files.js";
import { readData } from "../node/folder.js";
import { openProgram } from "../node/program.js";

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
  const real = withFile(output, () => realPathOf(output));
  if (ending && !hasEnding(output, [ending]))
    throw new Error(`${output}: the output's name must end in ${ending}`);
  if (ending && !hasEnding(real, [ending]))
    throw new Error(`${output} is a link to ${real}, whose name does not end in ${ending}`);
  if (files && isWithin(realPathOf(files), real))
    throw new Error(
      `${output} is inside --files ${files}, and would be packed into the next build`,
    );
  if (!sources.some(builderOf)) throw notSource(sources);
  // With a folder, even an empty one, a module that is built already is checked and packed again.
  const data = readData(files) ?? new Map();
  if (sources[0] && isIoModule(sources[0]) && existsSync(sources[0]))
    throw new Error(`${sources[0]} is written for io, so a page runs it as it is`);
  const opened = await openProgram({ source: sources, data, flags });
  const { bytes } = await opened.pack();
  // A .wasm that is named as the output too is packed in place. Code never is.
  const others = [...sources, ...opened.code.keys()].filter(
    (source) => showsCode || resolve(source) !== resolve(output),
  );
  writeAtomically(output, bytes, { sources: others });
  console.log(`Wrote ${output} (${Math.ceil(bytes.length / 1024)} KB)`);
  if (showsCode) console.log(HIDES_LITTLE);
}
