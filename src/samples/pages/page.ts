// A page as the places in it that matter here, with their offsets in its text.

import { type DefaultTreeAdapterTypes as Dom, parse } from "parse5";
import { LineError } from "../../core/text/errors.js";
import { LINE_NUMBERS } from "../../web/course/key.js";
import { fencesIn, restBlocksIn } from "./fences.js";
import { readMarkdown } from "./markdown.js";
import { isMarkdown, isRest } from "./names.js";
import { type Range, type RawBlock, rowsOf } from "./rows.js";
import { matcherOf } from "./selector.js";

export type Node = Dom.ChildNode;
export type Element = Dom.Element;

export interface Page {
  readonly file: string;
  readonly text: string;
  readonly isMarkdown: boolean;
  /** Its first heading or, without one, the title in its front matter. */
  readonly title: string | undefined;
  /** Every <sample-run>, <pre>, <sample-output> and selected element that is not inside another, nor in code. */
  readonly elements: readonly Element[];
  /** The blocks that are not HTML. */
  readonly codeBlocks: readonly RawBlock[];
  /** The tabs, boxes and lists that only some dialects of Markdown have. */
  readonly boxes: readonly Range[];
  /** What a list or a quotation puts before this line, and takes off again. */
  prefixOf(line: number): string;
}

const REST_HEADING = /^ *(\S*\w.*)\r?\n([=~^#*+-])\2{2,}\s*$/m;
const MATTER_TITLE = /^---\s*\n(?:(?!---).*\r?\n)*?title: *(["']?)(.*?)\1\s*\n/;
const WANTED = ["sample-run", "pre", "sample-output"];
/** What stands in these is not shown as an element. */
const HIDING = /^(?:code|title|script|style|select|textarea|template|iframe|noscript|xmp)$/;
const CUT_OFF: Readonly<Record<string, RegExp>> = {
  "eof-in-comment": /<!--(?![\s\S]*-->)/,
  "eof-in-tag": /<[a-z][^<]*$|<[a-z][^<>"]*(?:"[^"<>]*"[^<>"]*)*"[^"]*$/i,
};

/**
 * `selector` names more elements that are blocks. One that holds a <pre> gives way to it.
 * Throws an error that names the line, if something is left open and could hide a sample.
 */
export function readPage(file: string, text: string, selector?: string): Page {
  const isSelected = selector ? matcherOf(selector) : undefined;
  const markdown = isMarkdown(file) ? readMarkdown(text) : undefined;
  const html = (markdown?.html ?? (isRest(file) ? "" : text)).replace(LIQUID_TEXT, (hidden) =>
    hidden.replaceAll("<", " "),
  );
  const document = parse(html, {
    sourceCodeLocationInfo: true,
    onParseError({ code, startLine }) {
      if (!CUT_OFF[code]) return;
      const start = html.search(CUT_OFF[code]);
      const line = start < 0 ? startLine : html.slice(0, start).split("\n").length;
      throw new LineError(line, `this ${code.endsWith("tag") ? "tag" : "comment"} is not closed`);
    },
  });

  const elements: Element[] = [];
  let heading = isRest(file) ? REST_HEADING.exec(text)?.[1] : markdown?.heading;
  for (const pending: Node[] = document.childNodes.toReversed(); pending.length > 0; ) {
    const node = pending.pop() as Node;
    if (!("tagName" in node)) continue;
    const isOpen = node.sourceCodeLocation && !node.sourceCodeLocation.endTag;
    if (
      isOpen &&
      HIDING.test(node.tagName) &&
      /<sample-|<pre|```/i.test(text.slice(rangeOf(node)[0]))
    ) {
      throw new LineError(
        lineOf(node),
        `this <${node.tagName}> is not closed, and hides what follows; write its < as &lt;`,
      );
    }
    if (/^h[1-6]$/.test(node.tagName)) heading ??= textOf(node);
    if (isSelected?.(node) && !hasWanted(node)) {
      elements.push(node);
      continue;
    }
    if (node.tagName === "code" || isLineNumber(node)) continue;
    if (!WANTED.includes(node.tagName))
      for (const child of node.childNodes.toReversed()) pending.push(child);
    else if (node.sourceCodeLocation?.endTag) elements.push(node);
    else
      throw new LineError(lineOf(node), `this <${node.tagName}> is not closed${inParagraph(node)}`);
  }
  const isOutside = ({ range: [start] }: RawBlock): boolean =>
    !elements.some((element) => rangeOf(element)[0] < start && start < rangeOf(element)[1]);
  const blocks =
    markdown?.blocks ?? (isRest(file) ? restBlocksIn(rowsOf(text)) : fencesIn(rowsOf(text), false));
  return {
    file,
    text,
    isMarkdown: !!markdown,
    title: heading?.replace(/[\s¶]+/g, " ").trim() || MATTER_TITLE.exec(text)?.[2],
    elements,
    codeBlocks: blocks.filter(isOutside),
    boxes: markdown?.boxes ?? [],
    prefixOf: (line) => markdown?.prefixes.get(line) ?? "",
  };
}

/** What Jekyll leaves out, or shows as code. */
const LIQUID_TEXT = /\{%-?\s*(comment|highlight)\b[\s\S]*?\{%-?\s*end\1\b/g;

function hasWanted(node: Node): boolean {
  return "tagName" in node && (WANTED.includes(node.tagName) || node.childNodes.some(hasWanted));
}

function inParagraph({ parentNode }: Element): string {
  return parentNode?.nodeName === "p" ? ", or its <pre> ends the <p> around it" : "";
}

export function textOf(node: Node): string {
  if ("value" in node) return node.value;
  return "tagName" in node ? node.childNodes.map(textOf).join("") : "";
}

function isLineNumber(element: Element): boolean {
  return LINE_NUMBERS.test(attributeOf(element, "class") ?? "");
}

export function lineOf(node: Node): number {
  return node.sourceCodeLocation?.startLine ?? 1;
}

export function rangeOf(node: Node): Range {
  return [node.sourceCodeLocation?.startOffset ?? 0, node.sourceCodeLocation?.endOffset ?? 0];
}

export function innerRangeOf({ sourceCodeLocation: place }: Element): Range {
  return [place?.startTag?.endOffset ?? 0, place?.endTag?.startOffset ?? 0];
}

export function attributeOf(element: Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

/** The line break that the page has at or before this offset. */
export function lineBreakAt(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  return text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}
