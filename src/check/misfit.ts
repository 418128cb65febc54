// Whether a sample's inputs still answer the same questions in a new run.

import { plainText } from "../core/text/controls.js";
import { quote } from "../core/text/visible.js";
import type { Printed, Transcript } from "../core/transcript/transcript.js";

/** Characters at the end of the output: more than two lines of any prompt. */
const PROMPT_REACH = 2000;
/** As many reworded prompts as one message has room for. */
const MAX_SHOWN = 5;

/** The last line with text. A bare one such as "> " asks nothing, so the line before it counts too. */
function promptOf({ output }: Printed): string {
  const lines = plainText(output.slice(-PROMPT_REACH))
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return lines.slice(/\p{L}/u.test(lines.at(-1) ?? "") ? -1 : -2).join(" ");
}

/**
 * Why the old inputs do not fit the new run, if they do not. A prompt may be reworded, but it may not
 * turn up at another input or vanish, as it does when it goes to stderr or waits in a buffer.
 */
export function misfitOf(old: Transcript, run: Transcript): string | undefined {
  const promptsOf = (transcript: Transcript): string[] =>
    [...transcript.turns, ...(transcript.ending === "wait" ? [transcript] : [])].map(promptOf);
  const [before, now] = [promptsOf(old), promptsOf(run)];
  const [wasAsked, isAsked] = [new Set(before.filter(Boolean)), new Set(now.filter(Boolean))];
  const moved = now.findIndex(
    (prompt, index) =>
      prompt !== before[index] &&
      (!prompt || wasAsked.has(prompt) || isAsked.has(before[index] ?? "")),
  );
  const input = old.turns[moved]?.input;
  if (typeof input === "string") {
    const prompts = `${now[moved] ? quote(now[moved]) : "no prompt"} in place of ${quote(before[moved] ?? "")}`;
    return `input ${moved + 1}, ${quote(input)}, would now answer ${prompts}`;
  }
  const unread = old.turns.slice(run.turns.length).filter(({ input }) => input !== null).length;
  if (unread > 0)
    return `the program ends with exit code ${run.ending} and ${unread} of its inputs unread`;
  if (run.ending !== "wait" || old.ending === "wait") return undefined;
  return `the program waits for more input, after ${quote(promptOf(run))}`;
}

/** A new question in an old one's place looks just like a reworded one, so the user is shown each. */
export function rewordingsOf(old: Transcript, run: Transcript): string[] {
  const changes = old.turns.flatMap((turn, index) => {
    const [before, now] = [promptOf(turn), promptOf(run.turns[index] ?? turn)];
    return before === now ? [] : `${quote(before)} is now ${quote(now)}`;
  });
  const shown = [...new Set(changes)].slice(0, MAX_SHOWN).join(", ");
  return shown ? [`see that each input still fits its prompt: ${shown}`] : [];
}
