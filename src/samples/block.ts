// A run as the plain text of a block, and a block as the run that it stands for.

import { parseText } from "../core/transcript/text.js";
import { catLineOf, filesTextOf, type Transcript } from "../core/transcript/transcript.js";
import { lineOfFile } from "../judge/decide/files.js";
import type { Sample } from "../judge/sample.js";
import { contentOf, expectedLines, joinLines, type Line } from "../judge/text/lines.js";
import { tidyLines } from "../web/course/key.js";
import { marginsOf, shown } from "./finder/lines.js";
import type { Block } from "./pages/blocks.js";
import { commandIn, fileShownBy, launchNotesIn } from "./pages/command.js";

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
export function sampleAt(file: string, block: Block, run: BlockRun): Sample {
  const { from, to, transcript } = run;
  const width = transcript.files ? marginOf(block, [run]) : 0;
  const lines = block.lines
    .slice(from, to)
    .map((line) => ({ ...line, text: line.text.slice(width) }));
  const first = lines[0]?.number ?? block.line;
  const { body, end, files } = layoutOf(lines, transcript);
  const expected = expectedLines(transcript, "copy");
  const pairs = paired(expected, lines.slice(body, end));
  const numbers = new Map(pairs.map(([own, line = lines[end - 1]]) => [own.number, line?.number]));
  for (const { name, cat, to } of files) {
    const shown = lines.slice(cat, to);
    // One more, for text that is missing at the file's end.
    for (const [index, line] of [...shown, shown.at(-1)].entries())
      numbers.set(lineOfFile(transcript, name) + index, line?.number);
  }
  const name = `${file}:${from === 0 ? block.line : first}`;
  return { file, name, transcript, lineOf: (line) => numbers.get(line) ?? first };
}

/** Where the parts of a run are among its lines. */
export interface RunLayout {
  /** The first line below the command, and below what a launcher says. */
  readonly body: number;
  /** The first line after the program's. */
  readonly end: number;
  /** Each takes the blank lines above its `cat` line too. */
  readonly files: readonly { name: string; from: number; cat: number; to: number }[];
}

/** `lines` are just those of the run, without a margin. */
export function layoutOf(lines: readonly { text: string }[], transcript: Transcript): RunLayout {
  const { argv = "" } = transcript;
  const body = hasCommandLine(lines, transcript) ? 1 + launchNotesIn(argv, lines.slice(1)) : 0;
  const files: RunLayout["files"][number][] = [];
  let end = lines.length;
  for (const { name } of [...(transcript.files ?? [])].reverse()) {
    const cat = lines.slice(0, end).findLastIndex(({ text }) => fileShownBy(text) === name);
    if (cat < 0) continue;
    const from = lines.slice(0, cat).findLastIndex(({ text }) => text.trim()) + 1;
    files.unshift({ name, from, cat, to: end });
    end = from;
  }
  return { body, end, files };
}

/** The margin without which the block's first run is what its transcript shows. */
export function marginOf({ lines }: Block, [run]: readonly BlockRun[]): number {
  const own = new Set(run ? shownLines(run.transcript).map((line) => contentOf(line, "copy")) : []);
  const fit = (width: number): number =>
    lines.filter(
      ({ text }) => own.has(shown(text.slice(width))) || TYPED_LINE.test(text.slice(width)),
    ).length;
  return marginsOf(lines).reduce((best, width) => (fit(width) > fit(best) ? width : best));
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

function hasCommandLine([first]: readonly { text: string }[], { argv }: Transcript): boolean {
  return !!argv && !!first?.text.includes(argv) && !first.text.includes("[[:argv");
}

/** The whole block as this transcript's run, if it shows just that. */
export function runShowing(block: Block, transcript: Transcript): BlockRun | undefined {
  const { body, end, files } = layoutOf(block.lines, transcript);
  const tidy = (text: string): string => tidyLines(text).join("\n");
  const textOf = (from: number, to: number): string =>
    block.lines
      .slice(from, to)
      .map(({ text }) => `${shown(text)}\n`)
      .join("");
  const shownFiles = files.map((file) => catLineOf(file) + textOf(file.cat + 1, file.to)).join("");
  const hasFiles = tidy(shownFiles) === tidy(filesTextOf(transcript));
  const text = tidy(textOf(body, end));
  const forms = [shownLines(transcript), expectedLines(transcript, "copy")];
  return hasFiles && forms.some((lines) => tidy(joinLines(lines, "copy")) === text)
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
