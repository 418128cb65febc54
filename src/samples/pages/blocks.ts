// The blocks of a page that may hold a sample run, as lines of text.

import { parseFragment } from "parse5";
import { tidyLines } from "../../web/course/key.js";
import { commandIn } from "./command.js";
import { NESTED, renderInline } from "./markdown.js";
import { isRest } from "./names.js";
import {
  attributeOf,
  type Element,
  innerRangeOf,
  isLineNumber,
  lineOf,
  type Node,
  type Page,
  rangeOf,
} from "./page.js";
import { continued, type RawBlock, rowsOf, type SourceRow, without } from "./rows.js";

export interface PageLine {
  readonly text: string;
  readonly number: number;
  /** Its end, from the column `at`, if that is in bold, underlined or coloured as typed input often is. */
  readonly mark?: { readonly at: number; readonly style: string } | undefined;
  /** How the source spells it. Unknown if the source breaks its lines elsewhere. */
  readonly row?: SourceRow | undefined;
}

export interface Block extends Omit<RawBlock, "rows"> {
  /** Without blank ones at either end. */
  readonly lines: readonly PageLine[];
  /** Its lines as a reader sees them. `keyOf` this text finds it in the built page. */
  readonly text: string;
  /** The command line that ends the block before it, if one does. */
  readonly command?: string | undefined;
}

const MARKS = /^(?:b|strong|u|ins|kbd|mark|font|em|i|span)$/;
/** In and around a block with such a class, spans are a highlighter's, and mark nothing. */
const HIGHLIGHTED = /highlight|hilite|language-|shiki|chroma|sourceCode|prism|hljs/;
const TERMINAL =
  /^(?:|te?xt|plain\w*|none|out\w*|console|term\w*|shell\w*|(?:ba|z)?sh|cmd|powershell)$/i;
const EXTRAS: readonly (readonly [RegExp, string])[] = [
  [/^<[^>]*\shidden[\s=>]/i, "a hidden attribute"],
  [/<(?:img|svg|video|iframe)\b/i, "a picture"],
  [/<a\s[^>]*href=["']?[^"'#]/i, "a link"],
  [/<!--/, "a comment"],
  [/class=["']?lineno/, "line numbers"],
];

/** In the order of the page. What is a <sample-run> already is not among them. */
export function blocksIn(page: Page): Block[] {
  const fromHtml = page.elements
    .filter(({ tagName }) => tagName !== "sample-run")
    .map((element) => blockOf(rawBlockOf(element, page), isHighlighted(element)));
  const blocks = [...fromHtml, ...page.codeBlocks.map((raw) => blockOf(raw, false))];
  const ofPage = obstacleIn(page);
  return blocks
    .sort((left, right) => left.range[0] - right.range[0])
    .map((block, index) => {
      const isBoxed = page.boxes.some(
        ([from, to]) => from <= block.range[0] && block.range[0] < to,
      );
      return {
        ...block,
        command: commandIn(blocks[index - 1]?.lines.at(-1)?.text.trim())?.command || undefined,
        obstacle: ofPage ?? (isBoxed ? NESTED : block.obstacle),
      };
    });
}

function obstacleIn({ file, text }: Page): string | undefined {
  if (/\.mdx$/i.test(file)) return "MDX cannot hold the element's HTML";
  if (isRest(file)) return "reStructuredText cannot hold the element's HTML";
  return /\{\{[<%]/.test(text) ? "Hugo leaves out HTML that stands in Markdown" : undefined;
}

function isHighlighted(element: Element): boolean {
  const parent = element.parentNode as Element;
  return [element.childNodes[0], element, parent, parent.parentNode].some(
    (node) => node && "attrs" in node && HIGHLIGHTED.test(attributeOf(node, "class") ?? ""),
  );
}

function rawBlockOf(element: Element, page: Page): RawBlock {
  const [only, other] = element.childNodes;
  const isWrapped = !other && only && "tagName" in only && /^(?:samp|code)$/.test(only.tagName);
  const inner = isWrapped && only.sourceCodeLocation?.endTag ? only : element;
  const [start, end] = innerRangeOf(inner);
  const line = lineOf(element);
  const prefix = continued(page.prefixOf(line));
  const rows = rowsOf(
    page.text.slice(start, end),
    start,
    inner.sourceCodeLocation?.startTag?.endLine,
  )
    .map((row, index) => (index === 0 ? row : without(prefix, row)))
    .flatMap(splitAtBreaks);
  const range = rangeOf(element);
  const extra = EXTRAS.find(([pattern]) => pattern.test(page.text.slice(...range)))?.[1];
  // Inside <sample-output>, a Markdown page goes on being Markdown.
  const markup = page.isMarkdown && element.tagName === "sample-output" ? "inline" : "html";
  return {
    range,
    line,
    rows,
    prefix,
    markup,
    obstacle: extra && `it has ${extra}, which would be lost`,
  };
}

function splitAtBreaks(row: SourceRow): SourceRow[] {
  let start = row.start;
  return row.text.split(/(<br\s*\/?>)/i).flatMap((text, index) => {
    start += text.length;
    return index % 2 ? [] : { ...row, text, start: start - text.length };
  });
}

function blockOf({ rows, language, ...raw }: RawBlock, hasColours: boolean): Block {
  const spelt = rows.map(({ text }) =>
    raw.markup === "inline" ? /^\s*/.exec(text) + renderInline(text.trim()) : text,
  );
  const shown =
    raw.markup === "none"
      ? spelt.map((text) => ({ text }))
      : linesOf(parseFragment(spelt.join("\n")).childNodes, hasColours);
  const lines = trimmed(
    shown.map((line, index) => ({
      ...line,
      text: line.text.replaceAll("\u00a0", " "),
      number: (rows[index] ?? rows.at(-1))?.number ?? raw.line,
      row: shown.length === rows.length ? rows[index] : undefined,
    })),
  );
  const text = tidyLines(lines.map((line) => line.text).join("\n")).join("\n");
  return { ...raw, lines, text, language: TERMINAL.test(language ?? "") ? undefined : language };
}

/** web/course/text.ts reads the same text from a built page's DOM. */
function linesOf(nodes: readonly Node[], hasColours: boolean): Pick<PageLine, "text" | "mark">[] {
  let line: { text: string; mark?: PageLine["mark"] } = { text: "" };
  const lines = [line];
  const add = (text: string, style: string): void => {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) line = { text: "" };
      if (index > 0) lines.push(line);
      if (part.trim() && style !== line.mark?.style)
        line.mark = style ? { at: line.text.length, style } : undefined;
      line.text += part;
    }
  };
  const visit = (node: Node, style: string): void => {
    if ("value" in node) add(node.value, style);
    if (!("tagName" in node) || node.tagName === "button" || isLineNumber(node)) return;
    const { tagName, attrs } = node;
    const isMark = MARKS.test(tagName) && !(hasColours && tagName === "span");
    const looks = attrs.filter(({ name }) => /^(?:class|style|color)$/.test(name));
    const own = isMark ? `<${[tagName, ...looks.map(({ value }) => value)].join(" ")}>` : "";
    for (const child of node.childNodes) visit(child, style + own);
    if (tagName === "div" && line.text) add("\n", "");
  };
  for (const node of nodes) visit(node, "");
  return lines;
}

/** Without blank lines at either end. */
export function trimmed<Line extends { text: string }>(lines: readonly Line[]): readonly Line[] {
  const hasText = ({ text }: Line): boolean => text.trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}
