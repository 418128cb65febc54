// The checker beside cram, pexpect and a plain Playwright test.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { tool } from "../scripts/tools.mjs";
import { CLI, cli, folder, interleaved, put, row, run, timed } from "./harness.mjs";
import { LIVE } from "./pages.mjs";

const GUESS = readFileSync("examples/guess.txt", "utf8");
/** Debian's packages are for its own Python, which need not be the first on PATH. */
const DEBIAN_PYTHON = "/usr/bin/python3";
const has = (module) =>
  tool("cpp") && spawnSync(DEBIAN_PYTHON, ["-c", `import ${module}`]).status === 0;

/** Builds the C++ example, and writes so many different runs of it. */
function nativeRuns(count) {
  run(tool("cpp"), ["-O2", resolve("examples/guess.cpp"), "-o", "guess"]);
  return Array.from({ length: count }, (_, n) => {
    const text = GUESS.replaceAll("Ada", `Player ${n}`);
    const inputs = [...text.matchAll(/\[\[(.*)\]\]/g)].map(([, line]) => line);
    return { file: put(`t${n}.txt`, text), text, inputs };
  });
}

export async function native() {
  if (!has("cram"))
    return console.log("| `check`, native: left out, for want of g++ or python3-cram |");
  const runs = nativeRuns(200);
  const tests = runs.map(({ text, inputs }, n) => {
    const command = `printf '%s\\n' '${inputs.join("' '")}' | "$TESTDIR/guess"`;
    return put(
      `t${n}.t`,
      `  $ ${command}\n${text.replace(/\[\[.*\n/g, "").replace(/^(?=.*\n)/gm, "  ")}`,
    );
  });
  const [ours, cram] = await interleaved(
    11,
    () => timed(() => cli("check", ...runs.map(({ file }) => file), "--", "./guess")),
    () => timed(() => run(DEBIAN_PYTHON, ["-m", "cram", ...tests])),
  );
  row("`check` of 200 transcripts, native program", ours, "cram", cram, "ms", 0.6);
}

const PEXPECT = `import re, sys, pexpect
for file in sys.argv[2:]:
    child = pexpect.spawn("./guess", encoding="utf-8")
    if sys.argv[1] == "eager": child.delaybeforesend = None
    *turns, last = re.split(r"\\[\\[(.*)\\]\\]\\n", open(file).read())
    for prompt, line in zip(turns[::2], turns[1::2]):
        child.expect_exact(prompt.replace("\\n", "\\r\\n"))
        child.sendline(line)
    child.expect_exact(last.replace("\\n", "\\r\\n"))
    child.expect(pexpect.EOF)
    assert child.wait() == 0
    child.ptyproc.delayafterclose = 0`;

export async function terminal() {
  if (!has("pexpect"))
    return console.log("| `check --tty`: left out, for want of g++ or python3-pexpect |");
  const files = nativeRuns(20).map(({ file }) => file);
  const [ours, usual, eager] = await interleaved(
    3,
    () => timed(() => cli("check", ...files, "--tty", "--", "./guess")),
    ...["usual", "eager"].map(
      (pace) => () => timed(() => run(DEBIAN_PYTHON, ["-c", PEXPECT, pace, ...files])),
    ),
  );
  row("`check --tty` of 20 transcripts", ours, "pexpect", usual, "ms", 1);
  row("The same", ours, "pexpect without its 50 ms before each line", eager, "ms");
}

export async function importing() {
  cli("build", resolve("examples/guess.cpp"), "-o", "guess.wasm");
  const blocks = [GUESS.replace(/\[\[|\]\]/g, ""), "int main() {}\n"].map(
    (text) => `Text.\n\n\`\`\`\n${text}\`\`\`\n\n`,
  );
  const pages = Array.from({ length: 80 }, (_, n) =>
    put(`page-${n}.md`, blocks[0].repeat(8) + blocks[1].repeat(2)),
  );
  const time = await timed(() =>
    assert.match(
      cli("import", ...pages, "--write", "--program", "guess.wasm"),
      /Imported 640 samples \(0 unlike/,
    ),
  );
  row("`import` of 80 pages with 800 blocks", time / 1000, "the budget", 60, "s", 1);
}

/** The game as a native command, with its three samples and two more answers. */
export async function answers() {
  const course = join(folder, "answers");
  mkdirSync(course);
  const samples = [1, 2, 3].map((n) =>
    put(`answers/run-${n}.txt`, readFileSync(`web/samples/sample-run-${n}.txt`)).slice(8),
  );
  const game = { run: `node "${CLI}" play`, samples, answers: ["x", ""] };
  put("answers/sample-run.yaml", JSON.stringify({ out: "out", assignments: { game } }));
  const time = await timed(() => execFileSync(process.execPath, [CLI, "build"], { cwd: course }));
  const file = readdirSync(join(course, "out"), { recursive: true }).find((name) =>
    name.endsWith(".answers"),
  );
  row(
    `Recorded answers of the game, in ${(time / 1000).toFixed(0)} s`,
    statSync(join(course, "out", file)).size / 1000,
    "the budget",
    50,
    "KB",
    1,
  );
}

const COUNT = 30;

/** Both sides start their own browser, and type the same keys into the same page. */
export async function inBrowser(_browser, url) {
  const sample = resolve("web/samples/sample-run-1.txt");
  const text = readFileSync(sample, "utf8");
  const plain = async () => {
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
    for (let count = 0; count < COUNT; count++) {
      const page = await browser.newPage();
      await page.goto(url + LIVE);
      await page.locator(".xterm-rows", { hasText: "Player 1" }).waitFor();
      for (const [, line] of text.matchAll(/\[\[(.*)\]\]/g)) await page.keyboard.type(`${line}\n`);
      const screen = await page.locator("sample-run").evaluate((element) => element.screenText());
      if (screen !== text.replace(/\[\[|\]\]/g, "")) throw new Error("the plain test failed");
      await page.close();
    }
    await browser.close();
  };
  const args = [CLI, "check", ...Array(COUNT).fill(sample), "--url", url + LIVE];
  const check = () => promisify(execFile)(process.execPath, args);
  const [ours, peer] = await interleaved(
    3,
    () => timed(check),
    () => timed(plain),
  );
  row("`check --url`, per transcript", ours / COUNT, "plain Playwright", peer / COUNT, "ms", 0.4);
}
