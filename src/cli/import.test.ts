import { existsSync } from "node:fs";
import fc from "fast-check";
import { parseFragment } from "parse5";
import { expect, test } from "vitest";
import { formatTranscript } from "../core/transcript/text.js";
import { pageSamples } from "../samples/elements.js";
import { replacementOf } from "../samples/finder/element.js";
import { fenced, found, script } from "../samples/finder/finder.fixture.js";
import { DIALECTS } from "../samples/pages/dialects.fixture.js";
import { textOf } from "../samples/pages/page.js";
import { cli, folder, put, read } from "./cli.fixture.js";

const KIOSK = script("\nKiosk  \n\nItem: ", "Got\t$1\nBye");
const TEA = "Kiosk\n\nItem: tea\nGot     tea\nBye";
const TEA_RUN = "\nKiosk  \n\nItem: [[tea]]\nGot\ttea\nBye[[:exit 0]]\n";

/** Imports in memory. */
async function imported(text, file = "page.md", program = KIOSK) {
  const { page, findings } = await found(text, program, file);
  let output = text;
  for (const { block, certain } of findings.toReversed()) {
    if (!certain) continue;
    const [start, end] = block.range;
    output =
      output.slice(0, start) + replacementOf(page, block, certain, "k.js") + output.slice(end);
  }
  const samples = pageSamples(file, output).map(({ transcript }) => formatTranscript(transcript));
  return { output, samples };
}

test.each([
  ["ada@lab:~$ ./a 1 # go\nN: 1\nz", ["N: ", "z\n"], "[[:argv ./a 1]]\nN: [[1]]\nz\n"],
  ["$ make\ncc a.c\n$ ./a\nN: 1\nz\n$ ls\na.c", ["N: ", "z\n"], "[[:argv ./a]]\nN: [[1]]\nz\n"],
  ["N:\n> 1\nGo\n> 2\nz", ["N: ", "Go\n", "z\n"], "N: [[1]]\nGo\n[[2]]\nz\n"],
  ["N: ^D\nz", ["N: ", "z\n"], "N: [[:eof]]z\n"],
  ["N: ^D\nz", ["N: ", "\nz\n"], "N: [[:eof]]\nz\n"],
  ["a\n[…]\nN: 1\nz", ["a\nb\nN: ", "z\n"], "a\n[[:skip]]\nN: [[1]]\nz\n"],
])("%j reads as before, once it is an element", async (block, texts, sample) => {
  const { output, samples } = await imported(fenced(block), "a.md", script(...texts));
  expect(samples).toEqual([sample]);
  const shown = parseFragment(output).childNodes.map(textOf).join("");
  expect(shown.replace(/ *\n+/g, "\n").trim()).toBe(block);
});

test.each([
  ["a.html", `<pre hidden>${TEA}</pre>`, "a hidden attribute"],
  ["a.html", `<pre>${TEA}<img src="a.png"></pre>`, "a picture"],
  ["a.html", `<pre>${TEA.replace("Bye", '<a href="faq.html">Bye</a>')}</pre>`, "a link"],
  ["a.html", `<pre>${TEA}<!-- ask Jo --></pre>`, "a comment"],
  ["a.md", fenced(TEA.replace(": tea", ": **tea**")), "line 4 as it is"],
  ...Object.entries({
    "MkDocs tab": "indented or nested",
    "indented in a MkDocs box": "indented or nested",
    "Pandoc list": "indented or nested",
    details: "indented or nested",
    "VitePress box": "title",
    MDX: "MDX",
    Hugo: "Hugo",
    reST: "reStructuredText",
    "line numbers": "line numbers",
  }).map(([name, reason]) => [DIALECTS[name][0], DIALECTS[name][1](TEA), reason]),
])("%s with %j is left alone", async (file, text, reason) => {
  await expect(imported(`${text}\n`, file)).rejects.toThrow(reason);
});

test("in HTML, a block keeps its id, and may stand in a <p> that is left open", async () => {
  const { output, samples } = await imported(
    `<p>Run:\n<pre id="one">${TEA}</pre>\n<p>Next`,
    "a.html",
  );
  expect(samples).toEqual([TEA_RUN]);
  expect(output).toContain('<div id="one">');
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
    `Run:\n\n${prefixed("    ", TEA)}\n`,
    `1. Run:\n\n${prefixed("   ", fenced(TEA))}`,
    `> Run:\n>\n${prefixed("> ", fenced(TEA))}`,
  ];
  const OTHERS = [
    "Text with `<pre>`, é and a<b.  \n",
    "# Title\n",
    fenced("x = 1"),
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
  await fc.assert(fc.asyncProperty(parts, fc.constantFrom("\n", "\r\n"), holds), { numRuns: 100 });
});

test("the command lists samples and near misses, counts listings, and writes only if asked", async () => {
  const program = put(
    "die.mjs",
    `export default async (io) => { io.write("Sides? ");
      io.write("Got " + (io.seed() % (await io.readLine())) + "\\n"); }`,
  );
  const blocks = ["$ ./die\nSides? 6\nGot 3", "$ ./die < six\nGot 1", "$ touch made\nx", "x = 1"];
  const text = blocks.map(fenced).join("Next\n\n");
  const args = ["import", put("p.md", text), "--program", program];
  const { code, stdout } = await cli([...args, "--seed", "100"]);
  expect(code).toBe(0);
  expect(read("p.md")).toBe(text);
  expect(existsSync(`${folder}/made`)).toBe(false);
  expect(stdout.split("\n")).toEqual([
    'p.md:1: a sample of ./die, with the input "6", and the seed 105',
    'p.md:9: left alone: "./die < six" needs a shell',
    expect.stringMatching(/^Found 1 sample .* left 3 blocks alone \(2 listings.* Add --write/),
    expect.stringContaining('<script src="sample-run/sample-run.js" defer>'),
    "",
  ]);
  await cli([...args, "--write"]);
  expect(read("p.md")).toContain("</div>\n\nNext");
  expect((await cli(["check", "p.md"])).stdout).toContain("1 passed");
});

test("a native command gives a replay, and one bad page stops all", async () => {
  const command = ["--", "sh", "-c", 'printf "Name: "; read a; echo "Hi, $a"'];
  const text = fenced("Name: Ada\nHi, Ada");
  const pages = [put("n.md", text), put("open.md", "a\n\n~~~\n")];
  const { code, stderr } = await cli(["import", ...pages, "--write", ...command]);
  expect(code).toBe(2);
  expect(stderr).toBe("sample-run: open.md: line 3: this ~~~ is not closed\n");
  expect(read("n.md")).toBe(text);
  await cli(["import", "n.md", "--write", ...command]);
  expect(read("n.md")).toContain("<sample-run>\n");
  expect((await cli(["check", "n.md", ...command])).code).toBe(0);
});
