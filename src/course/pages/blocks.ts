// The blocks of a page that may hold a sample run, as lines of text.

import { parseFragment } from "parse5";
import { tidyLines } from "../../web/course/key.js";
import { renderInline } from "./markdown.js";
import {
  type Element,
  innerRangeOf,
  lineOf,
  type Node,
  type Page,
  type Range,
  rangeOf,
} from "./page.js";

export interface PageLine {
  readonly text: string;
  /** Its end, if that is in bold, underlined or coloured as typed input often is. */
  readonly marked: string;
  readonly number: number;
}

export interface Block {
  readonly range: Range;
  readonly line: number;
  readonly lines: readonly PageLine[];
  /** Its lines as a reader sees them. `keyOf` this text finds it in the built page. */
  readonly text: string;
  /** The language that its fence names, unless that is one for a terminal. */
  readonly language?: string | undefined;
  /** What it holds that a sample cannot. */
  readonly extra?: string | undefined;
}

const MARKS = /^(?:b|strong|u|ins|kbd|mark|font|em|i|span)$/;
const TERMINAL =
  /^(?:|te?xt|plain\w*|none|out\w*|console|term\w*|shell\w*|(?:ba|z)?sh|cmd|powershell)$/i;
const EXTRAS: readonly (readonly [RegExp, string])[] = [
  [/^<[^>]*\shidden[\s=>]/i, "a hidden attribute"],
  [/<(?:img|svg|video|iframe)\b/i, "a picture"],
  [/<a\s[^>]*href=["']?[^"'#]/i, "a link"],
  [/<!--/, "a comment"],
];

function linesOf(nodes: readonly Node[], first: number): PageLine[] {
  const lines = [{ text: "", marked: "", number: first }];
  const add = (text: string, isMarked: boolean): void => {
    for (const [index, part] of text.replaceAll("\u00a0", " ").split("\n").entries()) {
      if (index > 0) lines.push({ text: "", marked: "", number: first + lines.length });
      const line = lines.at(-1) as (typeof lines)[number];
      line.text += part;
      if (isMarked) line.marked += part;
      else if (part.trim()) line.marked = "";
    }
  };
  const visit = (node: Node, isMarked: boolean): void => {
    if ("value" in node) add(node.value, isMarked);
    else if (node.nodeName === "br") add("\n", false);
    else if ("tagName" in node)
      for (const child of node.childNodes) visit(child, isMarked || MARKS.test(node.tagName));
  };
  for (const node of nodes) visit(node, false);
  return lines;
}

function blockOf(element: Element, page: Page): Omit<Block, "text"> {
  const line = lineOf(element);
  const dedented = page.text
    .slice(...innerRangeOf(element))
    .split(/\r?\n/)
    .map((text, index) => {
      const prefix =
        index === 0
          ? ""
          : page.prefixOf(line + index) || page.prefixOf(line).replace(/[^>\s]/g, " ");
      return text.startsWith(prefix) ? text.slice(prefix.length) : text;
    });
  // Inside <sample-output>, a Markdown page goes on being Markdown.
  const isMarkdown = page.isMarkdown && element.tagName === "sample-output";
  const html = (
    isMarkdown ? dedented.map((text) => /^\s*/.exec(text) + renderInline(text.trim())) : dedented
  ).join("\n");
  const range = rangeOf(element);
  const extra = EXTRAS.find(([pattern]) => pattern.test(page.text.slice(...range)))?.[1];
  return { range, line, extra, lines: linesOf(parseFragment(html).childNodes, line) };
}

/** In the order of the page. What is a <sample-run> already is not among them. */
export function blocksIn(page: Page): Block[] {
  const fromHtml = page.elements
    .filter(({ tagName }) => tagName !== "sample-run")
    .map((element) => blockOf(element, page));
  const fromMarkdown = page.codeBlocks.map(({ range, line, text, textLine, language }) => ({
    range,
    line,
    language: TERMINAL.test(language) ? undefined : language,
    lines: text.split("\n").map((text, index) => ({ text, marked: "", number: textLine + index })),
  }));
  return [...fromHtml, ...fromMarkdown]
    .sort((left, right) => left.range[0] - right.range[0])
    .map((block) => ({
      ...block,
      text: tidyLines(block.lines.map(({ text }) => text).join("\n")).join("\n"),
    }));
}
