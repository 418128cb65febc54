// How cost grows with the job: each row's peer is the same work at a tenth of the size.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { tool } from "../scripts/tools.mjs";
import { CLI, cli, folder, interleaved, median, put, row, run, timed } from "./harness.mjs";
import { keyToScreen, LIVE, open } from "./pages.mjs";

const PEAK = put(
  "peak.cjs",
  'process.on("exit", () => require("fs").writeFileSync("peak", "" + process.resourceUsage().maxRSS))',
);
const GAMES = [1000, 10_000];

const compileExample = () => cli("build", resolve("examples/guess.cpp"), "-o", "guess.wasm");

export async function commands() {
  const inputs = (games) => `A\nB\n${"1\nr\np\nr\nr\ns\np\n".repeat(games)}3\n`;
  for (const games of GAMES) {
    cli("record", `${games}.txt`, "--input", put(`${games}.in`, inputs(games)), "--program", "rps");
    put(`${games}.json`, cli("convert", `${games}.txt`, "--to", "cast"));
    put(`${games}.out`, cli("convert", `${games}.txt`, "--to", "stdout").replaceAll("--> ", "-->"));
  }
  const jobs = {
    "Parse a transcript": (games) => [["convert", `${games}.txt`, "--to", "stdin"]],
    "Convert to a cast": (games) => [["convert", `${games}.txt`, "--to", "cast"]],
    "Convert from a cast": (games) => [["convert", `${games}.json`, "--to", "transcript"]],
    "Check a program": (games) => [["check", `${games}.txt`, "--program", "rps"]],
    "Check saved output, with -w": (games) => [
      ["check", `${games}.txt`, "-w", "--output", `${games}.out`],
    ],
    Play: (games) => [["play"], inputs(games)],
    "Play WebAssembly": (games) => [
      ["play", "guess.wasm"],
      `A\n5489\n${"50\n".repeat(7 * games)}13\n`,
    ],
  };
  compileExample();
  for (const [name, job] of Object.entries(jobs)) {
    const measures = GAMES.flatMap((games) => {
      const [args, input] = job(games);
      return [
        () => timed(() => run(process.execPath, ["-r", `./${PEAK}`, CLI, ...args], input)),
        () => readFileSync(`${folder}/peak`, "utf8") / 1024,
      ];
    });
    const [time, memory, tenfoldTime, tenfoldMemory] = await interleaved(3, ...measures);
    row(`${name}: time`, tenfoldTime, "a tenth", time, "ms", 10);
    row(`${name}: peak memory`, tenfoldMemory, "a tenth", memory, "MB", 10);
  }
}

export async function restarts(browser, url) {
  const page = await open(browser, url + LIVE, ".xterm-rows");
  const session = await page.context().newCDPSession(page);
  const heapAfter = async (count) => {
    await page.locator("sample-run").evaluate(async (element, count) => {
      for (let done = 0; done < count; done++) await element.start(["A", "B", "1", "r", "p"]);
    }, count);
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
  };
  const before = await heapAfter(200);
  row("Heap after 1,000 more restarts", await heapAfter(1000), "after 200", before, "MB", 1.1);
}

/** It answers each line with the number of that line. */
const COUNTER = `#include <stdio.h>
int main(void) {
  for (volatile unsigned work = 0; work < WORK; work++) continue;
  char line[99];
  for (int count = 1; printf("> "), fgets(line, 99, stdin); count++) printf("line %d.\\n", count);
}`;

export async function webAssembly(browser, url) {
  const start = async (name, work) => {
    cli("build", put("counter.c", COUNTER), "-o", `${name}.wasm`, "--", `-DWORK=${work}`);
    const element = `<script src="sample-run.js"></script><sample-run program="${name}.wasm" autofocus></sample-run>`;
    return open(browser, url + put(`${name}.html`, element), ".xterm-rows");
  };
  const answerTime = async (page, count) => {
    const inputs = Array(count - 1).fill("x");
    await page.locator("sample-run").evaluate((found, inputs) => found.start(inputs), inputs);
    // A pause such as a person takes, in which the scrollback is drawn.
    await page.waitForTimeout(1000);
    const times = [];
    for (let round = 0; round < 15; round++) {
      times.push(await keyToScreen(page, "Enter", `line ${count + round}.`));
    }
    return median(times);
  };
  const slow = await answerTime(await start("slow", 1e9), 1);
  row("WebAssembly: Enter to answer, after a billion steps", slow, "the budget", 50, "ms", 1);
  const page = await start("quick", 0);
  const [early, late] = await interleaved(
    3,
    () => answerTime(page, 100),
    () => answerTime(page, 10_000),
  );
  row("WebAssembly: Enter to answer, input 10,000", late, "input 100", early, "ms", 1.2);
}

export async function wasmChecks() {
  if (!tool("cpp")) return console.log("| `check` of WebAssembly: left out, for want of g++ |");
  compileExample();
  run(tool("cpp"), ["-O2", resolve("examples/guess.cpp"), "-o", "guess"]);
  const text = readFileSync("examples/guess.txt", "utf8");
  const files = Array.from({ length: 1000 }, (_, n) =>
    put(`w${n}.txt`, text.replaceAll("Ada", `Player ${n}`)),
  );
  const cpuTime =
    (...target) =>
    () => {
      const script = 'TIMEFORMAT="%U %S"; { time "$@" >/dev/null; } 2>&1';
      const times = run("bash", [
        "-c",
        script,
        "-",
        process.execPath,
        CLI,
        "check",
        ...files,
        ...target,
      ]);
      return 1000 * times.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
    };
  const [wasm, native] = await interleaved(
    3,
    cpuTime("--program", "guess.wasm"),
    cpuTime("--", "./guess"),
  );
  row("`check` of 1,000 transcripts, one module: CPU time", wasm, "native", native, "ms", 2);
}

export async function typo() {
  const lines = Array.from({ length: 1e6 }, (_, index) => `line ${index}\n`).join("");
  put("million.txt", `Count: [[5]]\n${lines}`);
  const outputs = [
    put("right.out", `Count: ${lines}`),
    put("typo.out", `Count: ${lines.replace("line 999999", "lime 999999")}`),
  ];
  const measures = outputs.flatMap((output, code) => [
    () =>
      timed(() => {
        const args = ["-r", `./${PEAK}`, CLI, "check", "million.txt", "--output", output];
        run(process.execPath, args, "", code);
      }),
    () => readFileSync(`${folder}/peak`, "utf8") / 1024,
  ]);
  const [time, memory, typoTime, typoMemory] = await interleaved(3, ...measures);
  row("One wrong letter in a million lines: time", typoTime, "a match", time, "ms", 3);
  row("One wrong letter in a million lines: peak memory", typoMemory, "a match", memory, "MB", 3);
}
