import { FORMATS, type Format } from "../core/transcript/formats.js";
import { isTemplate } from "../core/transcript/html.js";
import { isBuiltIn } from "../languages/load.js";
import { builderOf, PROGRAM_ENDINGS, runnerOf } from "../languages/table.js";
import { readSamples } from "../samples/read.js";
import { warn } from "./warn.js";

export async function convert(
  file: string,
  { to, program }: { to: string; program?: string },
): Promise<void> {
  if (!Object.hasOwn(FORMATS, to)) {
    throw new Error(`--to ${to}: no such format; use ${Object.keys(FORMATS).join(", ")}`);
  }
  if (program && (to === "html" || to === "markdown")) checkProgram(program);
  const samples = await readSamples([file]);
  const [sample] = samples;
  if (!sample || samples.length > 1)
    throw new Error(`${file} has ${samples.length} samples, where convert needs one`);
  if ("error" in sample) throw new Error(sample.error);
  if (sample.notice) warn(`${file}: ${sample.notice}`);
  process.stdout.write(FORMATS[to as Format](sample, program ?? sample.page?.program));
}

/** A snippet with a program that cannot load would give students a button that fails. */
export function checkProgram(program: string): void {
  if (isBuiltIn(program) || isTemplate(program)) return;
  const refuse = (advice: string): never => {
    throw new Error(`--program ${program}: no page can run this; ${advice}`);
  };
  if (/^(?:file:|[a-z]:[\\/]|~\/)/i.test(program)) refuse("give its URL as seen from the page");
  if (runnerOf(program)) return;
  const built = builderOf(program)?.sources.output;
  refuse(
    built
      ? `make a ${built} of it with sample-run build`
      : `name a file (${PROGRAM_ENDINGS.join(", ")}), or leave --program out for a replay`,
  );
}
