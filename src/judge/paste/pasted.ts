// Output as a student brings it: redirected to a file, or copied from a screen.

import type { Failure } from "../../core/run/failure.js";
import { normalizeText } from "../../core/text/decode.js";
import { MAX_OUTPUT, MAX_PASTE, MB } from "../../core/text/limits.js";
import { isEchoed, screenOf, stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import { decide, hasRightText } from "../decide/decision.js";
import { loopIn } from "../explain/loop.js";
import { compare } from "../explain/verdict.js";
import { type Outcome, type PasteContext, type SavedOutput, textOutcome } from "../outcome.js";
import type { Sample } from "../sample.js";
import { type Flags, hasText, pairingKey, squeeze } from "../text/flags.js";
import type { Medium } from "../text/lines.js";
import {
  endOf,
  hasExitCode,
  isCommand,
  printedIn,
  type ShellSection,
  sectionsOf,
  unknownAround,
} from "./shell.js";
import { trimEnds } from "./trim.js";
import { runWithin } from "./within.js";

const TOO_MUCH: Failure = {
  kind: "flood",
  message: `too much output: more than ${MAX_OUTPUT / MB} MB (an endless loop?)`,
};
const ONLY_A_LOOP: Failure = {
  kind: "flood",
  message:
    "the copy shows only an endless loop, whose start has scrolled away. To see where it begins, check the source, or output redirected to a file",
};

/** Finds the sample's run in a saved output. */
export function readPaste(
  { transcript: sample, preamble }: Pick<Sample, "transcript" | "preamble">,
  { text: pasted, isFile, isCut, medium }: SavedOutput,
  flags: Flags,
): Outcome {
  const all = normalizeText(pasted);
  const text = preamble ? all.replace(new RegExp(preamble.pattern, "m"), "") : all;
  if (preamble && text !== all && !sharesLine(sample, text)) {
    const notStarted = `the run did not start. ${preamble.advice}`;
    return reading(sample, text, "stdout", { notStarted });
  }
  const whole = reading(sample, text, "stdout");
  if (isCut || text.length > MAX_OUTPUT) return { ...whole, failure: TOO_MUCH };
  const isStdout = isFile && medium !== "copy";
  // No terminal keeps so much, so it cannot be a copy of one.
  if (isStdout && text.length > MAX_PASTE) return whole;
  const isRight = hasRightText(sample, whole, flags);
  if (!hasText(text) && !isRight)
    return { ...whole, failure: { kind: "crash", message: "the output is empty" } };
  if (medium === "stdout" || (isStdout && isRight)) return whole;

  const screen = readScreen(sample, text, flags, !isStdout);
  // What a hole takes may look like a terminal's own lines.
  if (isRight) return { ...whole, paste: { suspect: screen.paste?.suspect } };
  if (!isStdout) return screen;
  if (decide(sample, screen, flags).passed) return { ...whole, asScreen: screen };
  return screen.seen === "stdout" ? whole : screen;
}

function sharesLine(sample: Transcript, text: string): boolean {
  const squeezed = squeeze(text);
  const lines = screenOf(sample).split("\n").map(squeeze);
  return lines.some((line) => /\p{L}/u.test(line) && squeezed.includes(line));
}

function reading(
  sample: Transcript,
  text: string,
  seen: Medium,
  paste: PasteContext = {},
): Outcome {
  return { ...textOutcome(text, seen, sample.ending), paste };
}

/** Finds the run in a terminal's text. It shows typed lines, unless its input was redirected. */
function readScreen(sample: Transcript, text: string, flags: Flags, isPasted: boolean): Outcome {
  const ownLines = `${stdoutOf(sample)}\n${screenOf(sample)}`.split("\n").filter(hasText);
  const sections = sectionsOf(text, ownLines);
  const { run, isRunAgain } = findRun(sections, ownLines);
  const printed = printedIn(run, ownLines.at(-1) ?? "");
  const isHeadless = isPasted && !run.opening;
  const aside = (seen: Medium): string[] => unknownAround(run, sections, seen);

  let read = reading(sample, printed, "stdout", { aside: aside("stdout") });
  const hasMarks = sections.length > 1;
  if (!/ [<|] /.test(run.opening?.text ?? "") && (hasMarks || sample.turns.some(isEchoed))) {
    const { text, ...paste } = trimEnds(sample, printed, run, flags, isHeadless);
    const copy = reading(sample, text, "copy", {
      ...paste,
      aside: [...paste.aside, ...aside("copy")],
    });
    // A shell would show a redirection, where an IDE does not.
    if (isCommand(run.opening) && !hasExitCode(run) && !hasRightText(sample, read, flags))
      read = copy;
    else
      read = hasMarks ? likelier(sample, flags, copy, read) : likelier(sample, flags, read, copy);
  }

  if (isPasted && !hasRightText(sample, read, flags)) {
    // Without typed lines or a prompt, this is the text of a file, which holds nothing but the run.
    const media: Medium[] = hasMarks ? ["copy", "stdout"] : ["copy"];
    const [found] = media.flatMap((seen) => runWithin(sample, printed, seen, flags) ?? []);
    if (found)
      read = reading(sample, found.text, found.seen, {
        aside: [...found.aside, ...aside(found.seen)],
      });
  }

  const { ending, trouble } = endOf(sections.slice(sections.indexOf(run) + 1), sample);
  const message = isRunAgain ? "there is more than one run here; copy only the last" : trouble;
  const loop = isHeadless ? loopIn(printed, () => screenOf(sample)) : undefined;
  const isOnlyLoop =
    loop && loop.start <= printed.indexOf("\n") && !printed.startsWith(ownLines[0] ?? "");
  const suspect = trouble || ending !== sample.ending ? run.closing?.text : undefined;
  return {
    ...read,
    transcript: { ...read.transcript, ending },
    failure: isOnlyLoop ? ONLY_A_LOOP : message ? { kind: "crash", message } : undefined,
    paste: { ...read.paste, isHeadless, suspect },
  };
}

/**
 * The reading with fewer differences, or else the one that stays right for longer, or else the first.
 * Between two wrong ones this is a guess, which only words the report.
 */
function likelier(sample: Transcript, flags: Flags, first: Outcome, second: Outcome): Outcome {
  const [one, other] = [compare(sample, first, flags), compare(sample, second, flags)];
  const [left = [], right = []] = [one, other].map(({ mistakes }) =>
    mistakes.flatMap(({ places }) => places),
  );
  // With free prompts, typed lines may pass for a part of them. A screen is then the sure reading.
  const isSurer = flags.ignorePrompts && other.kind === "match" && one.kind === "unsure";
  const lead = left.length - right.length || (right[0]?.line ?? 0) - (left[0]?.line ?? 0);
  return lead > 0 || isSurer ? second : first;
}

/**
 * The last run that an IDE has marked. Without one, the last of the sections with the most of the
 * sample's lines, and whether a later one is a run too.
 */
function findRun(
  sections: ShellSection[],
  ownLines: string[],
): { run: ShellSection; isRunAgain: boolean } {
  const marked = sections.findLast(({ opening }) => opening?.startsRun);
  if (marked) return { run: marked, isRunAgain: false };
  const own = new Set(ownLines.map(pairingKey));
  const scores = sections.map(({ lines, opening, closing }) => {
    const shared = new Set(lines.map(pairingKey).filter((key) => own.has(key))).size;
    const hasRun = lines.some(hasText) || closing?.role === "crash";
    if (opening?.role === "crash") return -1;
    return shared + Number(hasRun && !(opening?.isVague && !isCommand(opening)));
  });
  const best = scores.reduce((left, right) => Math.max(left, right));
  const index = best > 0 ? scores.lastIndexOf(best) : 0;
  const run = sections[index] ?? { lines: [] };
  const command = isCommand(run.opening) && run.opening?.text.trim();
  // Another command may share a line or two with the sample by chance, but not half as many as the run.
  const isRunAgain = sections.some(({ opening, closing, lines }, at) => {
    if (at <= index || opening?.role !== "prompt") return false;
    const isSame = opening.text.trim() === command && (closing || lines.some(hasText));
    return isSame || closing?.role === "crash" || (scores[at] ?? 0) > Math.max(2, best / 2);
  });
  return { run, isRunAgain };
}
