// Where an autograder, which runs GNU diff on stdout, may disagree with the verdict.

import type { Rules } from "../explain/findings.js";
import { MAX_EXTRA_LINES, mistakesIn } from "../explain/mistakes.js";
import { align, type Row } from "./align.js";
import { lineKey, matches } from "./flags.js";
import { joinLines, type Line, numberedLines } from "./lines.js";

/** Blank lines further apart than so many lines of text are not taken for each other. */
const REACH = 50;

/** For output that the flags accept. */
export function doubtsAbout(expected: Line[], output: string, rules: Rules): string[] {
  if (!rules.flags.ignoreBlankLines || output === joinLines(expected, rules.view)) return [];
  if (rules.view === "stdout") return movedBlankLine(expected, output, rules);
  if (rules.view === "screen") return [];

  const stdout = stdoutBehind(
    align(expected, numberedLines(output, expected.length + MAX_EXTRA_LINES), "copy"),
  );
  // Spaces were judged on the screen; what is left to see is where the lines break.
  const flags = { ...rules.flags, ignoreAllSpace: true };
  if (matches(joinLines(expected, "stdout"), stdout, flags)) {
    return movedBlankLine(expected, stdout, { ...rules, flags });
  }
  const [first] = mistakesIn(expected, stdout, { ...rules, flags, view: "stdout" }).mistakes;
  const where = first ? `at line ${first.places[0].line}, ${first.words}` : "lines break elsewhere";
  return [
    `${where}. An autograder sees no typed input and no Enter, so for it this changes where a line ends, and it may reject that even with -B.`,
  ];
}

/** For a copy of a screen that differs. */
export function hopeFor(expected: Line[], rows: readonly Row[], { view, flags }: Rules): string[] {
  if (view !== "copy" || !matches(joinLines(expected, "stdout"), stdoutBehind(rows), flags))
    return [];
  return [
    "Only the place of the typed input differs. An autograder sees no typed input, so it may accept this. To be sure, check the source, or output redirected to a file.",
  ];
}

/** A copy of a screen without its typed input. */
function stdoutBehind(rows: readonly Row[]): string {
  const lines = rows.flatMap(({ expected, actual }) => {
    // A prompt that ends its line has lost its last space to the clipboard.
    const isBroken = expected && actual?.text === `${expected.text.trimEnd()}\n`;
    if (isBroken) return { ...actual, text: `${expected.text}\n` };
    return actual ?? (expected ? [] : { text: "", number: 0 });
  });
  return joinLines(lines, "stdout");
}

/**
 * GNU diff pairs as many lines as it can, blank ones too, and only then overlooks the blank ones that
 * are left. So it rejects a text where giving up some lines lets it pair as many blank ones.
 */
function movedBlankLine(expected: Line[], stdout: string, { flags }: Rules): string[] {
  const gapsOf = (text: string): RegExpExecArray[] => [
    ...`${lineKey(text, flags)}$`.matchAll(/(\n*)([^\n]+)\n?/g),
  ];
  const [wanted, got] = [gapsOf(joinLines(expected, "stdout")), gapsOf(stdout)];
  const surplus = wanted.map((gap, at) => (got[at]?.[1]?.length ?? 0) - (gap[1]?.length ?? 0));
  const index = surplus.findIndex((count, from) => {
    if (count === 0) return false;
    const crossed = new Set<string | undefined>();
    let [extra, lacking] = [0, 0];
    return surplus.slice(from, from + REACH).some((each, step) => {
      if (step > 0) crossed.add(wanted[from + step - 1]?.[2]);
      [extra, lacking] = [extra + Math.max(each, 0), lacking + Math.max(-each, 0)];
      return step > 0 && Math.min(extra, lacking) >= crossed.size;
    });
  });
  if (index < 0) return [];
  const breaks = wanted
    .slice(0, index + 1)
    .reduce((sum, gap) => sum + (gap[1]?.length ?? 0), index);
  const line = expected.filter(({ typed }) => typed === undefined)[breaks] ?? expected.at(-1);
  return [
    `a blank line is on the other side of line ${line?.number}. GNU diff -B, which autograders use, may reject that.`,
  ];
}
