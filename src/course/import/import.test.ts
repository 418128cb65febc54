import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cli, folder, put, read } from "../../cli/cli.fixture.js";
import { formatTranscript } from "../../index.js";
import { outcomeOf } from "../../judge/verdict/outcome.js";
import { pageSamples } from "../check/page-samples.js";
import { blocksIn } from "../pages/blocks.js";
import { readPage } from "../pages/page.js";
import "../../samples.fixture.js";
import { replacementOf } from "./rewrite.js";
import { runsIn } from "./runs.js";

async function kiosk(io) {
  const ask = (prompt) => {
    io.write(prompt);
    return io.readLine();
  };
  io.write(`\nKiosk ${io.argv[1] ?? "open"}  \n...\n`);
  for (let item = await ask("Item: "); item; item = await ask("Item: ")) {
    const count = item === "help" ? await ask("Press Enter\n") : await ask("How many?\n");
    if (item === "dice") io.write(`You get ${100 + (io.seed() % 899)} of them\n`);
    for (let n = 1; n <= count; n++) io.write(`${n}.\t${item}\n`);
    io.write("Done\n");
  }
  io.write("Bye");
}
const target = { record: async (drive) => outcomeOf(await drive(kiosk, {})) };

/** Imports in memory. */
async function imported(text, file = "page.md") {
  const page = readPage(file, text);
  let result = "";
  let from = 0;
  const all = [];
  for (const block of blocksIn(page)) {
    const pieces = await runsIn(block, target);
    all.push(...pieces);
    if (!pieces.some((piece) => piece.transcript)) continue;
    result += text.slice(from, block.range[0]) + replacementOf(page, block, pieces, "k.js");
    from = block.range[1];
  }
  const output = result + text.slice(from);
  const samples = pageSamples(file, output).map(({ transcript }) => formatTranscript(transcript));
  return { output, samples, pieces: all };
}

const fenced = (text) => `\`\`\`\n${text}\`\`\`\n`;
const [TOP, HEAD] = ["Kiosk open\n...\n", "\nKiosk open  \n...\n"];
const END = "Done\nItem: [[]]\nBye[[:exit 0]]\n";
const TEA = `${TOP}Item: tea\nHow many?\n1\n1.      tea\nDone\nItem:\nBye\n`;
const TEA_RUN = `${HEAD}Item: [[tea]]\nHow many?\n[[1]]\n1.\ttea\n${END}`;

test.each([
  ["lost spaces, tabs and blank lines at the ends", TEA, [TEA_RUN]],
  ["input after an arrow", TEA.replace("\n1\n", "\n> 1\n").replace(": tea", ":\n> tea"), [TEA_RUN]],
  [
    "an Enter that left no line",
    `${TOP}Item: help\nPress Enter\nDone\nItem:\nBye\n`,
    [`${HEAD}Item: [[help]]\nPress Enter\n[[]]\n${END}`],
  ],
  [
    "lines that are left out",
    `${TOP}Item: a\nHow many?\n9\n1.\ta\n...\n9.\ta\nDone\nItem:\nBye\n`,
    [`${HEAD}Item: [[a]]\nHow many?\n[[9]]\n1.\ta\n[[:skip]]\n9.\ta\n${END}`],
  ],
  ["a run that stops at a prompt", `${TOP}Item:\n`, [`${HEAD}Item: [[:wait]]\n`]],
  [
    "a run that stops before a prompt",
    TEA.replace("Item:\nBye\n", ""),
    [TEA_RUN.replace(/\[\[\]\][\s\S]*/, "[[:wait]]\n")],
  ],
  ["the end of input", `${TOP}Item: ^D\nBye\n`, [`${HEAD}Item: [[:eof]]Bye[[:exit 0]]\n`]],
  ["two runs without a command", `${TEA}\n${TEA}`, [TEA_RUN, TEA_RUN]],
  [
    "commands",
    `$ make kiosk\nada@lab:~$ ./kiosk 'a b'\n${TEA.replace("open", "a b")}$ ./kiosk\n${TEA}$\n`,
    [`[[:argv ./kiosk 'a b']]\n${TEA_RUN.replace("open", "a b")}`, `[[:argv ./kiosk]]\n${TEA_RUN}`],
  ],
])("%s", async (_, block, samples) => {
  const result = await imported(fenced(block));
  expect(result.samples).toEqual(samples);
  expect(result.pieces.filter(({ verdict }) => verdict && !verdict.passed)).toEqual([]);
  expect(result.output.includes("<pre>$ make kiosk</pre>")).toBe(block.includes("make"));
});

