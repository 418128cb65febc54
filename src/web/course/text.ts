// The text of a built page's block. course/pages/blocks.ts reads the same from a source.

import { LINE_NUMBERS } from "./key.js";

/** The class of what course.js adds to a page. */
export const HOLDER = "sample-run-holder";

export function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof HTMLElement)) return "";
  const { localName: tag, className } = node;
  if (tag === "button" || className === HOLDER || LINE_NUMBERS.test(className)) return "";
  const text = Array.from(node.childNodes, textOf).join("");
  const endsLine = tag === "br" || tag === "tr" || (tag === "div" && text !== "");
  return endsLine && !text.endsWith("\n") ? `${text}\n` : text;
}
