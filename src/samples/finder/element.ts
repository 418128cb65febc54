// The elements that `import --write` puts in a block's place.

import { parseFragment } from "parse5";
import {
  escapeHtml,
  formatHtml,
  formatLine,
  onOneLine,
  protectLines,
} from "../../core/transcript/html.js";
import type { Block, PageLine } from "../pages/blocks.js";
import { trimmed } from "../pages/blocks.js";
import { commandIn } from "../pages/command.js";
import { lineBreakAt, type Page, textOf } from "../pages/page.js";
import { continued } from "../pages/rows.js";
import type { FoundRun } from "./candidate.js";
import { isEllipsis } from "./lines.js";

/** Keeps the place of an aside while a transcript is made HTML. It is a noncharacter, which no text has. */
const ASIDE = "\ufdd0";

/**
 * An element for each run, and a <pre> for the lines between them. Throws an error that says why the
 * page must be left alone.
 */
export function replacementOf(
  page: Page,
  block: Block,
  runs: readonly FoundRun[],
  program?: string,
): string {
  const { text, isMarkdown } = page;
  const { range, lines, obstacle } = block;
  if (obstacle) throw new Error(obstacle);
  const indent = text.slice(text.lastIndexOf("\n", range[0] - 1) + 1, range[0]);
  // In a list or a quotation, only a single line is read alike by all site generators.
  const isContained = isMarkdown && indent !== "";
  const spell = (text: string): string =>
    (isContained ? onOneLine : protectLines)(escapeHtml(text));
  const between = (from = 0, to = lines.length): string[] => {
    // A shell's last prompt is no text.
    const own = trimmed(
      lines.slice(from, to).filter(({ text }) => commandIn(text)?.command !== ""),
    );
    return own[0] ? [`<pre>${spell(own.map((line) => line.text).join("\n"))}</pre>`] : [];
  };
  const parts = runs.flatMap((run, index) => {
    const own = lines.slice(run.from, run.to);
    const html = elementOf(run, own, spell, (transcript) =>
      (isContained ? formatLine : formatHtml)(transcript, program).trimEnd(),
    );
    return [...between(runs[index - 1]?.to, run.from), html];
  });
  parts.push(...between(runs.at(-1)?.to));

  // Python-Markdown passes on only the block tags that it knows, and in HTML this ends an open <p>.
  // Pandoc would wrap the last end tag in a <p>, if </div> were on the next line.
  const id = /^<[^>]*?( id=(?:"[^"]*"|'[^']*'|[^\s>]+))/.exec(text.slice(...range))?.[1] ?? "";
  let html = isContained
    ? parts.join("").replace(/^<\w+/, (tag) => tag + id)
    : `<div${id}>\n${parts.join("\n")}</div>`;
  // An HTML block goes on to the next blank line, where a fence has an end of its own.
  const isFollowed = /^[ \t]*\r?\n[ \t>]*(?!\{:|<\/)[^\s>]/.test(text.slice(range[1]));
  if (isMarkdown && isFollowed) html += `\n${continued(indent).trimEnd()}`;
  return html.replaceAll("\n", lineBreakAt(text, range[0]));
}

/** It shows the page's own command line, arrows, ^D and ellipses, of which its transcript knows nothing. */
function elementOf(
  { transcript, asides }: FoundRun,
  lines: readonly PageLine[],
  spell: (text: string) => string,
  format: (transcript: FoundRun["transcript"]) => string,
): string {
  const { turns, argv } = transcript;
  const seen = asides.flatMap((aside, index) => {
    const isBroken = (turns[index + 1] ?? transcript).output.startsWith("\n");
    return aside ? spell(isBroken ? aside.replace(/\n$/, "") : aside) : [];
  });
  const ellipses = lines.filter(isEllipsis).map(({ text }) => spell(text));
  const command = argv && lines[0]?.text.includes(argv) ? `${lines[0].text.trim()}\n` : "";
  const html = format({
    ...transcript,
    turns: turns.map((turn, index) => ({
      ...turn,
      output: turn.output + (asides[index] && ASIDE),
    })),
  })
    .replace(/(?<=<span data-as="\[\[:argv [^"]*">)[^<]*/, () => spell(command))
    .replace(/(?<=<span data-as="\[\[:skip\]\]">)[^<]*/g, (dots) => ellipses.shift() ?? dots)
    .replaceAll(ASIDE, () => `<span data-as="">${seen.shift()}</span>`);

  const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);
  const written = words(parseFragment(html).childNodes.map(textOf).join(""));
  const altered = lines.find(({ text }) => words(text).some((word) => word !== written.shift()));
  if (altered) throw new Error(`an element would not show line ${altered.number} as it is`);
  return html;
}
