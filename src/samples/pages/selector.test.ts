import { expect, test } from "vitest";
import { blocksIn } from "./blocks.js";
import { LAID_OUT } from "./laid-out.fixture.js";
import { readPage } from "./page.js";

const blocksOf = (html, selector) => blocksIn(readPage("a.html", html, selector));

test.each(Object.entries(LAID_OUT))("a run is read from %s", (_, wrap) => {
  const html = `<p>Text</p>${wrap(["Tea", "", "Cups: <b>3</b>", "Boil"])}`;
  const [block, other] = blocksOf(html, ".run");
  expect([block.text, other]).toEqual(["Tea\n\nCups: 3\nBoil", undefined]);
  expect(block.lines[2].mark).toEqual({ at: 6, style: "<b>" });
  expect(block.lines[2].number).toBe(html.slice(0, html.indexOf("Cups")).split("\n").length);
});

test.each([
  ["h2 + p", "<p>a<h2>Run</h2><p>b<p>c", ["b"]],
  ["div", "<div>a<div>b</div></div>", ["a\nb"]],
  ["div", "<div>Title<pre>a</pre></div>", ["a"]],
  ["p > code, pre", "<p><code>a</code></p><pre>b</pre>", ["a", "b"]],
  ['[title="a<b"]', '<p title="a<b">a</p>', ["a"]],
])("%s selects in %s", (selector, html, texts) => {
  expect(blocksOf(html, selector).map(({ text }) => text)).toEqual(texts);
});

test.each(["div[", "p >", "> p", "p,", ":nope", "p::before", "p:contains(a)", "[a!=b]", ".1a"])(
  "%s is refused",
  (selector) => {
    expect(() => blocksOf("", selector)).toThrow(`"blocks: ${selector}" in the course file is no`);
  },
);

test("a <sample-output> is known by the text that Markdown leaves of it", () => {
  const source = "<sample-output>\n\nN: **4**\n  b\n\n\nc\n\n</sample-output>\n";
  expect(blocksIn(readPage("a.md", source))).toMatchObject([
    { text: "N: 4\n  b\n\n\nc", builtText: "N: 4\nb\n\nc" },
  ]);
});
