// HTML as lines of text. `build` and course.js both read a block with this, so that its key agrees.

import { LINE_NUMBERS } from "./key.js";

/** A text node's text, an element, or undefined for what shows nothing. */
export type NodeView<Node> =
  | string
  | { readonly localName: string; readonly className: string; readonly childNodes: Iterable<Node> }
  | undefined;

/** What one text node gives to a line. */
export interface TextPart<Node> {
  readonly text: string;
  readonly node: Node;
  /** How many of the node's line breaks come before it. */
  readonly row: number;
}

/** The Primer Spec theme makes a table with this class of each <pre>. */
export const PRIMER_BLOCK = "primer-spec-code-block-body";
/** Each of these has lines of its own. */
const OWN_LINES = /^(?:div|p|li|tr|dt|dd|pre|h[1-6])$/;

/**
 * A line break in the text ends a line, since styles may show it. Outside a <pre>, one that is next
 * to a <br>, a <div> or a <p> only lays out the source. In a <sample-output>, a blank line parts paragraphs.
 */
export function linesIn<Node>(
  block: Node,
  viewOf: (node: Node) => NodeView<Node>,
): TextPart<Node>[][] {
  const lines: TextPart<Node>[][] = [];
  /** The lines since an element last ended one. */
  let open: TextPart<Node>[][] = [[]];
  const endLine = (isVerbatim: boolean, isForced = false): void => {
    const own = isVerbatim ? open : withoutLayout(open);
    if (!isForced && !own.at(-1)?.[0]) own.pop();
    for (const line of own) lines.push(line);
    open = [[]];
  };
  const visit = (node: Node, inPre: boolean, inOutput: boolean): void => {
    const view = viewOf(node);
    if (typeof view === "string") {
      for (const [row, text] of view.split("\n").entries()) {
        if (row) open.push([]);
        if (text) open.at(-1)?.push({ text, node, row });
      }
      return;
    }
    if (!view || view.localName === "button" || LINE_NUMBERS.test(view.className)) return;
    const tag = view.localName;
    const isPre = inPre || tag === "pre" || view.className.includes(PRIMER_BLOCK);
    const hasOwnLines = OWN_LINES.test(tag);
    if (hasOwnLines) endLine(inPre);
    if (inOutput && tag === "p" && lines[0]) lines.push([]);
    const linesBefore = lines.length + open.length;
    for (const child of view.childNodes) visit(child, isPre, inOutput || tag === "sample-output");
    // These end a line even if it is blank.
    const isBreak = tag === "br" || (tag === "tr" && lines.length + open.length === linesBefore);
    if (isBreak || hasOwnLines) endLine(isPre, isBreak);
  };
  visit(block, false, false);
  endLine(false);
  return lines;
}

/** Without blank lines at either end. Text that starts below its tag also loses its indentation. */
function withoutLayout<Node>(lines: TextPart<Node>[][]): TextPart<Node>[][] {
  // A no-break space is text: editors write a blank line with one.
  const hasText = (line: TextPart<Node>[]): boolean => line.some(({ text }) => /[^ \t]/.test(text));
  const first = lines.findIndex(hasText);
  if (first < 0) return [[]];
  const own = lines.slice(first, lines.findLastIndex(hasText) + 1);
  const indent = first ? (own[0]?.[0]?.text.search(/[^ \t]|$/) ?? 0) : 0;
  const margin = new RegExp(`^[ \t]{0,${indent}}`);
  return own.map((line) =>
    line.map((part, index) => (index ? part : { ...part, text: part.text.replace(margin, "") })),
  );
}