test.each([
  ["a word", TEA.replace("Done", "Finished"), TEA_RUN.replace("Done", "Finished"), 8],
  [
    "a space in a prompt",
    TEA.replace("Item: tea", "Item:tea"),
    TEA_RUN.replace(": [[tea", ":[[tea"),
    4,
  ],
  [
    "an extra line",
    TEA.replace("Done", "Thanks\nDone"),
    TEA_RUN.replace("Done", "Thanks\nDone"),
    8,
  ],
  ["a missing line", TEA.replace("Done\n", ""), TEA_RUN.replace("Done\n", ""), 8],
])(
  "where %s differs, the page's text is kept, and its line is named",
  async (_, block, sample, line) => {
    const { samples, pieces } = await imported(fenced(block));
    expect([samples, pieces[0].verdict.mistakes[0].places[0].line]).toEqual([[sample], line]);
  },
);

test.each([
  ["code", "int main() {}\n", 'the program begins with "Kiosk open"'],
  ["a command alone", "$ ./kiosk\n", "no output"],
  ["another command", `$ diff a b\n${TEA}`, "diff is another program"],
  ["a redirection", `$ ./kiosk < in.txt\n${TEA}`, "needs a shell"],
  ["an input that cannot be found", `${TOP}tea please\n`, "line 4 does not show what was typed"],
])("%s is left alone", async (_, block, reason) => {
  const { output, pieces } = await imported(fenced(block));
  expect([output, pieces[0].reason]).toEqual([fenced(block), expect.stringContaining(reason)]);
});

test("marks are only hints, in HTML and in <sample-output>", async () => {
  const marked = TEA.replace("How many?", "<b>How many?</b>").replace(": tea", ": <kbd>tea</kbd>");
  expect((await imported(`<pre><code>${marked}</code></pre>`, "a.html")).samples).toEqual([
    TEA_RUN,
  ]);
  const bold = TEA.replace(": tea", ": **tea**");
  expect((await imported(`<sample-output>\n\n${bold}\n</sample-output>\n`)).samples).toEqual([
    TEA_RUN,
  ]);
  const reworded = await imported(
    `<pre>${TEA.replace("Item: tea", "What? <u>tea</u>")}</pre>`,
    "a.html",
  );
  expect(reworded.samples).toEqual([TEA_RUN.replace("Item:", "What?")]);
});

test("in HTML, a block keeps its id, and may stand in a <p> that is left open", async () => {
  const { output, samples } = await imported(
    `<p>Run:\n<pre id="one">${TEA}</pre>\n<p>Next`,
    "a.html",
  );
  expect([samples, output.includes('<div id="one">')]).toEqual([[TEA_RUN], true]);
});

/** Imports one block with a program that prints these texts, and reads a line between each two. */
async function followed(block, ...texts) {
  const program = async (io) => {
    for (const [index, text] of texts.entries()) {
      if (text === "throw") throw new Error("boom");
      io.write(text.replace("SEED", () => io.seed() && "x"));
      if (index < texts.length - 1) await io.readLine({ hidden: text === "Key: " });
    }
  };
  const lines = block.split("\n").map((text, index) => ({ text, marked: "", number: index + 1 }));
  const [piece] = await runsIn(
    { lines },
    {
      record: async (drive) => outcomeOf(await drive(program, { seed: 7 })),
    },
  );
  return (
    piece.reason ??
    `${piece.verdict.passed ? "" : "differs: "}${formatTranscript(piece.transcript)}`
  );
}

