// The checker beside a shell loop and a plain Playwright test.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { tool } from "../scripts/tools.mjs";
import { CLI, cli, interleaved, put, row, run, timed } from "./harness.mjs";
import { LIVE } from "./pages.mjs";

export async function native() {
  if (!tool("cpp"))
    return console.log("| `check` of a native program: left out, for want of g++ |");
  run(tool("cpp"), ["-O2", resolve("examples/guess.cpp"), "-o", "guess"]);
  const files = Array.from({ length: 200 }, (_, n) => {
    const text = readFileSync("examples/guess.txt", "utf8").replaceAll("Ada", `Player ${n}`);
    put(`t${n}.in`, [...text.matchAll(/\[\[(.*)\]\]/g)].map(([, line]) => `${line}\n`).join(""));
    put(`t${n}.out`, text.replace(/\[\[.*\n/g, ""));
    return put(`t${n}.txt`, text);
  });
  const loop = "for n in $(seq 0 199); do ./guess < t$n.in | diff - t$n.out || exit 1; done";
  const bare = `let left = 200; const env = { ...process.env }, input = fs.readFileSync("t0.in");
    const next = () => left-- > 0 && child_process.spawn("./guess", { env }).on("close", next).stdin.end(input);
    for (const lane of [1, 2, 3, 4]) next();`;
  const [ours, shell, floor] = await interleaved(
    11,
    () => timed(() => cli("check", ...files, "--", "./guess")),
    () => timed(() => run("bash", ["-c", loop])),
    () => timed(() => run(process.execPath, ["-e", bare])),
  );
  row("`check` of 200 transcripts, native program", ours, "shell loop with diff", shell, "ms", 1);
  row("The same", ours, "Node only starting the 200", floor, "ms");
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
  row("`check --url`, per transcript", ours / COUNT, "plain Playwright", peer / COUNT, "ms", 0.5);
}
