// Finds a whole matching run among text that no known prompt or banner explains.

import type { Transcript } from "../../core/transcript/transcript.js";
import { hasRightText } from "../decide/decision.js";
import { loopIn } from "../explain/loop.js";
import { textOutcome } from "../outcome.js";
import { type Flags, hasText, pairingKey } from "../text/flags.js";
import { expectedLines, joinLines, type Medium } from "../text/lines.js";

/** Lines around a run: room for several screens of warnings. */
const MAX_AROUND = 200;

/** The last stretch of lines that matches the sample, and the lines around it. */
export function runWithin(
  sample: Transcript,
  printed: string,
  seen: Medium,
  flags: Flags,
): { text: string; seen: Medium; aside: string[] } | undefined {
  const expected = joinLines(expectedLines(sample, seen), seen);
  const own = expected.split("\n");
  const [first, last] = [own.findIndex(hasText), own.findLastIndex(hasText)];
  const lines = printed.split("\n");
  const filled = lines.flatMap((line, at) => (hasText(line) ? at : []));
  const count = own.filter(hasText).length;
  const around = filled.length - count;
  if (count === 0 || around < 1 || around > MAX_AROUND || loopIn(printed, () => expected))
    return undefined;

  const [keys, ownKeys] = [lines.map(pairingKey), new Set(own.filter(hasText).map(pairingKey))];
  const isAlike = (at: number, ownAt: number): boolean => keys[at] === pairingKey(own[ownAt] ?? "");
  for (let skipped = around; skipped >= 0; skipped--) {
    const [from = 0, to = 0] = [filled[skipped], filled[skipped + count - 1]];
    // More of the sample's lines below are a later run, or a loop that went round again.
    if (filled.slice(skipped + count).some((at) => ownKeys.has(keys[at] ?? ""))) break;
    if (!isAlike(from, first) && !isAlike(to, last)) continue;
    // Blank lines at the run's ends cannot be told from those of the text around it.
    const run = [...own.slice(0, first), ...lines.slice(from, to + 1), ...own.slice(last + 1)];
    const text = run.join("\n");
    if (hasRightText(sample, textOutcome(text, seen, 0), flags))
      return { text, seen, aside: [...lines.slice(0, from), ...lines.slice(to + 1)] };
  }
  return undefined;
}