test.each([
  ["Name: Ada\nHi", ["Name: ", "Hi\n"], "Name: [[Ada]]\nHi\n"],
  ["Code: 7\nHi", ["Name: ", "Hi\n"], 'the program begins with "Name:"'],
  ["Name: you\nDate:\nTerm:", ["Name: ", "Hi\n"], "only its first line is the program's"],
  ["Name: Ada\nHi", ["Name: ", "throw"], "the program failed on it: boom"],
  ["Key:\nIn", ["Key: ", "\nIn\n"], "Key: [[:hidden]]\nIn\n"],
  ["3\n9", ["", "9\n"], "[[3]]\n9\n"],
  ["3\n8", ["", "nine\n"], 'the program begins with "nine"'],
  ["3", ["", ""], "the program does not print this"],
  ["Go\n\nEnd", ["Go\n", "End\n"], "Go\n[[]]\nEnd\n"],
  ["Go\n  x \nEnd", ["\n\nGo\n", "End\n\n\n"], "\n\nGo\n[[x]]\nEnd\n\n\n"],
  ["A: 1\n\nB:\n\nEnd", ["A: ", "\nB: ", "\nEnd\n"], "A: [[1]]\n\nB: [[]]\n\nEnd\n"],
  ["...\nb\nN: 1\n...", ["\na\nb \nN: ", "c\nd"], "\n[[:skip]]\nb \nN: [[1]]\n[[:skip]]\n"],
  ["a\n...\nN: 1\nz", ["a\nb\nc\nN: ", "z\n"], "a\n[[:skip]]\nN: [[1]]\nz\n"],
  ["> 1\n> 2\nz", ["> ", "> ", "z\n"], "> [[1]]\n> [[2]]\nz\n"],
  ["N: Al", ["N: ", "Hi\nAge: ", ""], "differs: N: [[Al]]\n[[:wait]]\n"],
  ["N: ^C", ["N: ", ""], "N: [[:wait]]\n"],
  ["x\nN: 1\nz", ["SEED\nN: ", "z\n"], "[[:seed 7]]\nx\nN: [[1]]\nz\n"],
  ["x\nN: 1\ny", ["SEED\nN: ", "z\n"], "differs: x\nN: [[1]]\ny\n"],
  ["a\nc\nd\n1\nz", ["a\nb\nc\nd \n", "z\n"], "differs: a\nc\nd \n[[1]]\nz\n"],
  ["a\nnew\nb\n1\nz", ["a\nb \n", "z\n"], "differs: a\nnew\nb \n[[1]]\nz\n"],
  ["a\nold\nc\n1\nz", ["a\nb\nc \n", "z\n"], "differs: a\nold\nc \n[[1]]\nz\n"],
  ["a\nb\nc\nd\nN: 1\nz", ["a\nb\nN: ", "z\n"], "differs: a\nb\nc\nd\nN: [[1]]\nz\n"],
])("%j, with a program that prints %j", async (block, texts, result) => {
  expect(await followed(block, ...texts)).toBe(result);
});

test("in a list a sample takes one line, and text right after a fence stays Markdown", async () => {
  const { output } = await imported(
    `1. Run:\n${fenced(TEA).replace(/^(?=.)/gm, "   ")}   *Then*\n`,
  );
  expect(output).toMatch(/^1\. Run:\n {3}<div><sample-run.*<\/div>\n\n {3}\*Then\*\n$/);
});

test("text outside the samples stays byte for byte, and a second import changes nothing", async () => {
  const prefixed = (prefix, text) => text.replace(/^(?=[^$])/gm, prefix);
  const SAMPLES = [
    fenced(TEA),
    `<pre>${TEA}</pre>\n`,
    `Run:\n\n${prefixed("    ", TEA)}`,
    `1. Run:\n\n${prefixed("   ", fenced(TEA))}`,
    `> Run:\n>\n${prefixed("> ", fenced(TEA))}`,
  ];
  const OTHERS = [
    "Text with `<pre>`, é and a<b.  \n",
    "# Title\n",
    fenced("x = 1\n"),
    `<!--\n${fenced(TEA)}-->\n`,
    "<pre>x</pre>\n",
    "\t\n",
  ];
  const holds = async (parts, ending) => {
    const text = parts.join("\n---\n\n").replaceAll("\n", ending);
    const { output, samples } = await imported(text);
    expect(samples).toEqual(parts.filter((part) => SAMPLES.includes(part)).map(() => TEA_RUN));
    const lf = (page) => page.replaceAll(ending, "\n");
    const WAS =
      /(?<!<!--\n)```\n[ >]*Kiosk[\s\S]*?```|<pre>Kiosk[\s\S]*?<\/pre>|(?<=\n\n) {4}Kiosk[\s\S]*?Bye/g;
    expect(lf(output).replace(/<div>[\s\S]*?<\/div>/g, "@")).toBe(lf(text).replace(WAS, "@"));
    expect(output.split("\n").length).toBe(output.split(ending).length);
    expect((await imported(output)).output).toBe(output);
  };
  const parts = fc.array(fc.constantFrom(...SAMPLES, ...OTHERS), { maxLength: 5 });
  await fc.assert(fc.asyncProperty(parts, fc.constantFrom("\n", "\r\n"), holds), { numRuns: 150 });
});

