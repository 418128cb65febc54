import { accessSync, constants, existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { confirm, requireReplaceable, save } from "../check/save.js";
import { openTarget, type TargetOptions } from "../check/targets/table.js";
import { outcomeOf } from "../compare/outcome.js";
import { readText, withFile } from "../node/files.js";
import { runThrough } from "../run/run.js";
import { linesOf } from "../text/decode.js";
import { runOnConsole } from "./console.js";
import { warn } from "./warn.js";

export async function record(
  file: string,
  options: TargetOptions & { input?: string },
): Promise<void> {
  const { input, timeout, command } = options;
  const target = await openTarget(options, "--program PROGRAM or -- COMMAND");
  if (!target.program) return;
  // Found out before anyone types a whole run.
  withFile(file, () => accessSync(existsSync(file) ? file : dirname(file), constants.W_OK));
  if (input !== undefined && resolve(input) === resolve(file)) {
    throw new Error(`${file} is also the input; name the transcript to write`);
  }
  requireReplaceable(file);
  process.prependOnceListener("SIGINT", () =>
    console.error(`\nInterrupted: ${file} was not written.`),
  );
  const run = await (input === undefined
    ? runOnConsole(target.program, { timeout })
    : runThrough(target.program, { inputs: [...readText(input, linesOf), null], timeout }));
  const { transcript } = run;
  const piped = command && !run.failure && (await target.run({ file, transcript }));
  const format = file.endsWith(".cast") ? "cast" : "transcript";
  const warnings = save(file, outcomeOf(run), format, () =>
    piped ? confirm(transcript, piped) : [],
  );
  for (const warning of warnings) warn(`${file}: ${warning}`);

  const { turns, ending } = transcript;
  const typed = turns.filter(({ input }) => input !== null).length;
  const unread = input !== undefined && run.backlog > 1 ? `, ${run.backlog - 1} unread` : "";
  const eof = typed < turns.length ? ", then the end of input" : "";
  console.error(`Wrote ${file}: ${typed} lines of input${unread}${eof}, exit code ${ending}.`);
}
