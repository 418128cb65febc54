// What may help the reader of a verdict, besides the mistakes. Advice decides nothing.

import { quote } from "../../core/text/visible.js";
import { inputsOf, stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import { listed, stdoutBehind, TO_BE_SURE } from "../decide/doubts.js";
import type { Outcome } from "../outcome.js";
import type { Row } from "../text/align.js";
import { acceptingFlags, lineKey, matches } from "../text/flags.js";
import { expectedLines, joinLines, type Line } from "../text/lines.js";
import type { Rules } from "./findings.js";
import type { Mistake } from "./mistakes.js";

export const ADVICE = {
  start: "",
  crash: "Your program crashed. Look at what it does just after the last line that it printed.",
  timeout: "Your program never finished. Look for a loop whose condition stays true.",
  flood: "Your program is in an endless loop. Look for a loop whose condition stays true.",
  read: "Your program asks for more input than this sample has. Look for one read too many, or a loop that goes round once too often.",
  exit: "Your program ended with another exit code than the sample. That comes from an error, or from what main returns.",
  random:
    "This sample uses random numbers. If the wording is right, the program may draw them in another way than the sample's did: with another function, in another order, or more often. Then the sample's inputs no longer fit.",
  scrolled:
    "No command stands above this copy, so its start may have scrolled away. If so, copy the whole run, or redirect the output to a file.",
  typing: `Only the place of the typed input differs. An autograder sees no typed input, so it may accept this. ${TO_BE_SURE}`,
  copy: "Read as a copy of the screen, which may hide blank lines at its ends, and spaces at the end of a line.",
};

export const unseededAdvice = (source: string): string =>
  `The program uses ${source}, whose random numbers no seed can fix, so no run of it can be repeated.`;

/** Whether other random numbers could explain these mistakes. */
export function mayBeChance({ seed }: Transcript, mistakes: readonly Mistake[]): boolean {
  return seed !== undefined && mistakes.some(({ isWording, isLoop }) => isWording && !isLoop);
}

export function isReadPast(sample: Transcript, run: Transcript): boolean {
  return inputsOf(run).includes(null) && !inputsOf(sample).includes(null);
}

/** A read that stops at the first space, in C++ or in C. */
const READS_WORD = /\bcin\s*>>|\bscanf\s*\(\s*"[^"]*%\d*s/;

/** A line of several words that the program seems to have taken only the first of. */
function halfReadLine(sample: Transcript, { transcript: run, code }: Outcome): string | undefined {
  const [wanted, printed] = [stdoutOf(sample), stdoutOf(run)];
  const [typed, read] = [inputsOf(sample), inputsOf(run)];
  const line = typed.find((line, index) => {
    const word = /^\s*(\p{L}\S*)\s+\S/u.exec(line ?? "")?.[1];
    if (!line || !word || index >= read.length || printed.includes(line)) return false;
    const isLastRead = index === read.length - 1 && index < typed.length - 1;
    return wanted.includes(line) && (printed.includes(word) || isLastRead);
  });
  const readsWord = (bytes: Uint8Array): boolean =>
    READS_WORD.test(new TextDecoder("latin1").decode(bytes));
  return line && [...(code?.values() ?? [])].some(readsWord) ? line : undefined;
}

const halfReadAdvice = (line: string): string =>
  `Your program seems to read only the first word of ${quote(line)}. cin >> and scanf's %s stop at a space, and leave the rest of the line for the next read. For a whole line, use getline or fgets.`;

/** On how the run went, and how it was seen. */
export function adviceOnRun(
  sample: Transcript,
  outcome: Outcome,
  mistakes: readonly Mistake[],
  rules: Rules,
): string[] {
  const { transcript: run, failure, uncaught, code, paste, seen } = outcome;
  const advice: string[] = [];
  if (paste?.isHeadless && mistakes[0]?.places[0].from === 0) advice.push(ADVICE.scrolled);
  if (outcome.unseeded && mistakes[0]) advice.push(unseededAdvice(outcome.unseeded));
  else if (mayBeChance(sample, mistakes)) advice.push(ADVICE.random);
  else if (code && (mistakes[0] || failure || run.ending !== sample.ending)) {
    const halfRead = halfReadLine(sample, outcome);
    if (halfRead) advice.push(halfReadAdvice(halfRead));
    else if (isReadPast(sample, run)) advice.push(ADVICE.read);
    else if (run.ending !== sample.ending && !failure && !uncaught) advice.push(ADVICE.exit);
    if (failure && !(failure.kind === "crash" && failure.source)) advice.push(ADVICE[failure.kind]);
  }
  if (seen !== "copy") return advice;
  const unseen = expectedLines(sample, "screen")
    .filter(({ text, typed }) => !typed && lineKey(text, rules.flags).endsWith(" "))
    .map(({ number }) => rules.lineOf(number));
  const where = ` The sample has such spaces, which count in a file, at line ${listed(unseen)}.`;
  return [...advice, ADVICE.copy + (unseen.length > 0 ? where : "")];
}

/** For output that differs: what would accept it all the same. */
export function adviceOnText(
  expected: Line[],
  output: string,
  rows: readonly Row[],
  { medium, flags }: Rules,
): string[] {
  const isTyping =
    medium === "copy" && matches(joinLines(expected, "stdout"), stdoutBehind(rows), flags);
  const milder = acceptingFlags(joinLines(expected, medium), output);
  return [
    ...(isTyping ? [ADVICE.typing] : []),
    ...(milder ? [`Only a check with ${milder} would overlook this.`] : []),
  ];
}
