import { type Outcome, runAs } from "../compare/outcome.js";
import { messageOf } from "../text/errors.js";
import { quote } from "../text/visible.js";
import type { Transcript } from "../transcript/transcript.js";
import type { Result } from "./result.js";
import type { Sample } from "./sample.js";
import { confirm, requireReplaceable, save } from "./save.js";
import type { Target } from "./target.js";

/** Saves an outcome in place of the sample that it differs from. */
export async function update(
  { file, transcript: old, cast }: Sample,
  checked: Outcome,
  { program }: Target,
  timeout: number,
): Promise<Result> {
  requireReplaceable(file);
  // A piped run does not show where its inputs fell, so one more must.
  const isEnough = checked.seen === "turns" || checked.failure || !program;
  const outcome = isEnough ? checked : await runAs(old, program, { timeout });
  try {
    const warnings = save(
      file,
      outcome,
      !cast ? "transcript" : cast.header.term ? "cast3" : "cast",
      () => {
        const misfit = misfitOf(old, outcome.transcript);
        if (misfit) throw new Error(`${misfit}; if that is right, record it anew`);
        return isEnough ? [] : confirm(outcome.transcript, checked);
      },
    );
    return { file, status: "updated", message: "", warnings };
  } catch (error) {
    return { file, status: "failed", message: messageOf(error) };
  }
}

/** Says how a run no longer fits the old transcript's inputs, if it does not. */
function misfitOf(old: Transcript, { turns, output, ending }: Transcript): string | undefined {
  const unread = old.turns.slice(turns.length).filter(({ input }) => input !== null).length;
  if (unread > 0)
    return `the program ends with exit code ${ending} and ${unread} of its inputs unread`;
  if (ending !== "wait" || old.ending === "wait") return undefined;
  return `the program waits for more input, after ${quote(output.trim().split("\n").at(-1) ?? "")}`;
}
