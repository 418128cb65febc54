// Why the inputs that were found in a block may not be those that its author typed. With a doubt, a
// block is neither made live nor written, so each rule here can only cost a sample.

import { quote } from "../../core/text/visible.js";
import type { Outcome } from "../../judge/outcome.js";
import type { PageLine } from "../pages/blocks.js";
import type { Followed } from "./follow.js";
import { beginsAlike, isEllipsis, resembles, shown } from "./lines.js";
import { printedIn } from "./opening.js";

/** A remark beside an input, a blank to fill in, or the end of a longer prompt. */
const NOT_TYPED =
  /\s(?:<-+|<=+|←|#|\/\/)\s+\p{L}|\s{2}\(\p{L}|^(?:\.{3}|…)$|^[([]y(?:es)?\/no?[)\]]/iu;
const STRONG = /<(?:b|strong|u|ins|kbd)[ >][^<]*$/;
const PROMPT_AND_ANSWER = /[:?>]\s+\S/;
const INTERRUPTED =
  "it goes on after Ctrl+C, which a sample cannot press; end the run at a prompt, with ^C";
const MARK_THE_END = "show the end of input as ^D";

export interface Doubt {
  /** The page's line that it is about, if there is one. */
  readonly line?: number;
  readonly words: string;
  /** Set if it explains every difference, so that none need be named. */
  readonly isCause?: boolean;
}

const markedIn = ({ text, mark }: PageLine): string => (mark ? text.slice(mark.at).trim() : "");

/** Each input by the index of its line, but for an Enter that left none. */
function typedIn({ answers }: Followed): Map<number, string | null> {
  return new Map(
    answers.flatMap(({ index, next, input }) => (next > index ? [[next - 1, input]] : [])),
  );
}

/** Whether the page marks just this input, perhaps with its arrow or its ⏎. */
function isMarked(line: PageLine, input: string): boolean {
  return markedIn(line).replace(/^> +|\s*[⏎↵↩]$/g, "") === input;
}

/** `isSame` tells whether the program repeats the block with these inputs. */
export function doubtAbout(
  page: readonly PageLine[],
  followed: Followed,
  outcome: Outcome,
  isSame: boolean,
): Doubt | undefined {
  const stopped = isSame ? undefined : page.find(({ text }) => text.includes("^C"));
  const interrupted = followed.interrupted ?? stopped;
  if (interrupted) return { line: interrupted.number, words: INTERRUPTED, isCause: true };
  const typed = typedIn(followed);
  const disagreement = disagreementIn(page, typed);
  if (disagreement) return disagreement;

  const printed = printedIn(outcome);
  const isPrinted = (index: number): boolean => {
    const line = page[index];
    return !line?.text.trim() || typed.has(index) || isEllipsis(line) || resembles([line], printed);
  };
  for (const [index, line] of page.entries()) {
    const input = typed.get(index);
    if (typeof input !== "string" || (line.mark && isMarked(line, input))) continue;
    const words = `it is not sure that ${input ? quote(input, 30) : "Enter alone"} was typed`;
    const unsure = { line: line.number, words };
    // "<name>" may be an input in brackets, but not if the output has those brackets too.
    const blank = /[<[]\p{L}[^<[]*[>\]]$/u.exec(line.text.trimEnd())?.[0];
    const isBlank = blank && page.some((other) => other !== line && other.text.includes(blank));
    if (isBlank || NOT_TYPED.test(input)) return unsure;
    // Nothing after it shows that it was input, and not what the program prints at the end of input.
    if (index === page.length - 1 && (outcome.transcript.ending === "wait" || !isSame))
      return {
        ...unsure,
        words: `${words}, since the program goes on; ${MARK_THE_END}`,
      };
    if (isSame) continue;
    // With its input from a file, a run shows output right after a prompt.
    const isOutput =
      PROMPT_AND_ANSWER.test(input) ||
      printed.some((each) => /\p{L}/u.test(each) && beginsAlike(input, each));
    // An input without a prompt, or one on the line below it, is placed only by the lines around.
    const isLoose =
      (!input || line.text.trim() === input) && !(isPrinted(index - 1) && isPrinted(index + 1));
    const isUnended = outcome.transcript.ending === "wait" || outcome.uncaught;
    if (isOutput || isLoose)
      return isUnended ? { ...unsure, words: `${words}; if it was not, ${MARK_THE_END}` } : unsure;
  }
  if (isSame) return undefined;

  if (followed.isLost) {
    const prompt = shown(outcome.transcript.output.split("\n").at(-1) ?? "");
    return {
      words: `the program asks ${quote(prompt, 40)}, and the page does not show what was typed; ${MARK_THE_END}`,
    };
  }
  if (outcome.guesses?.[0]) return { words: "the system did not tell where the program waited" };
  const prompts = outcome.transcript.turns.map(({ output }) => shown(output).split("\n").at(-1));
  const unread = page.find(
    ({ text }, index) =>
      !typed.has(index) &&
      !printed.includes(shown(text)) &&
      (prompts.some((prompt) => prompt && text.startsWith(prompt)) ||
        (PROMPT_AND_ANSWER.test(text) && !isPrinted(index))),
  );
  if (unread)
    return { words: `${quote(unread.text, 40)} may show an input that the program did not read` };
  const own = page.filter((_, index) => !isPrinted(index));
  return own.length > page.length / 2
    ? { words: "most of its lines are not the program's" }
    : undefined;
}

/** A page that marks its inputs must mark all of them, and nothing else in the same way. */
function disagreementIn(
  page: readonly PageLine[],
  typed: ReadonlyMap<number, string | null>,
): Doubt | undefined {
  const isWhole = (line: PageLine): boolean => markedIn(line) === line.text.trim();
  if (page.every(isWhole)) return undefined;
  const styles = new Set(
    page.flatMap((line, index) => {
      const input = typed.get(index);
      return input && line.mark && isMarked(line, input) ? line.mark.style : [];
    }),
  );
  for (const [index, line] of page.entries()) {
    const [input, style = ""] = [typed.get(index), line.mark?.style];
    const marked = quote(markedIn(line), 30);
    const isPartial = !!style && !isWhole(line);
    if (input && !isMarked(line, input) && (isPartial || styles.size > 0))
      return {
        line: line.number,
        words: `the program reads ${quote(input, 30)}, where the page marks ${style ? marked : "nothing"} as typed`,
      };
    if (
      input === undefined &&
      (styles.size > 0 ? styles.has(style) : isPartial && STRONG.test(style))
    )
      return {
        line: line.number,
        words: `the page marks ${marked} as typed, and the program does not read it`,
      };
  }
  return undefined;
}
