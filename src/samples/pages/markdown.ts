// What of a Markdown text is code, and what is HTML.

import markdownIt from "markdown-it";
import { fencesIn } from "./fences.js";
import {
  continued,
  endOf,
  masked,
  type Range,
  type RawBlock,
  rowsOf,
  type SourceRow,
  without,
} from "./rows.js";

export interface Markdown {
  /** The text with a space for each < that starts no HTML, so that all offsets stay. */
  readonly html: string;
  readonly blocks: RawBlock[];
  /** By line: what lists and quotations put before the lines of an HTML block. */
  readonly prefixes: Map<number, string>;
  /** The ranges of the tabs, boxes and lists that CommonMark does not know. */
  readonly boxes: Range[];
  readonly heading: string | undefined;
}

const parser = markdownIt({ html: true });
const FRONT_MATTER = /^---[ \t]*\r?\n(?:.*\r?\n)*?(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/;
/** In a paragraph: an escaped character, a code span, or a < that no whole tag follows. */
const NOT_HTML =
  /\\.|(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)|`+|<(?!sample-run\b|!--[\s\S]*-->|\/?[a-z][\w-]*(?:\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?\/?>)/gi;
/** Starts a box or a tab of MkDocs, or an item of Pandoc's lists. Each is read as a list's item. */
const BOX = /^([ \t]*)(?:!!! |\?\?\?[+ ]|===[!+ ]|#\. |: {3})/gm;

/** Below a tag of MDX, Liquid or Hugo, indentation may only show what is inside the tag. */
const TAG_OR_END = /(?:^|\n)[ \t]*(?:<[a-z]|\{[{%]|:::)|$/i;

export const NESTED =
  "it is indented or nested in a way that site generators read differently, so an element could break the page";

export function render(text: string): string {
  return parser.render(text);
}

export function renderInline(line: string): string {
  return parser.renderInline(line);
}

function boxesAsItems(text: string): string {
  return text.replace(BOX, (box, indent) => `${indent}-`.padEnd(box.length));
}

/** The numbers of the lines that are indented code in every dialect, even if they look like a fence. */
function indentedLinesIn(text: string): Set<number> {
  const plain = text.slice(0, text.search(TAG_OR_END));
  const lines = new Set<number>();
  for (const { type, level, map } of parser.parse(boxesAsItems(plain), {})) {
    if (type !== "code_block" || level > 0 || !map) continue;
    for (let line = map[0]; line < map[1]; line++) lines.add(line + 1);
  }
  return lines;
}

/** Throws an error that names the line of what may hide a sample, such as an open fence. */
export function readMarkdown(source: string): Markdown {
  const text = source.replace(FRONT_MATTER, (matter) => matter.replace(/./g, " "));
  const rows = rowsOf(text);
  const code = indentedLinesIn(text);
  const fences = fencesIn(
    rows.map((row) =>
      code.has(row.number) ? { ...row, text: row.text.replace(/[`~]/g, " ") } : row,
    ),
    true,
  );
  // Each fence becomes a rule, which CommonMark sees just where it would see the fence.
  const unfenced = masked(
    text,
    fences.map(({ range }) => range),
    (fence) =>
      `___${fence.slice(3).replace(/^[^\r\n]*|[^\s>]/g, (part) => " ".repeat(part.length))}`,
  );
  const listed = boxesAsItems(unfenced);

  const indented: RawBlock[] = [];
  const prefixes = new Map<number, string>();
  const boxes: Range[] = [];
  const rules = new Set<number>();
  let heading: string | undefined;
  let html = "";
  const tokens = parser.parse(listed, {});
  for (const [index, { type, map, content, children }] of tokens.entries()) {
    const own = map ? rows.slice(...map) : [];
    const [first] = own;
    if (!first || first.start < html.length) continue;
    const [start, end] = [first.start, endOf(own.at(-1))];
    const inner = content.split("\n");
    const prefixAt = ({ text, number }: SourceRow): string =>
      text.slice(0, Math.max(0, text.length - (inner[number - first.number]?.length ?? 0)));
    const hide = (pattern: RegExp): void => {
      html += unfenced.slice(html.length, start);
      html += unfenced.slice(start, end).replace(pattern, (found) => found.replaceAll("<", " "));
    };

    if (type === "hr") rules.add(first.number);
    if (type === "list_item_open" && !listed.startsWith(unfenced.slice(start, endOf(first)), start))
      boxes.push([start, end]);
    if (type === "html_block") for (const row of own) prefixes.set(row.number, prefixAt(row));
    if (type === "inline") hide(NOT_HTML);
    if (tokens[index - 1]?.type === "heading_open")
      heading ??= children
        ?.map((child) => (child.type === "html_inline" ? "" : child.content))
        .join("");
    if (type === "fence" || type === "code_block") hide(/</g);
    const isFenced = (): boolean => fences.some(({ range }) => range[0] < end && start < range[1]);
    if (type !== "code_block" || isFenced()) continue;
    const lead = prefixAt(first);
    const prefix = continued(lead);
    indented.push({
      range: [start + lead.replace(/(?: {1,4}|\t)$/, "").length, end],
      line: first.number,
      rows: own.map((row) => without(prefixAt(row), row)),
      prefix,
      markup: "none",
    });
  }
  const placed = fences.map((fence) =>
    rules.has(fence.line) ? fence : { ...fence, obstacle: NESTED },
  );
  html += unfenced.slice(html.length);
  return { html, blocks: [...placed, ...indented], prefixes, boxes, heading };
}
