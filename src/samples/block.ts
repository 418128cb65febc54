// A run as the plain text of a block, and a block as the run that it stands for.

import { parseText } from "../core/transcript/text.js";
import type { Transcript } from "../core/transcript/transcript.js";
import type { Sample } from "../judge/sample.js";
import { contentOf, expectedLines, joinLines, type Line } from "../judge/text/lines.js";
import { tidyLines } from "../web/course/key.js";
import { shown } from "./finder/lines.js";
import type { Block } from "./pages/blocks.js";
import { commandIn } from "./pages/command.js";

/** A run that a block shows. With the block's text, it is all that must be kept to know it again. */
export interface BlockRun {
  /** Which of the block's lines it takes, counted from 0; `to` is the first that it does not. */
  readonly from: number;
  readonly to: number;
  readonly transcript: Transcript;
}

/** As `[[60]]` or `[[:eof]]`, but not `[[1, 2], [3]]`, nor a shell's `[[ -f a ]]`. */
export const TYPED_LINE = /^\[\[(?! )[^[\]]*\]\]$/;
/** An arrow on a line of its own and a few skipped lines are as far as a page strays from its run. */
const MAX_STRAY = 3;

/** The run as a sample whose differences are reported at the page's lines. */
export function sampleAt(file: string, block: Block, { from, to, transcript }: BlockRun): Sample {
  const lines = block.lines.slice(from, to);
  const first = lines[0]?.number ?? block.line;
  const body = lines.slice(Number(hasCommandLine(lines, transcript)));
  const pairs = paired(expectedLines(transcript, "copy"), body);
  const numbers = new Map(pairs.map(([own, line = lines.at(-1)]) => [own.number, line?.number]));
  const name = `${file}:${from === 0 ? block.line : first}`;
  return { file, name, transcript, lineOf: (line) => numbers.get(line) ?? first };
}

/** Each line of a run, with the page's line that stands in its place. */
export function paired<Other extends { text: string }>(
  run: readonly Line[],
  page: readonly Other[],
): [Line, Other | undefined][] {
  let at = 0;
  return run.map((line) => {
    const own = contentOf(line, "copy").trim();
    const near = page.slice(at, at + MAX_STRAY).findIndex(({ text }) => shown(text).endsWith(own));
    at += Math.max(0, near);
    // A page lacks the blank lines at the start, and may lack that of an Enter.
    return [line, page[own || !page[at]?.text.trim() ? at++ : at]];
  });
}

export function hasCommandLine(
  [first]: readonly { text: string }[],
  { argv }: Transcript,
): boolean {
  return !!argv && !!first?.text.includes(argv) && !first.text.includes("[[:argv");
}

/** The whole block as this transcript's run, if it shows just that. */
export function runShowing(block: Block, transcript: Transcript): BlockRun | undefined {
  const body = block.lines.slice(Number(hasCommandLine(block.lines, transcript)));
  const text = tidyLines(body.map(({ text }) => shown(text)).join("\n")).join("\n");
  const forms = [shownLines(transcript), expectedLines(transcript, "copy")];
  return forms.some((lines) => tidyLines(joinLines(lines, "copy")).join("\n") === text)
    ? { from: 0, to: block.lines.length, transcript }
    : undefined;
}

/**
 * A block of only typed lines, as `[[60]]`, asks for a new sample; a command line may come first. This
 * gives its inputs, with no output.
 */
export function typedRun({ text, language, lines }: Block): BlockRun | undefined {
  const [first, ...others] = text.split("\n");
  const argv = commandIn(first)?.command;
  const typed = argv ? others : [first ?? "", ...others];
  if (language || !typed[0] || !typed.every((line) => TYPED_LINE.test(line))) return undefined;
  try {
    const transcript = parseText(typed.join("\n").replace(/(?<=\[\[:(?:eof|hidden.*)\]\])\n/g, ""));
    return { from: 0, to: lines.length, transcript: { ...transcript, ...(argv && { argv }) } };
  } catch {
    // Such as [[:alpha:]], which is no directive.
    return undefined;
  }
}

/** The lines that a page shows for a run, below its command line. The end of input is ^D. */
export function shownLines(transcript: Transcript): readonly Line[] {
  const isEnded = transcript.turns.at(-1)?.input === null;
  const turns = transcript.turns.map((turn) => ({ ...turn, input: turn.input ?? "^D" }));
  const output = isEnded ? transcript.output.replace(/^\r?\n/, "") : transcript.output;
  const lines = expectedLines({ turns, output, ending: 0 }, "copy");
  const hasText = ({ text, typed }: Line): boolean => !!(text || typed);
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}
