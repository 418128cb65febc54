import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { adviceOnTyped, whyCheckFails } from "../check/advice.js";
import { requireSound, runIn } from "../check/sound.js";
import { openRecorder } from "../check/targets/table.js";
import type { TargetOptions } from "../check/targets/target.js";
import { errorOf } from "../core/run/failure.js";
import { runThrough } from "../core/run/run.js";
import { inert } from "../core/text/controls.js";
import { linesOf } from "../core/text/decode.js";
import { messageOf } from "../core/text/errors.js";
import { argvOf } from "../core/transcript/argv.js";
import { FORMATS } from "../core/transcript/formats.js";
import type { Transcript } from "../core/transcript/transcript.js";
import { contentOf, readText, realPathOf, withFile, writeAtomically } from "../node/files.js";
import { markedText, requireReplaceable } from "../samples/replaceable.js";
import { runOnConsole } from "./console.js";
import { warn } from "./warn.js";

type Options = TargetOptions & { input?: string; argv?: string; seed?: number };

export async function record(file: string, options: Options): Promise<void> {
  const { input, argv, seed } = options;
  // All this is found out before anyone types a whole run.
  const target = await openRecorder(options);
  argvOf(argv);
  withFile(file, () => accessSync(existsSync(file) ? file : dirname(file), constants.W_OK));
  if (input !== undefined && realPathOf(input) === realPathOf(file)) {
    throw new Error(`${file} is also the input; name the transcript to write`);
  }
  requireReplaceable(file);
  const was = contentOf(file);
  const lines = input === undefined ? undefined : readText(input, linesOf);

  const interrupted = (): void => {
    console.error(`\nInterrupted: ${inert(file)} was not written.`);
    process.exit(130);
  };
  process.prependOnceListener("SIGINT", interrupted);
  const outcome = await target.record(
    (program, more) =>
      lines
        ? runThrough(program, { ...more, argv, seed, inputs: [...lines, null] })
        : runOnConsole(program, { ...more, argv, seed, paced: true }),
    { isWatched: true },
  );
  const { transcript } = outcome;
  if (outcome.failure?.kind === "start") throw errorOf(outcome.failure);
  const changed = target.command?.changedFiles();
  try {
    requireSound(outcome, runIn(file));
    const text = file.endsWith(".cast") ? FORMATS.cast({ transcript }) : markedText(transcript);
    writeAtomically(file, text, { was });
  } catch (error) {
    throw new Error(`${file} was not written: ${messageOf(error)}`);
  }
  process.off("SIGINT", interrupted);
  console.error(`Wrote ${inert(file)}: ${summaryOf(transcript, lines?.length ?? 0)}.`);

  for (const advice of adviceOnTyped(target, outcome)) warn(`${file}: ${advice}`);
  const trouble = changed
    ? `it was not tried a second time: ${changed}`
    : await whyCheckFails(target, transcript);
  if (trouble) warn(`${file}: ${trouble}`);
}

function summaryOf({ turns, ending }: Transcript, given: number): string {
  const typed = turns.filter(({ input }) => input !== null).length;
  const unread = given > typed ? `, ${given - typed} unread` : "";
  const eof = typed < turns.length ? ", then the end of input" : "";
  return `${typed} line${typed === 1 ? "" : "s"} of input${unread}${eof}, exit code ${ending}`;
}
