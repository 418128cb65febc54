/** The transcript text in the element's `<pre>`, as transcript/html.ts writes it. */
export function inlineText(host: Element): string | undefined {
  const pre = host.querySelector("pre");
  return pre ? spell(pre) : undefined;
}

function spell(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof HTMLElement) || node.localName === "button") return "";
  const { as, input } = node.dataset;
  const text = as ?? (node.localName === "br" ? "\n" : Array.from(node.childNodes, spell).join(""));
  return input === undefined ? text : `[[${text}]]`;
}
