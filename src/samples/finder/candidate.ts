// Decides what one run's lines are: a sample, a near miss, or a listing.

import { quote } from "../../core/text/visible.js";
import { inputsOf, type Transcript } from "../../core/transcript/transcript.js";
import { compare } from "../../judge/explain/verdict.js";
import type { Recorder } from "../../judge/target.js";
import type { Flags } from "../../judge/text/flags.js";
import { NO_PROMPTS } from "../../node/native/advice.js";
import { type BlockRun, sampleAt } from "../block.js";
import type { Block } from "../pages/blocks.js";
import { commandIn } from "../pages/command.js";
import { doubtAbout } from "./doubts.js";
import { resembles } from "./lines.js";
import { errorIn, type Opening, printedIn } from "./opening.js";
import { type Attempt, searchSeeds } from "./search.js";

export interface Search {
  readonly target: Recorder;
  readonly opening: Opening;
  readonly seed: number;
  readonly flags: Flags;
  /** The names by which a command starts this program, and the other programs of its page. */
  readonly programs: { readonly own: readonly string[]; readonly others: readonly string[] };
  onSeed(tried: number): void;
}

export interface FoundRun extends BlockRun {
  /** For each turn, what the page has before the input that was neither printed nor typed. */
  readonly asides: readonly string[];
  /** How the program's run differs, if it does. */
  readonly difference?: string;
}

/** Some lines of a block that are a run of the program, or look like one. */
export interface RunCandidate {
  /** That of the first difference, or else its first. */
  readonly line: number;
  /** The first of the block's lines that is its own. */
  readonly from: number;
  /** The first of the block's lines that is not its own, if the run tells that. */
  readonly to?: number;
  /** Its run, if the inputs are certain. */
  readonly run?: FoundRun | undefined;
  /** Why it is no sample, if it is none. */
  readonly reason?: string | undefined;
  /** Only a command line speaks for it, which may be another program's. */
  readonly isUnlike?: boolean;
  /** The program began to follow it, and read at least one of its lines. */
  readonly isFollowed?: boolean;
  /** How far it is from what the program printed, if that was run. */
  readonly distance?: number;
}

/** The block's lines from `from` to `to`. Those of its run start at `body`, below any command line. */
export interface BlockLines {
  readonly from: number;
  readonly body: number;
  readonly to: number;
  readonly argv: string | undefined;
}

/** Undefined if the lines are a listing. */
export async function candidateOf(
  block: Block,
  span: BlockLines,
  first: Attempt,
  search: Search,
): Promise<RunCandidate | undefined> {
  const { from, body, argv } = span;
  const { target, opening, flags } = search;
  const all = block.lines.slice(body, span.to);
  const line = from === 0 ? block.line : (block.lines[from]?.number ?? block.line);
  const printed = printedIn(first.outcome);
  const isUnlike = !resembles(all, [...opening.lines, ...printed]);
  const { best, tried } = isUnlike
    ? { best: first }
    : await searchSeeds(all, target, first, search.onSeed);
  const { followed, outcome } = best;
  const [lines, to] = [all.slice(0, followed.used), body + followed.used];

  const { seed } = outcome.transcript;
  const seeded: Transcript = { ...followed.transcript, ...(seed !== undefined && { seed }) };
  const sample = sampleAt("", block, { from, to, transcript: seeded });
  let verdict = compare(seeded, outcome, flags, sample.lineOf);
  const read = followed.answers.filter(({ index, next }) => next > index);
  const isAllInput =
    outcome.transcript.ending === 0 &&
    read.length === lines.length &&
    lines.every(({ mark }) => mark);
  const isSame =
    verdict.passed &&
    !followed.isLost &&
    !followed.interrupted &&
    (isAllInput || resembles(lines, printedIn(outcome)));
  const { turns } = outcome.transcript;
  const isLate =
    turns[0] &&
    turns.every(({ output }) => !output) &&
    resembles(all.slice(0, 1), [opening.heldBack ?? "", printed[0] ?? ""]);
  if (!isSame && isLate) return { line, from, reason: NO_PROMPTS };
  if (!isSame && isUnlike && !argv) return undefined;
  // The first prompt alone says how a prompt is worded, and shows no run.
  if (isSame && !argv && lines.length === 1 && !seeded.turns[0] && seeded.ending === "wait")
    return undefined;

  const doubt = doubtAbout(lines, followed, outcome, isSame);
  const asides = followed.answers.map(({ aside }) => aside);
  const run = { from, to, asides, transcript: isSame ? seeded : followed.transcript };
  // `check` may run it in another way, and a command's random numbers fall anew each time.
  const again = isSame && !doubt ? await target.run(sample) : undefined;
  if (again) verdict = compare(seeded, again, flags, sample.lineOf);
  if (isSame && !doubt && verdict.passed) return { line, from, to, run };

  const [mistake] = verdict.mistakes;
  const cause = doubt?.isCause ? doubt : undefined;
  const at = cause?.line ?? mistake?.places[0].line ?? doubt?.line ?? line;
  const difference =
    cause?.words ??
    [
      again && "it matched once, but a second run differs",
      mistake?.words ?? (!outcome.failure && verdict.problem),
      !verdict.passed && errorIn(again ?? outcome),
      doubt?.words ?? (verdict.passed && "it shows nothing that the program prints"),
      tried && `the program uses random numbers, and none of ${tried} seeds gives this run`,
    ]
      .filter(Boolean)
      .join("; ");
  const reason = `${difference} (in a run${describeStart(followed.transcript)})`;
  // Code may well begin with the words of a prompt, and only a shell's prompt makes arguments certain.
  const isRun =
    !isUnlike && !block.language && (!argv || commandIn(block.lines[from]?.text)?.hasPrompt);
  const isCertain = isRun && !doubt && !outcome.failure && !verdict.passed;
  // A program with no prompt reads any text, even code, and its traceback may then quote that code.
  const isReadable = !block.language && !outcome.uncaught && !outcome.failure;
  const isFollowed =
    !isUnlike &&
    read.some(({ prompt, index }) => isReadable || prompt.trim() || lines[index]?.mark);
  return {
    line: at,
    from,
    to,
    isFollowed,
    distance: followed.distance,
    reason,
    isUnlike,
    run: isCertain ? { ...run, difference: `line ${at}: ${difference}` } : undefined,
  };
}

/** What a run was given, to follow the word "run" or "sample". */
export function describeStart(transcript: Transcript): string {
  const { argv, seed } = transcript;
  const inputs = inputsOf(transcript).map((input) =>
    input === null ? "Ctrl+D" : input ? quote(input, 20) : "Enter",
  );
  const typed = inputs[0] ? `the input ${inputs.join(", ")}` : "no input";
  return `${argv ? ` of ${argv}` : ""}, with ${typed}${seed === undefined ? "" : `, and the seed ${seed}`}`;
}
