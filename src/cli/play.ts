import { runOnConsole } from "./console.js";
import { loadProgram } from "./load-program.js";

export async function play(name: string): Promise<void> {
  const { error, transcript } = await runOnConsole(await loadProgram(name), true);
  if (error !== undefined) throw new Error(`${name}: ${error}`);
  process.exitCode = Number(transcript.ending);
}
