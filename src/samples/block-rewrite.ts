// Puts new runs into a block, in the block's own style.

import { plainText } from "../core/text/controls.js";
import { catLineOf, type Transcript } from "../core/transcript/transcript.js";
import type { Line } from "../judge/text/lines.js";
import {
  type BlockRun,
  layoutOf,
  marginOf,
  paired,
  sampleAt,
  shownLines,
  TYPED_LINE,
} from "./block.js";
import { shown } from "./finder/lines.js";
import type { Home, StoredSample } from "./home.js";
import { type Block, blocksIn } from "./pages/blocks.js";
import { lineBreakAt, type Page, readPage } from "./pages/page.js";
import { endOf, type Range } from "./pages/rows.js";

/** A line of a block: as it shows, and as the source spells it. */
interface Spelt {
  readonly text: string;
  readonly source: string;
}

/** A highlighter's line number, as the source has it. */
const GUTTER = /^<(\w+) class="[^"]*\b(?:line|ln)[^"]*">[ \d]*<\/\1>/;
/** What marks an input: tags, an arrow, or signs such as ** and ⏎. */
const [OPENING, CLOSING] = [/(?:^> +|<[^/<>][^<>]*>|[*`<[])*$/, /^(?:<\/[^<>]*>|[*`>\]⏎↵↩])*/];

/** A block's runs as samples that can be rewritten. `onWritten` gets its text and runs after that. */
export function blockSamples(
  page: Page,
  block: Block,
  runs: readonly BlockRun[],
  onWritten: (now: { text: string; runs: BlockRun[] }) => void,
): StoredSample[] {
  const home: Home = {
    file: page.file,
    text: page.text,
    start: block.range[0],
    rewrite(renewed) {
      const { edit, ...now } = rewriteBlock(page, block, runs, renewed);
      return { ...edit, onWritten: () => onWritten(now) };
    },
  };
  return runs.map((run, index) => ({
    ...sampleAt(page.file, block, run),
    slots: [{ home, index }],
  }));
}

/**
 * The edit that makes a block's `runs` show the `renewed` transcripts, and its text and runs after
 * that. Lines that stay keep their spelling. Throws an error that says why the page cannot hold them.
 */
export function rewriteBlock(
  page: Page,
  block: Block,
  runs: readonly BlockRun[],
  renewed: readonly (Transcript | undefined)[],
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
    const own = old.slice(from, to);
    const { body, end, files } = layoutOf(own, before);
    lines.push(...own.slice(0, body));
    const spell = spellerOf(block, own.slice(body, end), before);
    const spellText = (text: string): Spelt => spell({ text: shown(text), number: 0 });
    if (transcript.argv && body === 0 && transcript.argv !== block.command)
      lines.push(spellText(`$ ${transcript.argv}`));
    if (transcript === before) lines.push(...own.slice(body));
    else {
      lines.push(...shownLines(transcript).map(spell));
      for (const file of transcript.files ?? []) {
        const was = files.find(({ name }) => name === file.name);
        const heading = was
          ? own.slice(was.from, was.cat + 1)
          : [spellText(catLineOf(file).trim())];
        const content = file.output.trimEnd() ? file.output.trimEnd().split(/\r?\n/) : [];
        const kept = was ? own.slice(was.cat + 1, was.to) : [];
        const spellKept = (text: string): Spelt =>
          kept.find((line) => line.text === shown(text)) ??
          spell({ text: plainText(text), number: 0 });
        lines.push(...heading, ...content.map(spellKept));
      }
    }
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
