// Why an autograder may fail a run in which no mistake is found. A doubt makes a verdict unsure.

import { quote } from "../../core/text/visible.js";
import type { ShownFile, Transcript } from "../../core/transcript/transcript.js";
import { mediumOf, type Outcome, textOf } from "../outcome.js";
import { align, type Row } from "../text/align.js";
import { type Flags, hasText, lineKey, matches } from "../text/flags.js";
import {
  actualText,
  expectedLines,
  joinLines,
  type Line,
  MAX_EXTRA_LINES,
  numberedLines,
} from "../text/lines.js";
import { hasHoles } from "./holes/holes.js";

/** A sentence or, where it must name a line of the sample, the facts for one. */
export type Doubt =
  | string
  /** A blank line is on the other side of this line of the transcript. */
  | { readonly blankLineAt: number }
  /** A screen matches, but the stdout behind it breaks its lines elsewhere. */
  | { readonly brokenOtherwise: { expected: Line[]; stdout: string; flags: Flags } };

/** diff would have to give up so many lines of text to pair two blank ones, which it never does. */
const REACH = 50;
/** A longer list does not fit in a sentence. */
const MAX_LISTED = 12;
export const TO_BE_SURE = "To be sure, check the source, or output redirected to a file.";

export const ONLY_ON_TERMINAL =
  'This matches on a terminal, but an autograder has none. It may not read what you print to stderr, it has no system("pause") or system("cls"), and isatty() is false there. Ask your course what counts.';
export const ONLY_AS_SCREEN =
  "This matches only if it is a copy of your screen. If your program wrote this file, it prints what the sample does not, such as its own input, and an autograder will fail it.";

export const UNSEEN_PROMPTS =
  "Your prompts may have any words, but this output does not show where they end, so a mistake next to one may have passed. To be sure, check the source.";

export const unseenFiles = (files: readonly ShownFile[]): string =>
  `The output is right, but it does not show ${listed(files.map(({ name }) => name))}, which the sample's run also leaves. To have that checked, check the source.`;

export function listed(items: readonly (string | number)[]): string {
  return items.slice(0, MAX_LISTED).join(", ") + (items.length > MAX_LISTED ? ", …" : "");
}

/** The doubts that come of how the run was seen, whatever it printed. */
export function doubtsOn({ differences = [], paste = {} }: Outcome): string[] {
  const { aside = [], suspect, startsAt } = paste;
  const cited = listed(
    aside
      .filter(hasText)
      .slice(0, MAX_LISTED + 1)
      .map((line) => quote(line.trim())),
  );
  return [
    ...differences,
    cited &&
      `This stands before or after the run, and was set aside: ${cited}. If your program printed any of that, an autograder will fail it. ${TO_BE_SURE}`,
    suspect &&
      `The line ${quote(suspect)} may be your terminal saying that the program crashed. ${TO_BE_SURE}`,
    startsAt &&
      `The copy starts at line ${startsAt} of the sample, so the lines before that were not checked. They may have scrolled away; if your program does not print them, an autograder will fail it. ${TO_BE_SURE}`,
  ].filter((doubt): doubt is string => !!doubt);
}

/** For output that -B accepts here: where GNU diff, which an autograder runs on stdout, may not. */
export function doubtsOnBlankLines(sample: Transcript, outcome: Outcome, given: Flags): Doubt[] {
  const medium = mediumOf(outcome);
  // A sample with holes is not one that an autograder could give to diff.
  if (!given.ignoreBlankLines || medium === "screen" || hasHoles(sample)) return [];
  const expected = expectedLines(sample, medium);
  const output = actualText(textOf(outcome), medium);
  if (output === joinLines(expected, medium)) return [];
  if (medium === "stdout") return movedBlankLine(expected, output, given);

  const stdout = stdoutBehind(
    align(expected, numberedLines(output, expected.length + MAX_EXTRA_LINES), "copy"),
  );
  // Spaces were judged on the screen; what is left to see is where the lines break.
  const flags = { ...given, ignoreAllSpace: true };
  return matches(joinLines(expected, "stdout"), stdout, flags)
    ? movedBlankLine(expected, stdout, flags)
    : [{ brokenOtherwise: { expected, stdout, flags } }];
}

/** A copy of a screen without its typed input. */
export function stdoutBehind(rows: readonly Row[]): string {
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
function movedBlankLine(expected: Line[], stdout: string, flags: Flags): Doubt[] {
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
  return [{ blankLineAt: line?.number ?? 1 }];
}
