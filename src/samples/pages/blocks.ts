// The blocks of a page that may hold a sample run, as lines of text.

import { parseFragment } from "parse5";
import { tidyLines } from "../../web/course/key.js";
import { linesIn, type NodeView, type TextPart } from "../../web/course/lines.js";
import { commandIn } from "./command.js";
import { NESTED, render, renderInline } from "./markdown.js";
import { isRest } from "./names.js";
import {
  attributeOf,
  type Element,
  innerRangeOf,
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
  /** For a <sample-output>: its text in the built page, where Markdown has dropped indentation and bullets. */
  readonly builtText?: string | undefined;
  /** The command line that ends the block before it, if one does. */
  readonly command?: string | undefined;
}

interface ShownLine extends Pick<PageLine, "text" | "mark"> {
  /** Where it starts in the HTML. Unknown if it is blank. */
  readonly sourceLine?: number | undefined;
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
    .map((element) => elementBlock(element, page));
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

function elementBlock(element: Element, page: Page): Block {
  const raw = rawBlockOf(element, page);
  const hasColours = isHighlighted(element);
  if (element.tagName === "pre") return blockOf(raw, hasColours);
  if (element.tagName === "sample-output" && page.isMarkdown) {
    const source = rowsOf(page.text.slice(...raw.range)).map(
      (row) => without(raw.prefix, row).text,
    );
    const builtText = joined(linesOfHtml(render(source.join("\n")), false));
    return { ...blockOf(raw, hasColours), builtText };
  }
  // The element's tags make its lines. Only where each is a row of the source can it be rewritten.
  const { rows, ...place } = raw;
  const shown = trimmed(linesOf(element, hasColours));
  const ownRows = trimmed(rows);
  const isByRow =
    joined(shown) === blockOf(raw, hasColours).text && ownRows.length === shown.length;
  let number = raw.line;
  const lines = shown.map(({ sourceLine, ...line }, index): PageLine => {
    number = sourceLine ?? number;
    return { ...line, number, row: isByRow ? ownRows[index] : undefined };
  });
  return { ...place, lines, text: joined(lines) };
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
      ? spelt.map((text): ShownLine => ({ text: text.replaceAll("\u00a0", " ") }))
      : linesOfHtml(`<pre>\n${spelt.join("\n")}\n</pre>`, hasColours);
  const lines = trimmed(
    shown.map(({ sourceLine, ...line }, index) => ({
      ...line,
      number: (rows[index] ?? rows.at(-1))?.number ?? raw.line,
      row: shown.length === rows.length ? rows[index] : undefined,
    })),
  );
  const text = joined(lines);
  return { ...raw, lines, text, language: TERMINAL.test(language ?? "") ? undefined : language };
}

function joined(lines: readonly ShownLine[]): string {
  return tidyLines(lines.map((line) => line.text).join("\n")).join("\n");
}

function linesOfHtml(html: string, hasColours: boolean): ShownLine[] {
  return parseFragment(html).childNodes.flatMap((node) => linesOf(node, hasColours));
}

function viewOf(node: Node): NodeView<Node> {
  if ("value" in node) return node.value;
  if (!("tagName" in node)) return undefined;
  const className = attributeOf(node, "class") ?? "";
  return { localName: node.tagName, className, childNodes: node.childNodes };
}

function linesOf(block: Node, hasColours: boolean): ShownLine[] {
  /** The marking tags around a node, from the outside in. */
  const styleOf = (node: Node): string => {
    const parent = node.parentNode as Element;
    if (node === block || parent === block) return "";
    const { tagName, attrs } = parent;
    const isMark = MARKS.test(tagName) && !(hasColours && tagName === "span");
    const looks = attrs.filter(({ name }) => /^(?:class|style|color)$/.test(name));
    const own = isMark ? `<${[tagName, ...looks.map(({ value }) => value)].join(" ")}>` : "";
    return styleOf(parent) + own;
  };
  const lineOfParts = (parts: readonly TextPart<Node>[]): ShownLine => {
    let text = "";
    let mark: PageLine["mark"];
    for (const part of parts) {
      const style = styleOf(part.node);
      if (part.text.trim() && style !== mark?.style)
        mark = style ? { at: text.length, style } : undefined;
      text += part.text.replaceAll("\u00a0", " ");
    }
    return { text, mark, sourceLine: parts[0] && lineOf(parts[0].node) + parts[0].row };
  };
  return linesIn(block, viewOf).map(lineOfParts);
}

/** Without blank lines at either end. */
export function trimmed<Line extends { text: string }>(lines: readonly Line[]): readonly Line[] {
  const hasText = ({ text }: Line): boolean => text.trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}
