// Output as a student brings it: redirected to a file, or copied from a screen.

import { Failure } from "../run/failure.js";
import { normalizeText } from "../text/decode.js";
import { quote } from "../text/visible.js";
import { stdinOf, stdoutOf, type Transcript } from "../transcript/transcript.js";
import { offsetAfter, type Row } from "./align.js";
import { compare, sideBySide } from "./compare.js";
import { type Flags, squeeze } from "./flags.js";
import { contentOf, expectedLines, type Line, type View } from "./lines.js";
import { type Outcome, textOutcome } from "./outcome.js";
import { sharedEnds } from "./pair.js";

/** The prompt of a Unix shell, PowerShell or cmd, alone or before a command. */
const SHELL = /^(?:[$%❯➜](?: |$)|\S.{0,80}[$%#](?: \S*[./]| *$)|(?:PS )?[A-Z]:\\.{0,200}>)/;
/** What a shell or a runtime prints when a program dies. */
const CRASH = /segmentation fault|core dumped|\baborted\b|abort trap|terminate called|^Traceback/i;
export const ASIDE_WARNING = "If your program printed any of that, an autograder will fail it.";
const MAX_LISTED = 12;

export function readPaste(transcript: Transcript, paste: string, flags: Flags): Outcome {
  const text = normalizeText(paste);
  const read = (output: string, view: View, trouble?: string): Outcome => ({
    ...textOutcome(output, view, transcript.ending),
    failure: trouble ? new Failure("crash", trouble) : undefined,
  });
  if (text.trim() === "") return read("", "stdout", "the output is empty");
  const asStdout = read(untilWait(transcript, text), "stdout");
  if (compare(transcript, asStdout, flags).passed) return asStdout;

  // A screen shows itself by the typed input in it, or by the command before it.
  const hasCommand = SHELL.test(/\S.*/.exec(text)?.[0] ?? "");
  const stdin = stdinOf(transcript);
  if (!stdin && !hasCommand) return asStdout;
  const asCopy = read(text, "copy");
  const rows = { stdout: sideBySide(transcript, asStdout), copy: sideBySide(transcript, asCopy) };
  const lead = distance(rows.stdout, "stdout") - distance(rows.copy, "copy");
  // A tie with inputs to account for means that they were found, at the very start or end.
  const isFound = lead > 0 || (lead === 0 && stdin.trim() !== "");
  const isCopy = !stdin || isFound || compare(transcript, asCopy, flags).passed;
  if (!isCopy && !hasCommand) return asStdout;

  const view = isCopy ? "copy" : "stdout";
  const expected = expectedLines(transcript, view);
  const { run, before, after } = findRun(expected, rows[view], text.split("\n"));
  // With the input piped in, only the shell's own lines are sure to be no part of the output.
  if (!isCopy && !before.concat(after).every((line) => SHELL.test(line))) return asStdout;
  const crash = after.find((line) => CRASH.test(line));
  const crashed = crash && `the program crashed: ${quote(crash.trim())}`;
  const aside = new Set(before.concat(after));
  const repeats = run.filter((line) => aside.has(line)).length;
  const isTwice = repeats > 2 && repeats > run.filter(hasText).length / 2;
  const trouble = isTwice ? "there is more than one run here; copy only the last" : crashed;
  const notes = [
    ...(isCopy
      ? [
          "Read as a copy of the screen, so trailing spaces and blank lines at its ends do not count.",
        ]
      : []),
    ...listed("before", before),
    ...listed("after", after),
    ...([...aside].every((line) => SHELL.test(line)) ? [] : [ASIDE_WARNING]),
  ];
  return { ...read(run.join("\n"), view, trouble), notes };
}

/** A file of input ends where a transcript waits; what the program made of that does not count. */
function untilWait(transcript: Transcript, text: string): string {
  if (transcript.ending !== "wait") return text;
  const expected = stdoutOf(transcript);
  const spaces = expected.length - expected.trimEnd().length;
  return text.slice(0, offsetAfter(text, squeeze(expected).length, spaces));
}

/** How many characters of the transcript go unmatched, or how many inputs are not there. */
function distance(rows: readonly Row[], view: View): number {
  let total = 0;
  for (const { expected, actual } of rows) {
    if (!expected) continue;
    const [wanted = "", got = ""] = [expected, actual].map(
      (line) => line && squeeze(contentOf(line, view)),
    );
    const { start, end } = sharedEnds(wanted, got);
    total += Math.max(wanted.length, got.length) - start - end;
    // Nothing shows that Enter alone was typed, except the line that it ends.
    if (!actual && !wanted) total += 0.5;
  }
  const firstExpected = rows.findIndex(({ expected }) => expected?.text);
  const lastExpected = rows.findLastIndex(({ expected }) => expected?.text || expected?.typed);
  for (const { expected, actual } of rows.slice(firstExpected, lastExpected)) {
    if (actual && !expected) total += squeeze(actual.text).length || 0.5;
  }
  return total;
}

/** Splits off what stands before the first line and after the last that the transcript has. */
function findRun(
  expected: readonly Line[],
  rows: readonly Row[],
  lines: string[],
): Record<"run" | "before" | "after", string[]> {
  const isFilled = (line?: Line): boolean => !!line && squeeze(contentOf(line, "copy")) !== "";
  const isPaired = ({ expected, actual }: Row): boolean => isFilled(expected) && isFilled(actual);
  const [first, last] = [rows.find(isPaired)?.actual, rows.findLast(isPaired)?.actual];
  if (!first || !last) return { run: lines, before: [], after: [] };
  const end = last.number + last.text.split("\n").length - 1;
  const [before, after] = [lines.slice(0, first.number - 1), lines.slice(end)];

  // A blank line at either end can be missed only where other text shows the run's edge.
  const blanks = (wanted: number, outside: string[], own: number): string[] => {
    const present = outside.findIndex(hasText);
    return Array(present < 0 ? wanted : Math.min(wanted, present + own)).fill("");
  };
  const leading = blanks(expected.findIndex(isFilled), before.toReversed(), 0);
  const trailing = blanks(expected.length - 1 - expected.findLastIndex(isFilled), after, 1);
  const run = [...leading, ...lines.slice(first.number - 1, end), ...trailing];
  return { run, before: before.filter(hasText), after: after.filter(hasText) };
}

function hasText(line: string): boolean {
  return line.trim() !== "";
}

function listed(side: "before" | "after", filled: string[]): string[] {
  if (filled.length === 0) return [];
  const cited = filled.slice(0, MAX_LISTED).map((line) => quote(line.trim()));
  const more = filled.length > MAX_LISTED ? ` and ${filled.length - MAX_LISTED} more lines` : "";
  return [`Set aside ${side} the run: ${cited.join(", ")}${more}.`];
}
