// Whether a sample's inputs still answer the same questions in a new run.

import { plainText } from "../../core/text/controls.js";
import { quote } from "../../core/text/visible.js";
import type { Printed, Transcript } from "../../core/transcript/transcript.js";

/** The last line with text. A bare one such as "> " asks nothing, so the line before it counts too. */
function promptOf({ output }: Printed): string {
  const lines = plainText(output.slice(-2000))
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return lines.slice(/\p{L}/u.test(lines.at(-1) ?? "") ? -1 : -2).join(" ");
}

/** Says how they do not. A prompt may be reworded everywhere, but not turn up at another input. */
export function misfitOf(old: Transcript, run: Transcript): string | undefined {
  const promptsOf = (transcript: Transcript): string[] =>
    [...transcript.turns, ...(transcript.ending === "wait" ? [transcript] : [])].map(promptOf);
  const [before, now] = [promptsOf(old), promptsOf(run)];
  const [wasAsked, isAsked] = [new Set(before.filter(Boolean)), new Set(now.filter(Boolean))];
  const moved = now.findIndex(
    (prompt, index) =>
      prompt !== before[index] && (wasAsked.has(prompt) || isAsked.has(before[index] ?? "")),
  );
  const input = old.turns[moved]?.input;
  if (typeof input === "string") {
    const prompts = `${quote(now[moved] ?? "")} in place of ${quote(before[moved] ?? "")}`;
    return `input ${moved + 1}, ${quote(input)}, would now answer ${prompts}`;
  }
  const unread = old.turns.slice(run.turns.length).filter(({ input }) => input !== null).length;
  if (unread > 0)
    return `the program ends with exit code ${run.ending} and ${unread} of its inputs unread`;
  if (run.ending !== "wait" || old.ending === "wait") return undefined;
  return `the program waits for more input, after ${quote(promptOf(run))}`;
}

const wordsOf = (prompt: string): string[] => prompt.toLowerCase().match(/\p{L}+/gu) ?? [];

/**
 * Two questions that were both reworded and swapped look like that too, and so does a new question
 * in an old one's place. Then the user is told.
 */
export function rewordingsOf(old: Transcript, run: Transcript): string[] {
  const changes = old.turns
    .map((turn, index) => ({ before: promptOf(turn), now: promptOf(run.turns[index] ?? turn) }))
    .filter(({ before, now }) => before !== now);
  const isNew = changes.some(
    ({ before, now }) => !wordsOf(now).some((word) => wordsOf(before).includes(word)),
  );
  const [first, ...others] = new Set(
    changes.map(({ before, now }) => `${quote(before)} is now ${quote(now)}`),
  );
  return others[0] || isNew
    ? [`see that each input still fits its prompt: ${[first, ...others.slice(0, 4)].join(", ")}`]
    : [];
}
