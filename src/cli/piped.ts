import { ENDLESS_OUTPUT, MAX_OUTPUT } from "../text/limits.js";
import { abandon, crashOf, start, timedOut } from "./child.js";

export interface PipedRun {
  readonly stdout: string;
  /** Only its end. */
  readonly stderr: string;
  readonly code: number | undefined;
  readonly failure: string | undefined;
}

const STDERR_KEPT = 2000;
/** How long output may still arrive after the exit, from a process that left the group. */
const GRACE_MS = 500;

/** Runs a command as an autograder does: all input piped in, stdout and the exit code taken. */
export async function runPiped(
  command: readonly string[],
  stdin: string,
  seconds: number,
): Promise<PipedRun> {
  const child = await start(command);
  const chunks: Buffer[] = [];
  let size = 0;
  let stderr = "";
  let failure: string | undefined;
  const fail = (cause: string): void => {
    failure ??= cause;
    abandon(child);
  };
  let timer = setTimeout(() => fail(timedOut(seconds)), seconds * 1000);

  child.stdout.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_OUTPUT) fail(ENDLESS_OUTPUT);
  });
  child.stderr.on("data", (chunk: Buffer) => {
    stderr = (stderr + chunk.subarray(-STDERR_KEPT).toString()).slice(-STDERR_KEPT);
  });
  child.on("exit", () => {
    clearTimeout(timer);
    timer = setTimeout(() => setImmediate(abandon, child), GRACE_MS);
  });
  child.stdin.end(stdin);

  return new Promise((resolve) =>
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      if (signal) failure ??= crashOf(signal);
      const stdout = Buffer.concat(chunks).toString();
      resolve({ stdout, stderr, code: code ?? undefined, failure });
    }),
  );
}
