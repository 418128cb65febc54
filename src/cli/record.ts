import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readText, withFile } from "../node/files.js";
import { linesOf } from "../text/decode.js";
import { parseTranscript } from "../transcript/recording.js";
import { runOnConsole } from "./console.js";
import { programToRecord, runToRecord, save } from "./recorder.js";
import { requireOneTarget, type TargetOptions } from "./target.js";

export async function record(
  file: string,
  options: TargetOptions & { input?: string },
): Promise<void> {
  requireOneTarget(options, "--program PROGRAM or -- COMMAND");
  // Found out before anyone types a whole run.
  withFile(file, () => accessSync(existsSync(file) ? file : dirname(file), constants.W_OK));
  refuseOtherFile(file, options.input);
  process.prependOnceListener("SIGINT", () =>
    console.error(`\nInterrupted: ${file} was not written.`),
  );
  const run =
    options.input === undefined
      ? await runOnConsole(await programToRecord(options), false)
      : await runToRecord([...readText(options.input, linesOf), null], undefined, options);
  await save(file, run, file.endsWith(".cast") ? "cast" : "transcript", options);

  const { turns, ending } = run.transcript;
  const typed = turns.filter(({ input }) => input !== null).length;
  const unread =
    options.input !== undefined && run.backlog > 1 ? `, ${run.backlog - 1} unread` : "";
  const eof = typed < turns.length ? ", then the end of input" : "";
  console.error(`Wrote ${file}: ${typed} lines of input${unread}${eof}, exit code ${ending}.`);
}

/** Naming the source or the input as FILE is an easy slip, and must not cost that file. */
function refuseOtherFile(file: string, input: string | undefined): void {
  const old = statSync(file, { throwIfNoEntry: false });
  if (!old || old.size === 0) return;
  const isInput = input !== undefined && resolve(input) === resolve(file);
  if (!isInput && (/\.(txt|cast)$/i.test(file) || hasTurns(file))) return;
  const what = isInput ? "is also the input" : "exists, and is not a transcript";
  throw new Error(`${file} ${what}; name the transcript to write`);
}

function hasTurns(file: string): boolean {
  try {
    return readText(file, parseTranscript).turns.length > 0;
  } catch {
    return false;
  }
}
