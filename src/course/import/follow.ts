// Finds the inputs in a sample's text by running the program: where it waits, what the page has
// next is typed. The page's marks count only where the program's text cannot be found.

import { errorOf } from "../../core/run/failure.js";
import type { Run } from "../../core/run/run.js";
import { quote } from "../../core/text/visible.js";
import type { Printed, Transcript, Turn } from "../../core/transcript/transcript.js";
import type { PageLine } from "../pages/blocks.js";
import { answersTo } from "./answer.js";
import { isEllipsis, merge, promptLengthIn, shown } from "./lines.js";

export interface Followed {
  readonly transcript: Transcript;
  /** How many lines only the page or only the program has. */
  readonly misses: number;
  /** The turns at which the page can be read in a second way. */
  readonly doubtful: readonly number[];
  /** How many of the page's lines the program had use for. */
  readonly used: number;
}

const hasText = (line: string): boolean => shown(line) !== "";
const joined = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

/**
 * `page` has no blank line at either end. The turns in `reread` are read in their second way.
 * Throws an error that says why the text is no sample.
 */
export async function follow(
  run: Run,
  page: readonly PageLine[],
  reread: ReadonlySet<number>,
): Promise<Followed> {
  const turns: Turn[] = [];
  const doubtful: number[] = [];
  let at = 0;
  let misses = 0;
  let hasBegun = false;

  /** How many blank lines the page lacks here: all at its start, or the one that ends a password's. */
  const unshown = (printed: string[]): number =>
    Math.min(blanksBefore(printed), at === 0 ? Infinity : Number(!!turns.at(-1)?.hidden));
  /** The page's lines from here up to `end`, as output, with the blank lines that its ends have lost. */
  const take = (printed: string[], end: number): Printed => {
    const first = unshown(printed);
    const last =
      end < page.length ? printed.length : Math.max(first, printed.findLastIndex(hasText) + 1);
    const lead = joined(printed.slice(0, first));
    const merged = merge(page.slice(at, end), printed.slice(first, last), true);
    const holes = merged.holes?.map((hole) => ({ ...hole, at: hole.at + lead.length }));
    misses += merged.misses;
    return { output: lead + merged.output + joined(printed.slice(last)), ...(holes && { holes }) };
  };
  const done = (last: Printed, used = page.length): Followed => {
    if (!hasBegun) throw new Error("the program does not print this");
    const { ending, seed, argv } = run.transcript;
    const start = { ...(seed !== undefined && misses === 0 && { seed }), ...(argv && { argv }) };
    return { transcript: { turns, ...last, ending, ...start }, misses, doubtful, used };
  };

  for (;;) {
    await run.settled();
    const printed = run.transcript.output.split("\n");
    const prompt = printed.pop() ?? "";
    if (run.failure?.kind !== "start") hasBegun ||= begins(page.slice(at), printed, shown(prompt));
    if (run.failure) throw errorOf(run.failure);
    if (run.isOver && prompt) printed.push(prompt);
    const lines = printed.slice(unshown(printed));
    const expected = at + merge(page.slice(at), lines, false).count;
    if (run.isOver) {
      const last = take(printed, page.length);
      return done(
        prompt && !isEllipsis(page.at(-1)) ? { ...last, output: last.output.slice(0, -1) } : last,
        expected,
      );
    }

    const answers = answersTo(prompt, page, at, expected);
    const answer = answers[Number(reread.has(turns.length))] ?? answers[0];
    if (answers[1]) doubtful.push(turns.length);
    const before = take(printed, answer?.index ?? page.length);
    // The page has ended, and lacks more than this prompt.
    if (at >= page.length && lines.some(hasText)) return done(before);
    const asked = answer?.prompt ?? prompt;
    const turn = { ...before, output: before.output + asked };
    if (asked !== prompt) misses++;
    // A last prompt with nothing after it is where the sample stops.
    if (
      !answer ||
      (answer.index === page.length - 1 &&
        answer.next === page.length &&
        /^(?:\^C)?$/.test(answer.text))
    )
      return done(turn);
    const input = answer.text === "^D" ? null : answer.text;
    turns.push({ ...turn, input, ...(run.isHidden && { hidden: true }) });
    at = answer.next;
    run.send(input);
  }
}

function blanksBefore(lines: readonly string[]): number {
  return lines.some(hasText) ? lines.findIndex(hasText) : lines.length;
}

/** False while the program has printed nothing. Throws if it begins otherwise than the page. */
function begins(page: readonly PageLine[], printed: readonly string[], prompt: string): boolean {
  const lines = [...printed.map(shown), prompt].filter(Boolean);
  const [first] = lines;
  if (first === undefined) return false;
  const [line, second] = page.filter(({ text }) => text.trim());
  const anyNumber = (text: string): string => text.trimEnd().replace(/\d+/g, "0");
  const fits = (candidate: PageLine | undefined, text: string): boolean =>
    !!candidate &&
    (text === prompt
      ? promptLengthIn(candidate, text) !== undefined
      : anyNumber(shown(candidate.text)) === anyNumber(text));
  if (fits(line, first) || (isEllipsis(line) && lines.some((text) => fits(second, text))))
    return true;
  throw new Error(`the program begins with ${quote(first.trim(), 40)}`);
}
