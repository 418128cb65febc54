// A run as the plain text of a block, and a block as the run that it stands for.

import { parseText } from "../core/transcript/text.js";
import type { Transcript } from "../core/transcript/transcript.js";
import type { Sample } from "../judge/sample.js";
import { contentOf, expectedLines, joinLines, type Line } from "../judge/text/lines.js";
import { tidyLines } from "../web/course/key.js";
import { marginsOf, shown } from "./finder/lines.js";
import { type Block, blocksIn } from "./pages/blocks.js";
import { commandIn } from "./pages/command.js";
import { lineBreakAt, type Page, readPage } from "./pages/page.js";
import { endOf, type Range } from "./pages/rows.js";

/** A run that a block shows. With the block's text, it is all that must be kept to know it again. */
export interface BlockRun {
  /** Which of the block's lines it takes, counted from 0; `to` is the first that it does not. */
  readonly from: number;
  readonly to: number;
  readonly transcript: Transcript;
}

/** A line of a block: as it shows, and as the source spells it. */
interface Spelt {
  readonly text: string;
  readonly source: string;
}

/** As `[[60]]` or `[[:eof]]`, but not `[[1, 2], [3]]`, nor a shell's `[[ -f a ]]`. */
const TYPED_LINE = /^\[\[(?! )[^[\]]*\]\]$/;
/** A highlighter's line number, as the source has it. */
const GUTTER = /^<(\w+) class="[^"]*\b(?:line|ln)[^"]*">[ \d]*<\/\1>/;
/** What marks an input: tags, an arrow, or signs such as ** and ⏎. */
const [OPENING, CLOSING] = [/(?:^> +|<[^/<>][^<>]*>|[*`<[])*$/, /^(?:<\/[^<>]*>|[*`>\]⏎↵↩])*/];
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
function paired<Other extends { text: string }>(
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
function shownLines(transcript: Transcript): readonly Line[] {
  const isEnded = transcript.turns.at(-1)?.input === null;
  const turns = transcript.turns.map((turn) => ({ ...turn, input: turn.input ?? "^D" }));
  const output = isEnded ? transcript.output.replace(/^\r?\n/, "") : transcript.output;
  const lines = expectedLines({ turns, output, ending: 0 }, "copy");
  const hasText = ({ text, typed }: Line): boolean => !!(text || typed);
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

/**
 * The edit that makes a block's `runs` show the `renewed` transcripts, and its text and runs after
 * that. Lines that stay keep their spelling. Throws an error that says why the page cannot hold them.
 */
export function rewriteBlock(
  page: Page,
  block: Block,
  runs: readonly BlockRun[],
  renewed: readonly Transcript[],
): { edit: { range: Range; text: string }; text: string; runs: BlockRun[] } {
  const width = marginOf(block, runs);
  const margin = new RegExp(`^(?:${GUTTER.source.slice(1)})?.{0,${width}}`);
  const old = block.lines.map(({ text, row }) => {
    if (!row || (block.markup === "html" && !isBalanced(row.text)))
      throw new Error("its markup spans lines, and cannot be kept; change it by hand");
    return { text: shown(text.slice(width)), source: row.text.replace(margin, "") };
  });

  const lines: Spelt[] = [];
  const moved = runs.map(({ from, to, transcript: before }, index): BlockRun => {
    const transcript = renewed[index] ?? before;
    lines.push(...old.slice(runs[index - 1]?.to ?? 0, from));
    const start = lines.length;
    const body = from + Number(hasCommandLine(old.slice(from), before));
    lines.push(...old.slice(from, body));
    const spell = spellerOf(block, old.slice(body, to), before);
    if (transcript.argv && body === from && transcript.argv !== block.command)
      lines.push(spell({ text: `$ ${transcript.argv}`, number: 0 }));
    lines.push(
      ...(transcript === before ? old.slice(body, to) : shownLines(transcript).map(spell)),
    );
    return { from: start, to: lines.length, transcript };
  });
  lines.push(...old.slice(runs.at(-1)?.to));

  const [first, last] = [block.lines[0]?.row, block.lines.at(-1)?.row];
  const lead = margin.exec(first?.text ?? "")?.[0] ?? "";
  const rows = lines.map(({ source }, index) => {
    const numbered = lead.replace(/(?<=^|>) *\d+/, (was) =>
      String(index + Number(was)).padStart(was.length),
    );
    return `${index > 0 ? block.prefix : ""}${numbered}${source}`.trimEnd();
  });
  const range: Range = [first?.start ?? 0, endOf(last)];
  const edit = { range, text: rows.join(lineBreakAt(page.text, range[0])) };
  return { edit, text: readBack(page, block, edit, lines), runs: moved };
}

/** The margin without which the block's first run is what its transcript shows. */
function marginOf({ lines }: Block, [run]: readonly BlockRun[]): number {
  const own = new Set(run ? shownLines(run.transcript).map((line) => contentOf(line, "copy")) : []);
  const fit = (width: number): number =>
    lines.filter(
      ({ text }) => own.has(shown(text.slice(width))) || TYPED_LINE.test(text.slice(width)),
    ).length;
  return marginsOf(lines).reduce((best, width) => (fit(width) > fit(best) ? width : best));
}

function isBalanced(html: string): boolean {
  const depths = [0];
  for (const [tag] of html.matchAll(/<\/?[a-z]/gi))
    depths.push((depths.at(-1) ?? 0) + (tag[1] === "/" ? -1 : 1));
  return depths.at(-1) === 0 && !depths.includes(-1);
}

/** Spells a line as the old run has it or else anew, with the marks that the old run has around an input. */
function spellerOf(
  { markup }: Block,
  old: readonly Spelt[],
  before: Transcript,
): (line: Line) => Spelt {
  const spell = (text: string): string => {
    if (markup === "inline") return text.replace(/[\\*_`<&[|]/g, "\\$&");
    if (markup === "none") return text;
    return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  };
  const idOf = ({ text, typed }: Line): string => `${text}\n${typed}`;
  const sources = new Map<string, string>();
  let [open, close] = ["", ""];
  for (const [line, { text = "", source = "" } = {}] of paired(shownLines(before), old)) {
    const { typed } = line;
    const isSame = typed ? text.startsWith(line.text) && text.includes(typed) : text === line.text;
    if (!isSame || TYPED_LINE.test(text)) continue;
    sources.set(idOf(line), source);
    const at =
      typed && !open
        ? source.replace(/<[^<>]*>/g, (tag) => " ".repeat(tag.length)).lastIndexOf(spell(typed))
        : -1;
    if (at < 0) continue;
    open = OPENING.exec(source.slice(0, at))?.[0].replace(line.text ? /^> +/ : "", "") ?? "";
    close = CLOSING.exec(source.slice(at + spell(typed ?? "").length))?.[0] ?? "";
  }
  return (line) => {
    const { text, typed = "" } = line;
    const marked = typed && (text ? open.replace(/^> +/, "") : open) + spell(typed) + close;
    return { text: text + typed, source: sources.get(idOf(line)) ?? spell(text) + marked };
  };
}

/** The block's text after the edit. Output can end its own block, as a row of ``` does. */
function readBack(
  page: Page,
  block: Block,
  { range: [start, end], text }: { range: Range; text: string },
  lines: readonly Spelt[],
): string {
  if (!lines[0]) throw new Error("the program prints nothing");
  const template = /\{[{%]/;
  if (template.test(text) && !template.test(page.text.slice(start, end)))
    throw new Error("its output has {{ or {%, which a site generator may take for its own");
  const change = text.length - (end - start);
  try {
    const edited = readPage(page.file, page.text.slice(0, start) + text + page.text.slice(end));
    const now = blocksIn(edited).find(({ range }) => range[0] === block.range[0]);
    if (now?.range[1] === block.range[1] + change && now.lines.length === lines.length)
      return now.text;
  } catch {
    // A page that can no longer be read is refused as below.
  }
  throw new Error("its output would end the block; give it a longer fence");
}
