import fc from "fast-check";
import { expect, test } from "vitest";
import { keyOf, keysOf } from "../../web/course/key.js";
import { blocksIn } from "./blocks.js";
import { DIALECTS } from "./dialects.fixture.js";
import { readPage } from "./page.js";

const PARTS = [
  "a",
  "Size? 4",
  " ",
  "  ",
  "é",
  "<b>",
  "&lt;",
  "> ",
  "- ",
  "# ",
  "*",
  "::",
  "!!! ",
  "`",
  "1. ",
];
const anyLine = fc
  .array(fc.constantFrom(...PARTS), { maxLength: 4 })
  .map((parts) => parts.join(""));
/** It starts at its margin and ends with text, as the text of a block does. */
const anyText = fc
  .array(anyLine, { maxLength: 5 })
  .map((lines) => ["First", ...lines.map((line) => line.trimEnd()), "Last"].join("\n"))
  .filter((text) => !text.includes("```"));

test.each(Object.entries(DIALECTS))("any text is read back from: %s", (_, [file, wrap]) => {
  const holds = (text, ending) => {
    const source = `Above\n\n${wrap(text)}\n\nBetween\n\n${wrap("Other")}\n`.replaceAll(
      "\n",
      ending,
    );
    const blocks = blocksIn(readPage(file, source));
    expect(blocks.map((block) => block.text)).toEqual([text, "Other"]);
    for (const { number, row } of blocks[0].lines) {
      expect(source.slice(row.start).startsWith(row.text), "its offset").toBe(true);
      expect(source.slice(0, row.start).split("\n").length, "its line").toBe(number);
    }
  };
  fc.assert(fc.property(anyText, fc.constantFrom("\n", "\r\n"), holds), { numRuns: 25, seed: 1 });
});

test("any text is a page, or is refused with its line", () => {
  const pieces = fc.constantFrom(
    ...PARTS,
    "\n",
    "\n\n",
    "```",
    "~~~",
    "    ",
    "<pre>",
    "</pre>",
    "<!--",
    "-->",
    ".. ",
    "{% highlight x %}",
    "{% endhighlight %}",
    "\r",
  );
  const holds = (parts, file) => {
    let blocks = [];
    try {
      blocks = blocksIn(readPage(file, parts.join("")));
    } catch (error) {
      expect(error.message).toMatch(/^line \d+: this /);
    }
    for (const [index, { range }] of blocks.entries())
      expect(range[0], "blocks do not overlap").toBeGreaterThanOrEqual(
        blocks[index - 1]?.range[1] ?? 0,
      );
  };
  const files = fc.constantFrom("a.md", "a.rst", "a.html");
  fc.assert(fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), files, holds), {
    numRuns: 500,
    seed: 1,
  });
});

test.each([
  ["a.md", "<!--\n```\nx\n```\n-->\n", []],
  ["a.md", "{% comment %}\n```\nx\n```\n{% endcomment %}\n", []],
  ["a.md", "<pre>\n~~~~~\nx\n</pre>\n", ["~~~~~\nx"]],
  ["a.md", "A\n\n    ~~~~~~\n    x\n    ~~~~~~\n", ["~~~~~~\nx\n~~~~~~"]],
  ["a.md", "````md\n```\nx\n```\n````\n", ["```\nx\n```"]],
  ["a.md", "<sample-output>\n\nN: **4**\n\n</sample-output>\n", ["N: 4"]],
  ["a.rst", "..\n   Run::\n\n      x\n", []],
  ["a.rst", "- Run::\n\n    x\n\n  Then\n", ["x"]],
  ["a.rst", ".. parsed-literal::\n\n   N: **4**\n", ["N: 4"]],
  ["a.html", "<pre><button>Copy</button><div>a</div><div>b<br></div></pre>", ["a\nb"]],
])("%s with %j has the blocks %j", (file, text, texts) => {
  expect(blocksIn(readPage(file, text)).map((block) => block.text)).toEqual(texts);
});

test.each([
  ["a.md", "```\n# no\n```\n\nThe `cafe` *app*\n===\n", "The cafe app"],
  ["a.md", "---\nlayout: a\ntitle: 'P2: Cafe'\n---\nText\n", "P2: Cafe"],
  ["a.rst", "====\nCafe\n====\n", "Cafe"],
  ["a.html", "<h1>Cafe <a>¶</a></h1>", "Cafe"],
])("the title of %s with %j", (file, text, title) => {
  expect(readPage(file, text).title).toBe(title);
});

test("a key ignores what generators change, and no other spacing", () => {
  expect(keysOf("\n  a \n\n    b\u00a0c\n")).toContain(keyOf("a\n\n  b c"));
  expect(keysOf("a   b")).toContain(keyOf("a\tb"));
  for (const other of ["a  b\nc", "a b\n c", "a b\n\nc"])
    expect(keysOf(other)).not.toContain(keyOf("a b\nc"));
});
