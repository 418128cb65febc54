// The `blocks` selector of a course file, on the tree that parse5 makes.

import { compile, type Options } from "css-select";
import type { DefaultTreeAdapterTypes as Dom } from "parse5";
import { messageOf } from "../../core/text/errors.js";

type Adapter = NonNullable<Options<Dom.Node, Dom.Element>["adapter"]>;

/** What css-select takes and a browser does not. A block found with it would never go live. */
const NOT_CSS =
  /:(?:i?contains|matches|parent|header|selected|button|input|text|checkbox|file|password|radio|reset|image|submit)(?![\w-])|!=|<|[.#]\d[\w-]*|[>+~](?=\s*(?:$|[,)]))/i;
const STRING_OR_ESCAPE = /\\.|"[^"]*"|'[^']*'/g;

const childrenOf = (node: Dom.Node): Dom.Node[] => ("childNodes" in node ? node.childNodes : []);

const adapter: Adapter = {
  isTag: (node): node is Dom.Element => "tagName" in node,
  getName: ({ tagName }) => tagName,
  getAttributeValue: ({ attrs }, name) => attrs.find((each) => each.name === name)?.value,
  hasAttrib: ({ attrs }, name) => attrs.some((each) => each.name === name),
  getParent: ({ parentNode }) => parentNode,
  getChildren: childrenOf,
  getSiblings: (node) =>
    "parentNode" in node && node.parentNode ? node.parentNode.childNodes : [node],
  getText: (node) =>
    "value" in node ? node.value : childrenOf(node).map(adapter.getText).join(""),
  // Only a search from several roots needs this.
  removeSubsets: (nodes) => nodes,
};

/** Throws if it is no selector. */
export function matcherOf(selector: string): (element: Dom.Element) => boolean {
  try {
    const unknown = NOT_CSS.exec(selector.replace(STRING_OR_ESCAPE, "_"));
    if (unknown) throw new Error(`a browser does not take its "${unknown[0]}"`);
    return compile<Dom.Node, Dom.Element>(selector, { adapter, relativeSelector: false });
  } catch (error) {
    throw new Error(
      `"blocks: ${selector}" in the course file is no CSS selector: ${messageOf(error).trim()}`,
    );
  }
}
