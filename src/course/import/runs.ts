// A block's lines as the runs in it, and the text between them that is none.

import { isRunError } from "../../core/run/failure.js";
import { Run } from "../../core/run/run.js";
import { messageOf } from "../../core/text/errors.js";
import { stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Recorder } from "../../judge/target.js";
import { compare, type Verdict } from "../../judge/verdict/compare.js";
import type { Outcome } from "../../judge/verdict/outcome.js";
import type { Block, PageLine } from "../pages/blocks.js";
import { commandIn, requireOwnCommand } from "./command.js";
import { type Followed, follow } from "./follow.js";

export interface Found {
  readonly lines: readonly PageLine[];
  readonly transcript: Transcript;
  readonly verdict: Verdict;
  /** The inputs that were typed without knowing that the program waited. */
  readonly guesses: readonly number[];
}

export interface Left {
  readonly lines: readonly PageLine[];
  readonly reason: string;
}

export const isFound = (piece: Found | Left): piece is Found => "transcript" in piece;

/** Each costs a run. */
const MAX_REREADS = 50;

function trimmed(lines: readonly PageLine[]): readonly PageLine[] {
  const hasText = ({ text }: PageLine): boolean => text.trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

/** No command from the page is executed: only its arguments are handed to the target. */
export async function runsIn(block: Block, target: Recorder): Promise<(Found | Left)[]> {
  const { extra, language } = block;
  const lines = trimmed(block.lines);
  const pieces = await piecesOf(lines, target);
  const found = pieces.filter(isFound);
  if (!found[0]) return pieces;
  if (extra)
    return [{ lines, reason: `it has ${extra}, which would be lost; take that out first` }];
  // Code may well begin with the words of a prompt.
  const isCode = language && found.every(({ verdict }) => !verdict.passed);
  return isCode
    ? [{ lines, reason: `it is marked as ${language}, and differs from the program's run` }]
    : pieces;
}

async function piecesOf(lines: readonly PageLine[], target: Recorder): Promise<(Found | Left)[]> {
  const first = commandIn(lines[0]);
  if (!first?.command) return runsOf(lines, lines, undefined, target);

  const starts = lines.flatMap((line, index) =>
    commandIn(line)?.sign === first.sign ? index : [],
  );
  const pieces: (Found | Left)[] = [];
  for (const [n, start] of starts.entries()) {
    const own = trimmed(lines.slice(start, starts[n + 1]));
    const argv = commandIn(own[0])?.command;
    // The shell's next prompt is no part of any run.
    if (argv || own.length > 1)
      pieces.push(...(await runsOf(own, trimmed(own.slice(1)), argv ?? "", target)));
  }
  if (pieces.some(isFound)) return pieces;
  // What looked like a shell's prompt may be the program's own.
  const whole = await runsOf(lines, lines, undefined, target);
  return whole.some(isFound) ? whole : [{ ...pieces[0], lines } as Left];
}

/** `body` is `lines` without the command. More runs than one may follow each other in it. */
async function runsOf(
  lines: readonly PageLine[],
  body: readonly PageLine[],
  argv: string | undefined,
  target: Recorder,
): Promise<(Found | Left)[]> {
  try {
    if (body.length === 0) throw new Error("it shows no output");
    if (argv !== undefined) requireOwnCommand(argv);
    const { followed, outcome } = await bestOf(body, argv, target);
    const more = trimmed(body.slice(followed.used));
    const later = more[0] && followed.used > 0 ? await runsOf(more, more, undefined, target) : [];
    if (later[0] && isFound(later[0])) {
      const own = lines.slice(0, lines.length - more.length);
      return [
        ...(await runsOf(own, trimmed(body.slice(0, followed.used)), argv, target)),
        ...later,
      ];
    }
    const { transcript, misses } = followed;
    const { length } = body.filter(({ text }) => text.trim());
    if (!argv && length > 2 && transcript.turns.length < 2 && misses >= length - 1) {
      throw new Error("only its first line is the program's");
    }
    const headers = Number(transcript.seed !== undefined) + Number(argv !== undefined);
    const blanks = /^\s*/.exec(stdoutOf(transcript))?.[0].split("\n").length ?? 1;
    const lineOf = (line: number): number =>
      (body[0]?.number ?? 1) + Math.max(0, line - headers - blanks);
    const verdict = compare(transcript, outcome, {}, lineOf);
    return [{ lines, transcript, verdict, guesses: outcome.guesses ?? [] }];
  } catch (error) {
    if (isRunError(error) && error.kind === "start") throw error;
    return [
      {
        lines,
        reason: (isRunError(error) ? "the program failed on it: " : "") + messageOf(error),
      },
    ];
  }
}

/** Follows the page, and reads a turn in its second way wherever that explains more of it. */
async function bestOf(
  body: readonly PageLine[],
  argv: string | undefined,
  target: Recorder,
): Promise<{ followed: Followed; outcome: Outcome }> {
  const attempt = async (
    reread: ReadonlySet<number>,
  ): Promise<{ followed: Followed; outcome: Outcome }> => {
    let followed: Followed | undefined;
    const outcome = await target.record(async (program, options) => {
      const run = new Run(program, { ...options, argv });
      followed = await follow(run, body, reread).finally(() => run.stop());
      return run;
    });
    return { followed: followed as Followed, outcome };
  };
  let reread = new Set<number>();
  let best = await attempt(reread);
  for (let turn = 0, tries = 0; best.followed.misses > 0 && tries < MAX_REREADS; turn++, tries++) {
    turn = best.followed.doubtful.find((each) => each >= turn) ?? -1;
    if (turn < 0) break;
    const tried = new Set([...reread, turn]);
    const other = await attempt(tried).catch(() => best);
    if (other.followed.misses < best.followed.misses) [best, reread] = [other, tried];
  }
  return best;
}
