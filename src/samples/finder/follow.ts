// Finds the inputs in a block's text by running the program: where it waits, what the page has next
// is typed.

import type { Run } from "../../core/run/run.js";
import type { Printed, Transcript, Turn } from "../../core/transcript/transcript.js";
import type { PageLine } from "../pages/blocks.js";
import { type Answer, answersTo, INTERRUPT } from "./answer.js";
import { beginsAlike, isEllipsis, merge, shown } from "./lines.js";

export interface Followed {
  /** The page's text, with the spaces, colours and blank lines that a page loses. */
  readonly transcript: Transcript;
  /** One for each turn. */
  readonly answers: readonly Answer[];
  /** How far the page is from what the program printed; 0 if they are the same. */
  readonly distance: number;
  /** The turns at which the page can be read in a second way. */
  readonly forks: readonly number[];
  /** How many of the lines are this run's. Any others begin another run. */
  readonly used: number;
  /** Whether the program asks for something that the page, though it goes on, does not show. */
  readonly isLost: boolean;
  /** The line at which the page has Ctrl+C, and then goes on. */
  readonly interrupted?: PageLine | undefined;
}

export interface Way {
  /** The turns that are read in their second way. */
  readonly reread: ReadonlySet<number>;
  /** Types no more once there is a difference. */
  readonly givesUp?: boolean;
}

const hasText = (line: string): boolean => shown(line) !== "";
const joined = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

/** `lines` has no blank one at either end. */
export async function follow(run: Run, lines: readonly PageLine[], way: Way): Promise<Followed> {
  const page = [...lines];
  const turns: Turn[] = [];
  const answers: Answer[] = [];
  const forks: number[] = [];
  let at = 0;
  let distance = 0;

  /** How many blank lines the page lacks here: all at its start, or one that ends a line without an echo. */
  const unshown = (printed: string[]): number => {
    const last = turns.at(-1);
    const blanks = printed.some(hasText) ? printed.findIndex(hasText) : printed.length;
    return Math.min(blanks, last ? Number(!!last.hidden || last.input === null) : Infinity);
  };
  /** The page's lines from here up to `end`, as output, with the blank lines that its ends have lost. */
  const take = (printed: string[], end: number): Printed => {
    const first = unshown(printed);
    const last =
      end < page.length ? printed.length : Math.max(first, printed.findLastIndex(hasText) + 1);
    const lead = joined(printed.slice(0, first));
    const merged = merge(page.slice(at, end), printed.slice(first, last), true);
    const holes = merged.holes?.map((hole) => ({ ...hole, at: hole.at + lead.length }));
    distance += merged.distance;
    return { output: lead + merged.output + joined(printed.slice(last)), ...(holes && { holes }) };
  };
  const done = (last: Printed, isLost = false): Followed => {
    const { ending, argv } = run.transcript;
    const transcript = { turns, ...last, ending, ...(argv && { argv }) };
    return { transcript, answers, distance, forks, used: page.length, isLost };
  };

  for (;;) {
    await run.settled();
    const printed = run.transcript.output.split("\n");
    const prompt = printed.pop() ?? "";
    if (run.isOver && prompt) printed.push(prompt);
    const visible = printed.slice(unshown(printed));
    if (run.isOver) {
      const own = merge(
        page.slice(at),
        visible.slice(0, visible.findLastIndex(hasText) + 1),
        false,
      );
      const next = page.slice(at + own.count).find(({ text }) => hasText(text));
      // Another run may follow, if this one has at most a slip in one line.
      const isWhole = at + own.count > 0 && distance + own.distance <= 1;
      if (isWhole && beginsAlike(next?.text ?? "", page[0]?.text ?? ""))
        page.length = at + own.count;
      const last = take(printed, page.length);
      const isOpen = prompt && !isEllipsis(page.at(-1));
      return done(isOpen ? { ...last, output: last.output.slice(0, -1) } : last);
    }

    const expected = at + merge(page.slice(at), visible, false).count;
    const found = answersTo(prompt, page, at, expected);
    const answer = found[Number(way.reread.has(turns.length))] ?? found[0];
    if (found[1]) forks.push(turns.length);
    const before = take(printed, answer?.index ?? page.length);
    if (!answer && expected < page.length) return done(before, true);
    // The page has ended, and lacks more than this prompt.
    if (at >= page.length && visible.some(hasText)) return done(before);
    const asked = answer?.prompt ?? prompt;
    const turn = { ...before, output: before.output + asked };
    if (asked !== prompt) distance++;
    if (!answer || (way.givesUp && distance > 0)) return done(turn);
    const { index, next, input, aside, rest } = answer;
    // A last prompt with nothing after it is where the sample stops.
    const isNothing = (input ?? aside).replace(INTERRUPT, "").replace(/^[)>\]]/, "") === "";
    if (index === page.length - 1 && next > index && isNothing) return done(turn);
    if (INTERRUPT.test(input ?? "")) return { ...done(turn), interrupted: page[index] };
    turns.push({ ...turn, input, ...(run.isHidden && input !== null && { hidden: true }) });
    answers.push(answer);
    at = next;
    if (rest) page[--at] = { text: rest, number: page[at]?.number ?? 0 };
    run.send(input);
  }
}
