import { expect, test } from "vitest";
import { formatTranscript, parseText } from "../core/transcript/text.js";
import { runShowing, typedRun } from "./block.js";
import { rewriteBlock } from "./block-rewrite.js";
import { fenced, found, script, verdicts } from "./finder/finder.fixture.js";
import { blocksIn } from "./pages/blocks.js";
import { DIALECTS } from "./pages/dialects.fixture.js";
import { readPage } from "./pages/page.js";

const OLD = script("Size? ", "Twice $1\n");
const NEW = script("\nHello <you>\n\nWidth? ", "Twice $1\n  & more\n");
const RENEWED = "\nHello <you>\n\nWidth? [[4]]\nTwice 4\n  & more\n";
const blockOf = (text) => blocksIn(readPage("a.md", text))[0];
const edited = (text, { edit }) =>
  text.slice(0, edit.range[0]) + edit.text + text.slice(edit.range[1]);

async function rewritten(text, file = "a.md", renewed = RENEWED, program = OLD) {
  const { page, findings } = await found(text, program, file);
  const { block, runs } = findings[0];
  const { argv } = runs[0].transcript;
  return edited(text, rewriteBlock(page, block, runs, [{ ...parseText(renewed), argv }]));
}

test.each(Object.entries(DIALECTS))(
  "a run is rewritten in its place: %s",
  async (_, [file, wrap]) => {
    const page = (text) => `A\r\n\r\n${wrap(text).replaceAll("\n", "\r\n")}\r\n\r\nZ\r\n`;
    const text = await rewritten(page("Size? 4\nTwice 4"), file);
    const expected = page("Hello <you>\n\nWidth? 4\nTwice 4\n  & more");
    expect(text.replace("you&gt;", "you>")).toBe(expected.replaceAll("<br>", "\r\n"));
    expect(await verdicts(text, NEW, file)).toEqual([RENEWED]);
  },
);

test.each([
  [
    "<pre>Size? <kbd class=a><b>4</b></kbd>\n<i>Twice 4</i></pre>",
    "<pre>N? <kbd class=a><b>5</b></kbd>\n<i>Twice 4</i></pre>",
  ],
  ["<pre>\n  Size? <u>4</u>\n  Twice 4\n</pre>", "<pre>\n  N? <u>5</u>\n  Twice 4\n</pre>"],
  [
    "<sample-output>\n\nSize? **4**\nTwice 4\n\n</sample-output>",
    "<sample-output>\n\nN? **5**\nTwice 4\n\n</sample-output>",
  ],
  [fenced("Size? `4`\nTwice 4"), fenced("N? `5`\nTwice 4")],
  [fenced("Size? 4⏎\nTwice 4"), fenced("N? 5⏎\nTwice 4")],
  [fenced("1: Size? 4\n2: Twice 4"), fenced("1: N? 5\n2: Twice 4")],
  [
    fenced("$ make\ncc a.c\nada@lab:~$ ./a # go\nSize? 4\nTwice 4\n$"),
    fenced("$ make\ncc a.c\nada@lab:~$ ./a # go\nN? 5\nTwice 4\n$"),
  ],
])("%j keeps its marks, numbers and commands", async (before, after) => {
  expect(await rewritten(before, "a.md", "N? [[5]]\nTwice 4\n")).toBe(after);
});

test("the runs of a block move with the lines before them", async () => {
  const text = fenced("$ ./a\nSize? 1\nTwice 1\n\n$ ./a\nSize? 2\nTwice 2");
  const { page, findings } = await found(text, OLD);
  const { block, runs } = findings[0];
  const longer = parseText("[[:argv ./a]]\nSize? [[1]]\nOh\nTwice 1\n");
  const result = rewriteBlock(page, block, runs, [longer, runs[1].transcript]);
  expect(result.text).toBe("$ ./a\nSize? 1\nOh\nTwice 1\n\n$ ./a\nSize? 2\nTwice 2");
  expect(result.runs.map(({ from, to }) => `${from}-${to}`)).toEqual(["0-4", "5-8"]);
});

