// What the user should know of a run that `record` or `check --update` saves.

import { STRAY_BYTE } from "../../core/text/output.js";
import { quote, visible } from "../../core/text/visible.js";
import { stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import { headlineOf } from "../../judge/explain/report.js";
import { compare } from "../../judge/verdict/compare.js";
import { expectedLines } from "../../judge/verdict/lines.js";
import type { Outcome } from "../../judge/verdict/outcome.js";
import type { TargetOptions } from "./targets/table.js";

/** A program of the user's own that is no script. Only there can C's buffer hold a prompt back. */
const COMPILED = /^\.\.?[\\/](?:.*[\\/])?[^.]+(?:\.out|\.exe)?$/;
const REPLAY = "or use the file as a replay only";
const RANDOM = `write the text that changes as [[:any 4]], and lines that do as [[:skip]], ${REPLAY}`;

/** What is doubtful in a run that was just typed into, before any other is set beside it. */
export function doubtsOn(
  { transcript, guesses = [], stderr = [] }: Outcome,
  { tty, command }: TargetOptions,
): string[] {
  const { turns, output } = transcript;
  const doubts: string[] = [];
  if (guesses.length > 0) {
    const which = `input${guesses.length > 1 ? "s" : ""} ${guesses.join(", ")}`;
    doubts.push(
      `the place of ${which} is a guess: the system did not tell whether the program waited there. Read the file to see that each stands at its prompt`,
    );
  }
  if (stderr.length > 0) {
    doubts.push(
      "stderr is no part of the transcript; to take in all that a person sees, record and check with --tty",
    );
  } else if (command && !tty && output && turns[0] && turns.every((turn) => !turn.output)) {
    const flush = COMPILED.test(command[0] ?? "") ? ", or call fflush(stdout) after each" : "";
    doubts.push(
      `nothing was printed before the last input. If the program has prompts, they show only on a terminal: record and check with --tty${flush}`,
    );
  }
  const stray = expectedLines(transcript, "stdout").find(({ text }) => STRAY_BYTE.test(text));
  if (stray) {
    const byte = visible(STRAY_BYTE.exec(stray.text)?.[0] ?? "");
    doubts.push(
      `line ${stray.number} has the byte ${byte}, which is not UTF-8 (Latin-1, perhaps). It is kept exactly, but a page cannot show it; save the source as UTF-8`,
    );
  }
  return doubts;
}

/**
 * Says how the run that `check` makes differs from the one that was typed into, why, and what to
 * do. Undefined if it does not. `again` makes one more run of the former kind, if that is allowed.
 */
export async function unrepeatable(
  typed: Transcript,
  second: Outcome,
  { tty }: TargetOptions,
  again?: () => Promise<Outcome | undefined>,
): Promise<string | undefined> {
  const verdict = compare(typed, second);
  if (verdict.passed) return undefined;
  const differs = `check will fail on it: a second${tty ? "" : ", piped"} run differs (${headlineOf(verdict)}).`;
  const third = await again?.();
  const printed = stdoutOf(second.transcript);
  if (tty || (third && stdoutOf(third.transcript) !== printed)) {
    return `${differs} The program uses random numbers or the clock, or remembers its last run; ${RANDOM}`;
  }
  if (second.failure?.kind === "timeout") return `${differs} There, --timeout is for the whole run`;
  if (verdict.problem) {
    const said = second.stderr?.length
      ? ` It says: ${second.stderr.map((line) => quote(line.trim(), 120)).join(", ")}.`
      : "";
    return `${differs}${said} An autograder, which pipes all input in at once, would meet that too. A likely cause is input that is read ahead and lost, as by a second Scanner. Mend the program, check with --tty, ${REPLAY}`;
  }
  const sorted = (text: string): string => [...text].sort().join("");
  if (sorted(printed) === sorted(stdoutOf(typed))) {
    return `${differs} It is the same text in another order: on a pipe, the program's output waits in a buffer while that of a command it starts does not. Flush stdout before system(), or record and check with --tty`;
  }
  return `${differs} If the program uses random numbers or the clock, ${RANDOM}. If it behaves otherwise when all its input comes at once, use --tty`;
}
