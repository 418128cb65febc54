// The ends of a copy, where no prompt shows what is the program's.

import { screenOf, type Transcript } from "../../core/transcript/transcript.js";
import { hasRightText } from "../decide/decision.js";
import { loopIn } from "../explain/loop.js";
import { sideBySide } from "../explain/verdict.js";
import { textOutcome } from "../outcome.js";
import { type Flags, hasText } from "../text/flags.js";
import { contentOf, expectedLines } from "../text/lines.js";
import { isCommand, type ShellSection } from "./shell.js";

/** A terminal or an IDE adds less than a screen after a run. More lines are the program's. */
const MAX_ASIDE = 24;

/**
 * Sets aside what stands before the sample's first line and after its last, and gives the copy the
 * sample's own blank lines there. One that `isHeadless` also gets the first lines that it lacks.
 */
export function trimEnds(
  sample: Transcript,
  text: string,
  { opening, closing }: ShellSection,
  flags: Flags,
  isHeadless: boolean,
): { text: string; aside: string[]; startsAt?: number | undefined } {
  const expected = expectedLines(sample, "copy");
  const own = expected.map((line) => contentOf(line, "copy"));
  const loop = loopIn(text, () => screenOf(sample));
  const rows = sideBySide(sample, textOutcome(loop?.before ?? text, "copy", 0));
  const filled = rows.filter(({ expected }) => expected && hasText(contentOf(expected, "copy")));
  const [first, last] = [filled[0]?.actual, loop ? undefined : filled.at(-1)?.actual];
  const lines = text.replaceAll("\u00a0", " ").split("\n");
  const aside: string[] = [];

  const end = last ? last.number + last.text.split("\n").length - 1 : 0;
  const isEndShown = closing && (!closing.isVague || isCommand(opening));
  const rest = lines.slice(end).filter(hasText);
  // Some shells start a new line by themselves, so there the last blank lines cannot be counted.
  const isUncounted = closing?.breaks === "maybe" || !closing;
  if (last && (rest[0] ? !isEndShown && rest.length <= MAX_ASIDE : isUncounted)) {
    aside.push(...rest);
    lines.splice(end, Infinity, ...own.slice(own.findLastIndex(hasText) + 1));
  }
  if (isCommand(opening)) return { text: lines.join("\n"), aside };

  const lacking = own.filter(hasText).length - lines.filter(hasText).length;
  if (isHeadless && lacking > 0) {
    const from = own.flatMap((line, at) => (hasText(line) ? [at] : []))[lacking] ?? 0;
    const padded = [...own.slice(0, from), ...lines.slice(lines.findIndex(hasText))].join("\n");
    if (hasRightText(sample, textOutcome(padded, "copy", 0), flags))
      return { text: padded, aside, startsAt: expected[from]?.number };
  }
  const before = first
    ? lines.splice(0, first.number - 1, ...own.slice(0, own.findIndex(hasText)))
    : [];
  return { text: lines.join("\n"), aside: [...before.filter(hasText), ...aside] };
}
