import { runAs } from "../../compare/outcome.js";
import { interactiveProgram } from "../../native/interactive.js";
import { pipedProgram } from "../../native/piped.js";
import { visible } from "../../text/visible.js";
import type { Target } from "../target.js";

const STDERR_KEPT = 2000;
const STDERR_LINES = 5;

export function commandTarget(command: readonly string[], timeout: number): Target {
  const program = interactiveProgram(command);
  return {
    program,
    async run({ transcript }) {
      let stderr = "";
      const keep = (text: string): void => {
        stderr = (stderr + text).slice(-STDERR_KEPT);
      };
      // A pipe would end the input where the transcript waits, so there the input is kept open.
      const chosen = transcript.ending === "wait" ? program : pipedProgram(command, keep);
      const outcome = await runAs(transcript, chosen, { timeout });
      const errors = stderr.split("\n").filter(Boolean).slice(-STDERR_LINES);
      return { ...outcome, seen: "stdout", stderr: errors.map((line) => visible(line)) };
    },
  };
}