test("the command shows what it finds, writes only if asked, and its result checks", async () => {
  const program = put("kiosk.mjs", `export default ${kiosk}`);
  const dice = `${TOP}Item: dice\nHow many?\n0\nYou get 7 of them\nDone\nItem:\nBye\n`;
  const text = `${fenced(`$ ./kiosk\n${TEA}`)}Next\n\n${fenced(dice)}\n${fenced("$ touch made\nx\n")}`;
  const { code, stdout } = await cli(["import", put("p.md", text), "--program", program]);
  expect([code, read("p.md"), existsSync(`${folder}/made`)]).toEqual([0, text, false]);
  expect(stdout.split("\n")).toEqual([
    'p.md:1: a sample of ./kiosk, with the input "tea", "1", Enter',
    expect.stringMatching(/^p.md:15: a sample.*line 21: /),
    expect.stringMatching(/^p.md:27: left alone/),
    expect.stringMatching(
      /^Found 2 samples \(1 unlike the program\), and left 1 block alone. Add --write/,
    ),
    expect.stringContaining('<script src="sample-run/sample-run.js" defer>'),
    "",
  ]);
  await cli(["import", "p.md", "--write", "--program", program]);
  expect(read("p.md")).toContain("</div>\n\nNext");
  put("p.md", read("p.md").replace("get 7", "get [[:any 7]]"));
  expect((await cli(["check", "p.md"])).stdout).toContain("2 passed");
});

test("a native command gives a replay, and one bad page stops all", async () => {
  const command = ["--", "sh", "-c", 'printf "Name: "; read a; echo "Hi, $a"'];
  const text = fenced("Name: Ada\nHi, Ada\n");
  const { code, stderr } = await cli([
    "import",
    put("n.md", text),
    put("open.md", "a\n\n~~~\n"),
    "--write",
    ...command,
  ]);
  expect([code, stderr, read("n.md")]).toEqual([
    2,
    "sample-run: open.md: line 3: this ~~~ is not closed\n",
    text,
  ]);
  await cli(["import", "n.md", "--write", ...command]);
  expect(read("n.md")).toContain("<sample-run>\n");
  expect((await cli(["check", "n.md", ...command])).code).toBe(0);
});

test.each([
  [`<pre hidden>${TEA}</pre>`, "a hidden attribute"],
  [`<pre>${TEA}<img src="a.png"></pre>`, "a picture"],
  [`<pre>${TEA.replace("Done", '<a href="faq.html">Done</a>')}</pre>`, "a link"],
  [`<pre>${TEA}<!-- ask Jo --></pre>`, "a comment"],
  [`~~~yaml\n${TEA.replace("Done", "count: 1")}~~~`, "marked as yaml"],
])("%j is left alone", async (block, cause) => {
  const { output, pieces } = await imported(`${block}\n`);
  expect([output, pieces[0].reason]).toEqual([`${block}\n`, expect.stringContaining(cause)]);
});

test("a right run is imported whatever its fence says, and a comment is no argument", async () => {
  const block = `~~~python\n$ ./kiosk "a #1"   # opens it\n${TEA.replace("open", "a #1")}~~~\n`;
  expect((await imported(block)).samples).toEqual([
    `[[:argv ./kiosk "a #1"]]\n${TEA_RUN.replace("open", "a #1")}`,
  ]);
});
