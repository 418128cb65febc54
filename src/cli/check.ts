import { availableParallelism } from "node:os";
import { FLAGS, type Flags } from "../compare/flags.js";
import { report } from "../compare/report.js";
import { messageOf } from "../text/errors.js";
import { quote, visible } from "../text/visible.js";
import type { Recording } from "../transcript/recording.js";
import { inputsOf, type Transcript } from "../transcript/transcript.js";
import { CannotStart } from "./child.js";
import { readRecording } from "./recordings.js";
import { openTarget, requireOneTarget, type TargetOptions } from "./target.js";
import { warn } from "./warn.js";

type Options = TargetOptions & Flags & { readonly update?: boolean };
type Result = "passed" | "updated" | "failed" | "could not be checked";

const MIN_LANES = 4;

export async function check(files: readonly string[], options: Options): Promise<void> {
  requireOneTarget(options, "--program PROGRAM, --url PAGE, --output FILE or -- COMMAND");
  if (options.update && (options.url ?? options.output) !== undefined) {
    throw new Error("--update needs --program PROGRAM or -- COMMAND");
  }
  const flags: Flags = Object.fromEntries(
    Object.entries(options).filter(([name]) => name in FLAGS),
  );
  const color = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  // Only a check that reaches its summary may exit 0, even if its reader leaves early.
  process.exitCode = 2;
  const target = await openTarget(options);

  const checkFile = async (file: string): Promise<Result> => {
    const recording = readRecording(file);
    const comparison = await target.check(recording.transcript, flags);
    if (!comparison.passed && options.update) return update(file, recording, options);
    process.stdout.write(report(file, comparison, color));
    return comparison.passed ? "passed" : "failed";
  };

  const counts: Record<Result, number> = {
    passed: 0,
    updated: 0,
    failed: 0,
    "could not be checked": 0,
  };
  const queue = files.values();
  const lane = async (): Promise<void> => {
    for (const file of queue) {
      const result = await checkFile(file).catch((error: unknown): Result => {
        if (error instanceof CannotStart) throw error;
        warn(messageOf(error));
        return "could not be checked";
      });
      counts[result]++;
    }
  };
  const lanes = target.lanes ?? Math.max(MIN_LANES, availableParallelism());
  try {
    await Promise.all(Array.from({ length: lanes }, lane));
  } finally {
    await target.close?.();
  }

  const summary = Object.entries(counts).filter(([, count]) => count > 0);
  process.stdout.write(`${summary.map(([result, count]) => `${count} ${result}`).join(", ")}\n`);
  process.exitCode = counts["could not be checked"] > 0 ? 2 : Math.sign(counts.failed);
}

async function update(
  file: string,
  { transcript, cast }: Recording,
  options: Options,
): Promise<Result> {
  const { runToRecord, save } = await import("./recorder.js");
  const run = await runToRecord(inputsOf(transcript), transcript.seed, options);
  const misfit = misfitOf(transcript, run.transcript);
  try {
    if (misfit && run.error === undefined) {
      throw new Error(`${file} was not written: ${misfit}; if that is right, record it anew`);
    }
    await save(file, run, !cast ? "transcript" : cast.header.term ? "cast3" : "cast", options);
  } catch (error) {
    process.stdout.write(`FAIL ${visible(messageOf(error))}\n`);
    return "failed";
  }
  process.stdout.write(`updated ${visible(file)}\n`);
  return "updated";
}

/** Says how a run no longer fits the old transcript's inputs, if it does not. */
function misfitOf(old: Transcript, { turns, output, ending }: Transcript): string | undefined {
  const unread = old.turns.slice(turns.length).filter(({ input }) => input !== null).length;
  if (unread > 0)
    return `the program ends with exit code ${ending} and ${unread} of its inputs unread`;
  if (ending !== "wait" || old.ending === "wait") return undefined;
  return `the program waits for more input, after ${quote(output.trim().split("\n").at(-1) ?? "")}`;
}
