// Whether a run repeats its sample. This alone decides; explain/ only puts the answer in words.

import { screenOf, type Transcript } from "../../core/transcript/transcript.js";
import { mediumOf, type Outcome, textOf } from "../outcome.js";
import { type Flags, matches } from "../text/flags.js";
import { actualText, expectedLines, joinLines, type Line } from "../text/lines.js";
import {
  type Doubt,
  doubtsOn,
  doubtsOnBlankLines,
  ONLY_AS_SCREEN,
  ONLY_ON_TERMINAL,
  UNSEEN_PROMPTS,
  unseenFiles,
} from "./doubts.js";
import { type FileRun, fileRunOf } from "./files.js";
import { showsTurns, withFreeParts } from "./free/free.js";
import { withOpenPrompts } from "./free/prompts.js";
import { abridged, fillHoles, fits, fitsHoles, hasHoles, openEnded } from "./holes/holes.js";

export interface Decision {
  /** "unsure": no mistake was found, but the real tools may find one. `doubts` say why. */
  readonly kind: "match" | "differs" | "unsure";
  /** Whether the command line exits with 0. */
  readonly passed: boolean;
  /** The run that it rests on. */
  readonly outcome: Outcome;
  /** The two texts, if they differ. */
  readonly texts?: DifferingTexts | undefined;
  /** Set if the text is right, but this input, counted from 1, was read at another place in it. */
  readonly misread?: number | undefined;
  /** Set if the run is right, but not a file that it leaves. A missing one has no `decision`. */
  readonly file?: (FileRun & { readonly decision?: Decision }) | undefined;
  readonly doubts: readonly Doubt[];
}

export interface DifferingTexts {
  /** The sample's lines, with their holes filled from the output. */
  readonly expected: Line[];
  readonly got: string;
  /** Set if both lack the middle of a long [[:skip]]. */
  readonly isAbridged: boolean;
}

/** Of a run that would not end, this much more than the sample has is looked at: enough to see a loop. */
const OVERRUN = 30_000;

export function decide(sample: Transcript, outcome: Outcome, flags: Flags): Decision {
  const decision = decideOn(sample, outcome, flags);
  const other = outcome.onTerminal ?? outcome.asScreen;
  const second = other && !decision.passed ? decideOn(sample, other, flags) : undefined;
  if (!second?.passed) return decision;
  const why = outcome.onTerminal ? ONLY_ON_TERMINAL : ONLY_AS_SCREEN;
  const doubts = [...new Set([why, ...decision.doubts, ...second.doubts])];
  return { ...second, kind: "unsure", doubts };
}

function decideOn(sample: Transcript, outcome: Outcome, flags: Flags): Decision {
  const decision = decideOnRun(sample, outcome, flags);
  if (!decision.passed || !sample.files) return decision;
  if (!outcome.files)
    return { ...decision, kind: "unsure", doubts: [...decision.doubts, unseenFiles(sample.files)] };
  for (const shown of sample.files) {
    const file = fileRunOf(shown, outcome);
    const own = file.outcome && decideOnText(file.sample, file.outcome, flags);
    if (!own?.passed)
      return { ...decision, kind: "differs", passed: false, file: { ...file, decision: own } };
  }
  return decision;
}

/** Without the turns, a free prompt can only be a hole, which may take in more than a prompt. */
function decideOnRun(sample: Transcript, outcome: Outcome, flags: Flags): Decision {
  const exact = decideOnText(sample, outcome, flags);
  if (!exact.texts || !flags.ignorePrompts || showsTurns(outcome)) return exact;
  const inLine = decideOnText(withOpenPrompts(sample, false), outcome, flags);
  // On a screen, a prompt's line ends with what was typed.
  if (!inLine.texts && outcome.seen !== "stdout") return inLine;
  const open = decideOnText(withOpenPrompts(sample, true), outcome, flags);
  if (open.texts) return inLine;
  return open.passed ? { ...open, kind: "unsure", doubts: [UNSEEN_PROMPTS, ...open.doubts] } : open;
}

function decideOnText(sample: Transcript, given: Outcome, flags: Flags): Decision {
  const outcome = isEndless(given) ? given : withFreeParts(sample, given, flags);
  const { transcript: run, seen, failure, paste } = outcome;
  if (paste?.notStarted)
    return { kind: "unsure", passed: false, outcome, doubts: [paste.notStarted] };
  const start = startOf(sample, outcome);
  const texts = differingTexts(sample, start, flags);
  const isRight = !texts && !failure && run.ending === sample.ending;
  const misread = isRight && seen === "turns" ? misreadAt(sample, run, flags) : undefined;
  const passed = isRight && !misread;
  const doubts = [
    ...(texts || misread ? [] : doubtsOnBlankLines(sample, start, flags)),
    ...doubtsOn(outcome),
  ];
  const kind = !passed ? "differs" : doubts.length > 0 ? "unsure" : "match";
  return { kind, passed, outcome, texts, misread, doubts };
}

export const isEndless = ({ failure }: Outcome): boolean =>
  failure?.kind === "flood" || failure?.kind === "timeout";

/** The outcome, without most of an endless loop's output. */
export function startOf(sample: Transcript, outcome: Outcome): Outcome {
  if (!isEndless(outcome)) return outcome;
  const output = outcome.transcript.output.slice(0, screenOf(sample).length + OVERRUN);
  return { ...outcome, transcript: { ...outcome.transcript, output } };
}

/** If the sample ends while the program waits, what it prints after piped input has run out is ignored. */
export function asCompared(sample: Transcript, { paste, seen }: Outcome): Transcript {
  return paste && seen === "stdout" && sample.ending === "wait" ? openEnded(sample) : sample;
}

/** Undefined if the output is right. */
export function differingTexts(
  given: Transcript,
  outcome: Outcome,
  flags: Flags,
): DifferingTexts | undefined {
  const [sample, medium] = [asCompared(given, outcome), mediumOf(outcome)];
  if (hasHoles(sample) && fitsHoles(sample, outcome, flags)) return undefined;
  const ifDifferent = (
    filled: Transcript,
    got: string,
    isAbridged: boolean,
  ): DifferingTexts | undefined => {
    const expected = expectedLines(filled, medium);
    const isSame = matches(joinLines(expected, medium), got, flags);
    return isSame ? undefined : { expected, got, isAbridged };
  };
  // On a screen, the width of a tab is known only once the holes before it are filled.
  const [filled, got] = [fillHoles(sample, outcome, flags), actualText(textOf(outcome), medium)];
  const short = medium === "stdout" && hasHoles(sample) && abridged(filled, got);
  // Only the whole texts can pass.
  return (short && ifDifferent(...short, true)) || ifDifferent(filled, got, false);
}

/** Whether the output alone is right, however the run ended. */
export function hasRightText(sample: Transcript, outcome: Outcome, flags: Flags): boolean {
  return !differingTexts(sample, withFreeParts(sample, outcome, flags), flags);
}

/** The number of the first input that the program read after other output than it should. */
function misreadAt(sample: Transcript, actual: Transcript, flags: Flags): number | undefined {
  const index = sample.turns.findIndex((turn, index) => {
    const printed = actual.turns[index]?.output;
    if (turn.input === null || printed === turn.output) return false;
    return printed === undefined || !fits([[turn], printed], "stdout", flags);
  });
  return index < 0 ? undefined : index + 1;
}
