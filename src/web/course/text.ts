// The text of a block in the browser.

import { linesIn, type NodeView } from "./lines.js";

/** The class of what course.js adds to a page. */
export const HOLDER = "sample-run-holder";

function viewOf(node: Node): NodeView<Node> {
  if (node instanceof Text) return node.data;
  return node instanceof HTMLElement && node.className !== HOLDER ? node : undefined;
}

export function textOf(block: Node): string {
  return linesIn(block, viewOf)
    .map((line) => line.map(({ text }) => text).join(""))
    .join("\n");
}
