import type { Program } from "../stdio/stdio.js";
import { relay, start } from "./child.js";

/** A command as an autograder runs it: all input is piped in at once, so no turns are seen. */
export function pipedProgram(
  command: readonly string[],
  onStderr: (text: string) => void,
): Program {
  return async (io) => {
    const child = await start(command, io.signal);
    child.stderr.setEncoding("utf8").on("data", onStderr);
    const lines = io.ahead().flatMap((input) => (input === null ? [] : `${input}\n`));
    child.stdin.end(lines.join(""));
    return relay(child, io);
  };
}
