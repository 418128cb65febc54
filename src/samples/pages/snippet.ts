// The transcript inside a <sample-run> of a page's source. web/element/loader/inline.ts reads the same
// from the DOM, and transcript/html.ts writes it.

import { LineError } from "../../core/text/errors.js";
import { escapeHtml, formatBody, onOneLine, protectLines } from "../../core/transcript/html.js";
import { formatTranscript, parseText } from "../../core/transcript/text.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import {
  attributeOf,
  type Element,
  innerRangeOf,
  lineBreakAt,
  lineOf,
  type Node,
  type Page,
  rangeOf,
} from "./page.js";
import type { Range } from "./rows.js";

export interface Snippet {
  readonly transcript: Transcript;
  /** The page's line for a line of the transcript. */
  lineOf(line: number): number;
  /** Where its text is, and what to put there for another transcript, in the same style. */
  readonly range: Range;
  spell(transcript: Transcript): string;
}

const LINE_BREAK = /(\r\n?|\n)|&#0*10\b|&#x0*a\b|&NewLine;/gi;

function preIn(node: Node): Element | undefined {
  if (!("tagName" in node)) return undefined;
  return node.tagName === "pre" ? node : node.childNodes.map(preIn).find(Boolean);
}

/** Undefined if the element has none. Throws an error that names the page's line. */
export function snippetIn(element: Element, page: Page): Snippet | undefined {
  const pre = preIn(element);
  if (!pre) return undefined;
  if (!pre.sourceCodeLocation?.endTag) throw new LineError(lineOf(pre), "this <pre> is not closed");
  const [only, other] = pre.childNodes;
  const isWrapped = !other && only && "tagName" in only && /^(samp|code)$/.test(only.tagName);
  const range = innerRangeOf(isWrapped ? only : pre);
  const old = page.text.slice(...range);
  // HTML drops a line break right after <pre>.
  const lead = (!isWrapped && /^\r?\n/.test(old) && "\n") || "";
  const prefix = page.prefixOf(lineOf(pre) + 1);
  const lines = [lineOf(pre) + lead.length];

  const spellText = (node: Node, value: string): string => {
    const breaks = [...page.text.slice(...rangeOf(node)).matchAll(LINE_BREAK)];
    const parts = value.split("\n");
    let line = lineOf(node) + Math.max(0, breaks.length - parts.length + 1);
    const dedented = parts.map((part, index) => {
      const isReal = index === 0 ? lead && node === only : breaks.at(index - parts.length)?.[1];
      if (index > 0) lines.push(isReal ? ++line : line);
      const own = isReal ? page.prefixOf(line) || prefix : "";
      return part.startsWith(own) ? part.slice(own.length) : part.trimStart();
    });
    return dedented.join("\n");
  };
  const spell = (node: Node): string => {
    if ("value" in node) return spellText(node, node.value);
    if (!("tagName" in node) || node.tagName === "button") return "";
    const standIn = node.tagName === "br" ? "\n" : attributeOf(node, "data-as");
    for (const _ of standIn?.match(/\n/g) ?? []) lines.push(node.sourceCodeLocation?.endLine ?? 1);
    const text = standIn ?? node.childNodes.map(spell).join("");
    return attributeOf(node, "data-input") === undefined ? text : `[[${text}]]`;
  };

  const pageLine = (line: number): number => lines[Math.min(line, lines.length) - 1] ?? 1;
  const isByHand = old.includes("[[") && !/<span data-/.test(old);
  const isOneLine = !old.includes("\n");
  try {
    return {
      transcript: parseText(spell(pre)),
      lineOf: pageLine,
      range,
      spell(transcript) {
        const text = escapeHtml(formatTranscript(transcript));
        const body = !isByHand
          ? formatBody(transcript)
          : page.isMarkdown
            ? protectLines(text)
            : text;
        if (isOneLine && page.isMarkdown) return onOneLine(body);
        const first = !isWrapped && !lead && /^(\n|&#10;)/.test(body) ? "&#10;" : lead;
        return (first + body).replaceAll("\n", lineBreakAt(page.text, range[0]) + prefix);
      },
    };
  } catch (error) {
    const { line = 1, reason = (error as Error).message } = error as LineError;
    throw new LineError(pageLine(line), reason);
  }
}
