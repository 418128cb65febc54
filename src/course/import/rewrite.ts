// What takes a block's place in its page.

import {
  escapeHtml,
  formatHtml,
  formatLine,
  onOneLine,
  protectLines,
} from "../../core/transcript/html.js";
import type { Block } from "../pages/blocks.js";
import { lineBreakAt, type Page } from "../pages/page.js";
import { type Found, isFound, type Left } from "./runs.js";

/** An element for each run, and a <pre> for each piece of the block that is none. */
export function replacementOf(
  page: Page,
  { range }: Block,
  pieces: readonly (Found | Left)[],
  program?: string,
): string {
  const { text, isMarkdown } = page;
  const indent = text.slice(text.lastIndexOf("\n", range[0] - 1) + 1, range[0]);
  // In a list or a quotation, only a single line is read alike by all site generators.
  const isContained = isMarkdown && indent !== "";
  const parts = pieces.map((piece) => {
    if (isFound(piece))
      return (isContained ? formatLine : formatHtml)(piece.transcript, program).trimEnd();
    const html = escapeHtml(piece.lines.map((line) => line.text).join("\n"));
    return `<pre>${isContained ? onOneLine(html) : protectLines(html)}</pre>`;
  });
  // Python-Markdown passes on only the block tags that it knows, and in HTML this ends an open <p>.
  const id = /^<[^>]*?( id=(?:"[^"]*"|'[^']*'|[^\s>]+))/.exec(text.slice(...range))?.[1] ?? "";
  let html = isContained
    ? parts.join("").replace(/^<\w+/, (tag) => tag + id)
    : `<div${id}>\n${parts.join("\n")}\n</div>`;
  // An HTML block goes on to the next blank line, where a fence has an end of its own.
  const isFollowed = /^[ \t]*\r?\n[ \t>]*(?!\{:|<\/)[^\s>]/.test(
    text.slice(range[1], range[1] + 200),
  );
  if (isMarkdown && isFollowed) html += `\n${indent.replace(/[^>\s]/g, " ").trimEnd()}`;
  return html.replaceAll("\n", lineBreakAt(text, range[0]));
}
