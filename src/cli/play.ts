import { readData } from "../node/folder.js";
import { openProgram } from "../node/program.js";
import { runOnConsole } from "./console.js";

interface PlayOptions {
  argv?: string | undefined;
  seed?: number | undefined;
  files?: string | undefined;
}

export async function play(name: string, { argv, seed, files }: PlayOptions): Promise<void> {
  const { program } = await (await openProgram({ source: [name], data: readData(files) })).load();
  const options = { argv, seed, forget: true, paced: true };
  const { failure, transcript } = await runOnConsole(program, options);
  if (failure) {
    const place = failure.source ? `${failure.source.file}:${failure.source.line}` : name;
    const isNamed = failure.kind === "start" && !failure.source;
    throw new Error(isNamed ? failure.message : `${place}: ${failure.message}`);
  }
  process.exitCode = Number(transcript.ending);
}
