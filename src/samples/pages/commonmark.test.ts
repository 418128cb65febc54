// The examples of the CommonMark specification. Each gives a text and the HTML that it must become.

import { tests } from "commonmark-spec";
import { expect, test } from "vitest";
import { blocksIn } from "./blocks.js";
import { readPage } from "./page.js";

/** By example: what is left open to the end of the page, where it would hide any later sample. */
const REFUSED = {
  126: "```",
  127: "`````",
  137: "```",
  139: "~~~~~~",
  156: "tag",
  157: "tag",
  158: "tag",
  237: "```",
};
/** By example: where HTML and code meet without a blank line. Dialects differ, and the code is kept whole. */
const OTHER_DIALECT = { 148: ["**Hello**,\n\n_world_."], 161: ["int x = 33;"] };

/** The specification writes a tab as an arrow. */
const textsIn = (file, text) =>
  blocksIn(readPage(file, text.replaceAll("→", "\t"))).map((block) => block.text);

test("a fence ends with its quotation", () => {
  expect(textsIn("a.md", "> ```\n> a\nb\n```\nc\n```\n")).toEqual(["a", "c"]);
});

test.each(tests)("example $number, of $section", ({ markdown, html, number }) => {
  const read = () => textsIn("a.md", markdown);
  if (REFUSED[number]) expect(read).toThrow(`this ${REFUSED[number]} is not closed`);
  else expect(read()).toEqual(OTHER_DIALECT[number] ?? textsIn("a.html", html));
});
