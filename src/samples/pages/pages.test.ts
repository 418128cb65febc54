// `check`, `--update` and `convert` on pages.

import { mkdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { STORED, storedPath } from "../../../released/released.fixture.js";
import { cli, folder, put, read } from "../../cli/cli.fixture.js";
import { formatHtml, formatLine } from "../../core/transcript/html.js";
import { anyRichTranscript, anyTranscript } from "../../samples.fixture.js";
import { pageSamples } from "../elements.js";

const greeter = (word) => `export default async (io) => {
  io.write("Welcome\\n\\n\\nName: "); io.write("${word}, " + (await io.readLine()) + "\\n"); }`;
mkdirSync(`${folder}/site/p2`, { recursive: true });
put("site/hi.mjs", greeter("Hi"));
const run = (word) => ({
  turns: [{ output: "Welcome\n\n\nName: ", input: "Ada" }],
  output: `${word}, Ada\n`,
  ending: 0,
});
const byHand = (word) =>
  `<sample-run program="/hi.mjs"><pre class="x">\nWelcome\n\n\nName: [[Ada]]\n${word}, Ada\n</pre></sample-run>\n`;
const indented = (text) => text.replace(/(?<=^|\n)(?=[^\n])/g, "   ");
const results = async (...args) => {
  const { code, stdout } = await cli(["check", ...args, "--root", "site", "--reporter", "json"]);
  return [code, ...JSON.parse(stdout).results.map(({ status, line }) => `${status} ${line}`)];
};

const markdown = (word) =>
  [
    "---\ntitle: <sample-run>\n---\nUse `<sample-run>` if a<b.\n\n```html\n<sample-run src=no></sample-run>\n```\n",
    "<!-- <sample-run src=no></sample-run> -->\n\n    <sample-run src=no></sample-run>\n",
    formatHtml(run("Hi"), "../hi.mjs"),
    formatHtml(run(word), "../hi.mjs?v=2"),
    `1. In a list:\n\n${indented(formatHtml(run(word), "/hi.mjs"))}`,
    `> ${formatLine(run(word), "/hi.mjs")}\n`,
    formatHtml(run("Ho")),
    '<sample-run program="rps"></sample-run>\n',
  ].join("\n");

test("each sample is checked against its own program, at the page's own line", async () => {
  const text = markdown("Yo");
  const lines = text
    .split("\n")
    .flatMap((line, index) => (line.includes("Yo, Ada") ? `failed ${index + 1}` : []));
  const replay = text.split("\n").indexOf("<sample-run>") + 2;
  expect(await results(put("site/p2/a.md", text))).toEqual([
    1,
    "passed null",
    ...lines,
    `error ${replay}`,
  ]);
  expect((await cli(["check", "site/p2/a.md", "--root", "site"])).stdout).toMatch(
    /not checked site\/p2\/a.md:\d+: it has no program[^\n]*\n1 passed, 3 failed, 1 not checked\n$/,
  );
});

test.each([
  ["LF", (text) => Buffer.from(text)],
  ["CRLF and a byte-order mark", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("--update changes only what differs, in a page with %s", async (_, save) => {
  const { code } = await cli([
    "check",
    put("site/p2/b.md", save(markdown("Yo"))),
    "--root",
    "site",
    "--update",
  ]);
  expect([code, readFileSync(`${folder}/site/p2/b.md`)]).toEqual([0, save(markdown("Hi"))]);
});

test("a sample that was written by hand stays so, and one in src is updated there", async () => {
  put("site/run.txt", "Welcome\n\n\nName: [[Ada]]\nYo, Ada\n");
  const page = (word) =>
    `<p>Two:</p>\n${byHand(word)}<sample-run program="hi.mjs" src="run.txt"></sample-run>`;
  expect(await results(put("site/c.html", page("Yo")))).toEqual([1, "failed 7", "failed 5"]);
  await cli(["check", "site/c.html", "--root", "site", "--update"]);
  expect([read("site/c.html"), read("site/run.txt")]).toEqual([
    page("Hi"),
    "Welcome\n\n\nName: [[Ada]]\nHi, Ada\n",
  ]);
});

test("a given target replaces each program, and checking nothing is no success", async () => {
  const page = put(
    "d.md",
    formatHtml(run("Hi"), "{{ '/hi.wasm' | relative_url }}") + formatHtml(run("Hi")),
  );
  expect(await results(page, "--program", "site/hi.mjs")).toEqual([
    0,
    "passed null",
    "passed null",
  ]);
  for (const text of [formatHtml(run("Hi")), "# No samples\n"]) {
    const { code, stderr } = await cli(["check", put("e.md", text)]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("nothing was checked")]);
  }
});

test("an element in a MkDocs admonition is not passed over as code", async () => {
  const element = '<sample-run src="a.txt"></sample-run>';
  const errorOf = async (body) =>
    (await cli(["check", put("box.md", `!!! note\n\n${body.replace(/^/gm, "    ")}\n`)])).stderr;
  expect(await errorOf(element)).toContain("line 3: a.txt: no such file");
  expect(await errorOf(`~~~\n${element}\n~~~`)).toContain("nothing was checked");
});

test.each([
  ["bad.md", "```\ncode\n", "this ``` is not closed"],
  ["bad.html", "<sample-run>\n<pre>a\n</pre>\n", "this <sample-run> is not closed"],
  ["bad.md", "Run ./find <title>.\n\n<sample-run></sample-run>\n", "this <title> is not closed"],
  ["bad.html", "<!-- a\n", "this comment is not closed"],
  ["bad.html", '<a href="x>\n', "this tag is not closed"],
  ["bad.md", '<sample-run src="gone.txt"></sample-run>\n', "gone.txt: no such file"],
  ["bad.md", formatHtml(run("Hi"), "{{ '/x.wasm' | relative_url }}"), "only the site's generator"],
  ["bad.md", formatHtml(run("Hi"), "gone.wasm"), "gone.wasm: no such file"],
  ["bad.html", "<sample-run><pre>[[:nope]]\n</pre></sample-run>", "[[:nope]] is not a known"],
])("%s with %j names its line, and nothing changes", async (name, fault, cause) => {
  const text = `${formatHtml(run("Yo"), "site/hi.mjs")}\n${fault}`;
  const { code, stderr } = await cli(["check", put(name, text), "--update"]);
  expect([code, read(name)]).toEqual([2, text]);
  expect(stderr).toContain(`${name}: line 8: ${cause}`);
});

test("convert reads its own snippets, the released ones too", async () => {
  for (const name of Object.keys(STORED)) {
    const { stdout } = await cli(
      ["convert", "-", "--to", "transcript"],
      readFileSync(storedPath(`${name}.html`)),
    );
    expect(stdout).toBe(readFileSync(storedPath(`${name}.txt`), "utf8"));
  }
});

test("any transcript is read back from a page, however its snippet is placed", () => {
  const survives = (transcript) => {
    const html = formatHtml(transcript);
    const text = `${html}\n1. a\n\n${indented(html)}\n- > ${formatLine(transcript)}\n`;
    expect(pageSamples("a.md", text).map((sample) => sample.transcript ?? sample)).toEqual(
      Array(3).fill(transcript),
    );
  };
  fc.assert(fc.property(fc.oneof(anyTranscript, anyRichTranscript), survives));
});