test.each([
  [fenced("Size? 4\nTwice 4"), "```\n", "would end the block"],
  [fenced("Size? 4\nTwice 4"), "{{ a }}\n", "site generator"],
  [fenced("Size? 4\nTwice 4"), "[[:exit 0]]\n", "prints nothing"],
  ["<pre>Size? <b>4\n</b>Twice 4</pre>", "a\n", "by hand"],
])("%j is not rewritten to show %j", async (text, renewed, reason) => {
  await expect(rewritten(text, "a.md", renewed)).rejects.toThrow(reason);
});

test.each([
  ["[[60]]\n[[]]", "[[60]]\n[[]]\n"],
  ["$ ./a 1\n[[60]]\n[[:eof]]", "[[:argv ./a 1]]\n[[60]]\n[[:eof]]\n"],
  ["[[:seed 3]]\n[[60]]", "[[:seed 3]]\n[[60]]\n"],
  ["[[1, 2], [3, 4]]", undefined],
  ["[[ -f a ]]", undefined],
  ["[[:alpha:]]", undefined],
  ["N: [[60]]", undefined],
])("%j as only typed lines", (text, transcript) => {
  const run = typedRun(blockOf(fenced(text)));
  expect(run && formatTranscript(run.transcript).replace(/\n+$/, "\n")).toBe(transcript);
  expect(typedRun(blockOf(`~~~toml\n${text}\n~~~`))).toBe(undefined);
});

test.each([
  [
    "- a\n\n  ```\n  [[4]]\n  ```",
    "N: [[4]]\nM: [[:eof]]\nBye\n",
    "- a\n\n  ```\n  N: 4\n  M: ^D\n  Bye\n  ```",
  ],
  ["<pre>\n  [[4]]\n</pre>", "N: [[4]]\nBye\n", "<pre>\n  N: 4\n  Bye\n</pre>"],
  [fenced("% ./a 1\n[[4]]"), "[[:argv ./a 1]]\n[[4]]\nBye\n", fenced("% ./a 1\n4\nBye")],
  [fenced("[[:argv ./a 1]]\n[[4]]"), "[[:argv ./a 1]]\n[[4]]\nBye\n", fenced("$ ./a 1\n4\nBye")],
])("%j is filled in", (text, transcript, after) => {
  const block = blockOf(text);
  const result = rewriteBlock(
    readPage("a.md", text),
    block,
    [typedRun(block)],
    [parseText(transcript)],
  );
  expect(edited(text, result)).toBe(after);
});

test("a transcript stands for the block that shows its text", () => {
  const transcript = parseText("[[:argv ./a]]\n\nN: [[1]]\nGot\t[[:any 4]] \n[[:skip]]\n");
  for (const text of ["$ ./a\n\nN: 1\nGot     4\n...", "N: 1\nGot\t4\n..."])
    expect(runShowing(blockOf(fenced(text)), transcript)?.to, text).toBe(text.split("\n").length);
  expect(runShowing(blockOf(fenced("N: 1\nGot     5\n...")), transcript)).toBe(undefined);
});

test("an update rewrites a file's lines, and keeps the line that shows it", async () => {
  const page = (file) => fenced(`Size? 4\nTwice 4\n\nC:\\> type a.txt\n${file}\nC:\\> dir`);
  const renewed = "Size? [[4]]\nTwice 4\n[[:file a.txt]]\nnew\nsame\n";
  expect(await rewritten(page("old\nolder\nsame"), "a.md", renewed)).toBe(page("new\nsame"));
});

test("a block shows a transcript only with its files", () => {
  const block = blockOf(fenced("Size? 4\n$ type a.txt\none"));
  const shows = (file) => !!runShowing(block, parseText(`Size? [[4]]\n${file}`));
  expect(["[[:file a.txt]]\none\n", "[[:file a.txt]]\ntwo\n", ""].map(shows)).toEqual([
    true,
    false,
    false,
  ]);
});
