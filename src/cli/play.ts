import { loadProgram } from "../node/platform.js";
import { runOnConsole } from "./console.js";

export async function play(name: string): Promise<void> {
  const { failure, transcript } = await runOnConsole(await loadProgram(name), { forget: true });
  if (failure) throw failure.kind === "start" ? failure : new Error(`${name}: ${failure.message}`);
  process.exitCode = Number(transcript.ending);
}
