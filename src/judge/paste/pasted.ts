// Output as a student brings it: redirected to a file, or copied from a screen.

import type { Failure } from "../../core/run/failure.js";
import { normalizeText } from "../../core/text/decode.js";
import { MAX_OUTPUT, MB } from "../../core/text/limits.js";
import { quote } from "../../core/text/visible.js";
import { isEchoed, screenOf, stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import { compare, isAccepted } from "../verdict/compare.js";
import {
  type Flags,
  hasText,
  lineKey,
  offsetAfter,
  pairingKey,
  squeeze,
} from "../verdict/flags.js";
import { expectedLines, type Medium } from "../verdict/lines.js";
import { type Outcome, textOutcome } from "../verdict/outcome.js";
import { endOf, isRunAgain, likeliest, printedIn, sectionsOf, unprovenMarks } from "./shell.js";
import { trimEnds } from "./trim.js";
import { showsTyping } from "./typed.js";

const MAX_LISTED = 12;

export function readPaste(transcript: Transcript, paste: string, flags: Flags): Outcome {
  const text = normalizeText(paste);
  const outcome = (output: string, view: Medium, failure?: Failure): Outcome => ({
    ...textOutcome(output, view, transcript.ending),
    failure,
  });
  const firstMistake = (reading: Outcome): number =>
    compare(transcript, reading, flags).mistakes[0]?.places[0].line ?? Infinity;
  if (!hasText(text))
    return outcome("", "stdout", { kind: "crash", message: "the output is empty" });
  if (text.length > MAX_OUTPUT) {
    const message = `too much output: more than ${MAX_OUTPUT / MB} MB (an endless loop?)`;
    const view = showsTyping(transcript, text) ? "copy" : "stdout";
    return outcome(text, view, { kind: "flood", message });
  }

  const screen = screenOf(transcript);
  const ownLines = `${stdoutOf(transcript)}\n${screen}`.split("\n").filter(hasText);
  const own = new Set(ownLines.map(pairingKey));
  const likeness = (lines: string[]): number =>
    new Set(lines.map(pairingKey).filter((key) => own.has(key))).size;
  const sections = sectionsOf(text, ownLines);
  // What a [[:skip]] stands for may look like a shell's lines.
  const whole = outcome(untilWait(transcript, text), "stdout");
  const isPromptsOnly = sections.every(({ closing }) => !closing || closing.role === "prompt");
  if (isPromptsOnly && isAccepted(transcript, whole, flags)) return whole;
  const run = likeliest(sections, likeness);
  const printed = printedIn(run, own);
  const asStdout = outcome(untilWait(transcript, printed), "stdout");
  const isOnScreen = sections.length > 1 && !/ [<|] /.test(run.opening?.text ?? "");
  const asCopy = (): Outcome => outcome(trimEnds(transcript, printed, run).text, "copy");
  // Where no typed line tells, the reading that stays right for longer is the true one.
  const isCopyCloser = (): boolean => {
    const typed = transcript.turns.find(isEchoed)?.input;
    if (!isOnScreen && typed === undefined) return false;
    // A shell shows a redirection, where an IDE does not.
    const isTypedInto = isOnScreen && typed && run.opening && run.closing?.role !== "remark";
    if (isTypedInto && !isAccepted(transcript, asStdout, flags)) return true;
    const [copy, stdout] = [firstMistake(asCopy()), firstMistake(asStdout)];
    return copy === stdout ? isOnScreen && copy < Infinity : copy > stdout;
  };
  const isCopy = showsTyping(transcript, printed) ?? isCopyCloser();

  const trimmed = isCopy ? trimEnds(transcript, printed, run) : undefined;
  const later = sections.slice(sections.indexOf(run) + 1);
  const end = endOf(later, transcript);
  const others = sections.filter((each) => each !== run && each.opening?.role !== "crash");
  // In a file, all text is the program's.
  const unproven = isCopy ? [] : unprovenMarks(run, sections);
  const vague = later.map(({ opening }) =>
    opening?.isVague && opening.pattern !== run.opening?.pattern ? opening.text : "",
  );
  const unknown = [
    ...(trimmed?.aside ?? []),
    ...others.flatMap(({ lines }) => lines),
    ...(unproven.length > 0 ? unproven : vague),
  ].filter(hasText);
  const isTwice =
    isRunAgain(run, later) || likeness(unknown) > Math.max(2, likeness(run.lines) / 2);
  const trouble = isTwice ? "there is more than one run here; copy only the last" : end.trouble;
  const read = trimmed ? outcome(trimmed.text, "copy") : asStdout;
  return {
    ...read,
    transcript: { ...read.transcript, ending: end.ending },
    failure: trouble ? { kind: "crash", message: trouble } : undefined,
    doubts: unknown.length > 0 ? [unknownText(unknown)] : [],
    notes: isCopy ? [copyNote(transcript, flags)] : [],
  };
}

/** A file of input ends where a transcript waits; what the program made of that does not count. */
function untilWait(transcript: Transcript, text: string): string {
  if (transcript.ending !== "wait") return text;
  const expected = stdoutOf(transcript);
  const spaces = expected.length - expected.trimEnd().length;
  return text.slice(0, offsetAfter(text, squeeze(expected).length, spaces));
}

function unknownText(lines: string[]): string {
  const cited = lines.slice(0, MAX_LISTED).map((line) => quote(line.trim()));
  const more = lines.length > MAX_LISTED ? ` and ${lines.length - MAX_LISTED} more lines` : "";
  return `this stands before or after the run, and was set aside: ${cited.join(", ")}${more}. If your program printed any of that, an autograder will fail it. To be sure, check the source, or output redirected to a file.`;
}

function copyNote(transcript: Transcript, flags: Flags): string {
  const unseen = expectedLines(transcript, "screen")
    .filter(({ text, typed }) => !typed && lineKey(text, flags).endsWith(" "))
    .map(({ number }) => number);
  const where = unseen.slice(0, MAX_LISTED).join(", ") + (unseen.length > MAX_LISTED ? ", …" : "");
  const note =
    "Read as a copy of the screen, which may hide blank lines at its ends, and spaces at the end of a line.";
  return where
    ? `${note} The sample has such spaces, which count in a file, at line ${where}.`
    : note;
}
