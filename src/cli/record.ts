import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { readText, withFile } from "../node/files.js";
import { linesOf } from "../text/decode.js";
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
