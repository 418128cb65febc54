// A Markdown or HTML page as the places in it that matter here, with their offsets in its text.

import { type DefaultTreeAdapterTypes as Dom, parse } from "parse5";
import { LineError } from "../../core/text/errors.js";
import { type CodeBlock, readMarkdown } from "./markdown.js";
import { isMarkdown } from "./names.js";

export type Node = Dom.ChildNode;
export type Element = Dom.Element;
export type Range = [start: number, end: number];

export interface Page {
  readonly text: string;
  readonly isMarkdown: boolean;
  /** Every <sample-run>, <pre> and <sample-output> that is not inside another, nor in code. */
  readonly elements: readonly Element[];
  readonly codeBlocks: readonly CodeBlock[];
  /** What a list or a quotation puts before this line, and takes off again. */
  prefixOf(line: number): string;
}

const WANTED = ["sample-run", "pre", "sample-output"];
/** What stands in these is not shown as an element. */
const HIDING = /^(?:code|title|script|style|select|textarea|template|iframe|noscript|xmp)$/;
const CUT_OFF: Readonly<Record<string, RegExp>> = {
  "eof-in-comment": /<!--(?![\s\S]*-->)/,
  "eof-in-tag": /<[a-z][^<]*$|<[a-z][^<>"]*(?:"[^"<>]*"[^<>"]*)*"[^"]*$/i,
};

/** Throws an error that names the line, if something is left open and could hide a sample. */
export function readPage(file: string, text: string): Page {
  const markdown = isMarkdown(file) ? readMarkdown(text) : undefined;
  const html = (markdown?.html ?? text).replace(LIQUID_TEXT, (hidden) =>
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
    if (node.tagName === "code") continue;
    if (!WANTED.includes(node.tagName))
      for (const child of node.childNodes.toReversed()) pending.push(child);
    else if (node.sourceCodeLocation?.endTag) elements.push(node);
    else
      throw new LineError(lineOf(node), `this <${node.tagName}> is not closed${inParagraph(node)}`);
  }
  const isOutside = ({ range: [start] }: CodeBlock): boolean =>
    !elements.some((element) => rangeOf(element)[0] < start && start < rangeOf(element)[1]);
  return {
    text,
    isMarkdown: !!markdown,
    elements,
    codeBlocks: markdown?.codeBlocks.filter(isOutside) ?? [],
    prefixOf: (line) => markdown?.prefixes.get(line) ?? "",
  };
}

/** What Jekyll leaves out, or shows as code. */
const LIQUID_TEXT = /\{%-?\s*(comment|highlight)\b[\s\S]*?\{%-?\s*end\1\b/g;

function inParagraph({ parentNode }: Element): string {
  return parentNode?.nodeName === "p" ? ", or its <pre> ends the <p> around it" : "";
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
