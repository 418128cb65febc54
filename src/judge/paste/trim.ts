import { screenOf, type Transcript } from "../../core/transcript/transcript.js";
import { loopIn } from "../explain/loop.js";
import { sideBySide } from "../verdict/compare.js";
import { hasText } from "../verdict/flags.js";
import { contentOf, expectedLines, type Line } from "../verdict/lines.js";
import { textOutcome } from "../verdict/outcome.js";
import type { Section } from "./shell.js";

/** Lines after the run, besides as many as a second run would have. */
const MAX_ASIDE = 24;

/** Sets aside what a copy has before the sample's first line and after its last. */
export function trimEnds(
  transcript: Transcript,
  text: string,
  { opening, closing }: Section,
): { text: string; aside: string[] } {
  const isFilled = (line?: Line): boolean => !!line && hasText(contentOf(line, "copy"));
  const expected = expectedLines(transcript, "copy");
  const loop = loopIn(text, screenOf(transcript));
  const rows = sideBySide(transcript, textOutcome(loop?.before ?? text, "copy", 0));
  const filled = rows.filter((row) => isFilled(row.expected));
  const [first, last] = [filled[0]?.actual, loop ? undefined : filled.at(-1)?.actual];
  const lines = text.replaceAll("\u00a0", " ").split("\n");
  const start = first ? first.number - 1 : 0;
  let end = last ? last.number + last.text.split("\n").length - 1 : lines.length;
  // So much more is no remark of a shell's or an IDE's, unless it is a second run.
  if (lines.length - end > expected.length + MAX_ASIDE) end = lines.length;
  const [before, after] = [lines.slice(0, start), lines.slice(end)];

  // Blank lines at an end count only where a known line shows the run's edge.
  const isStartShown = !first || (opening?.role === "prompt" && !before.some(hasText));
  const isEndShown = !!closing && closing.breaks !== "maybe" && !after.some(hasText);
  const blanks = (count: number): string[] => Array(count).fill("");
  const leading = isStartShown ? before : blanks(expected.findIndex(isFilled));
  const trailing =
    isEndShown || !last ? after : blanks(expected.length - 1 - expected.findLastIndex(isFilled));
  return {
    text: [...leading, ...lines.slice(start, end), ...trailing].join("\n"),
    aside: [...before, ...after],
  };
}
