// What to tell the user about a native command's run, beside the verdict. It decides nothing.

import { STRAY_BYTE } from "../core/text/output.js";
import { quote, visible } from "../core/text/visible.js";
import type { Transcript } from "../core/transcript/transcript.js";
import { unseededAdvice } from "../judge/explain/advice.js";
import { headlineOf } from "../judge/explain/report.js";
import { compare } from "../judge/explain/verdict.js";
import { judge } from "../judge/judge.js";
import type { Outcome } from "../judge/outcome.js";
import type { Sample } from "../judge/sample.js";
import type { Flags } from "../judge/text/flags.js";
import { expectedLines } from "../judge/text/lines.js";
import { NO_PROMPTS, USE_FILES, USE_TTY } from "../node/native/advice.js";
import type { CheckRecorder, CheckTarget } from "./targets/target.js";

/** A cause of this failure that lies outside the sample's text, if one is found. */
export async function adviceOnFailure(
  target: CheckTarget,
  sample: Sample,
  outcome: Outcome,
  flags: Flags,
): Promise<string | undefined> {
  const { command } = target;
  if (!command) return undefined;
  const changed = command.changedFiles();
  const alone = command.hasOverlapped() ? "; --jobs 1 runs one sample at a time" : "";
  const needed = !command.tty && needOfTerminal(sample.transcript, outcome);
  const cause = needed || (changed && changed + alone);
  if (cause || !alone) return cause;
  // A copy of the transcript skips the pause that the target makes between two runs of the same one.
  const { result } = await judge(
    { ...sample, transcript: { ...sample.transcript } },
    target,
    flags,
  );
  return result.status === "passed" ? `it passes when run alone${alone}; ${USE_FILES}` : undefined;
}

/** Why this sample cannot pass on pipes, if its run shows that. */
function needOfTerminal({ turns }: Transcript, { stderr }: Outcome): string | undefined {
  if (turns.some(({ hidden }) => hidden))
    return `the run reads a password, which needs a terminal, ${USE_TTY}`;
  const prompts = turns.map(({ output }) => output.slice(output.lastIndexOf("\n") + 1).trim());
  const isOnStderr = prompts.some((each) => each && stderr?.some((line) => line.startsWith(each)));
  return isOnStderr ? `the prompts go to stderr, which needs a terminal, ${USE_TTY}` : undefined;
}

/** What the user should look at in a run that was typed into, before they keep it. */
export function adviceOnTyped(
  { command }: CheckTarget,
  { transcript, guesses = [], stderr = [], unseeded }: Outcome,
): string[] {
  if (!command) return unseeded ? [unseededAdvice(unseeded)] : [];
  const { turns, output } = transcript;
  const advice: string[] = [];
  if (guesses.length > 0) {
    const which = `input${guesses.length > 1 ? "s" : ""} ${guesses.join(", ")}`;
    advice.push(
      `the place of ${which} is a guess: the system did not tell whether the program waited there. Read the file to see that each stands at its prompt`,
    );
  }
  if (stderr.length > 0)
    advice.push(`stderr is no part of the transcript. That takes a terminal, ${USE_TTY}`);
  else if (!command.tty && output && turns[0] && turns.every((turn) => !turn.output))
    advice.push(NO_PROMPTS);
  const stray = expectedLines(transcript, "stdout").find(({ text }) => STRAY_BYTE.test(text));
  if (stray) {
    const byte = visible(STRAY_BYTE.exec(stray.text)?.[0] ?? "");
    advice.push(
      `line ${stray.number} has the byte ${byte}, which is not UTF-8 (Latin-1, perhaps). It is kept exactly, but a page cannot show it; save the source as UTF-8`,
    );
  }
  return advice;
}

/** How a run as `check` makes it differs from this one, if it does. `given` saves making one. */
export async function whyCheckFails(
  target: CheckRecorder,
  typed: Transcript,
  given?: Outcome,
): Promise<string | undefined> {
  if (!target.command) return undefined;
  const checked = given ?? (await target.run({ file: "", name: "", transcript: typed }));
  if (!checked) return undefined;
  const verdict = compare(typed, checked);
  if (verdict.passed) return undefined;
  const said = checked.stderr?.map((line) => quote(line.trim(), 120)).join(", ");
  return [
    `check will fail on it: a second run differs (${headlineOf(verdict)})`,
    ...(said ? [`It says: ${said}`] : []),
    "If the program uses random numbers or the clock, write the text that changes as [[:any 4]], and lines that do as [[:skip]]",
    ...(checked.seen === "turns"
      ? []
      : [
          `That run had all its input piped in at once, as under an autograder. If the program cannot take that, it needs a terminal, ${USE_TTY}`,
        ]),
  ].join(". ");
}
