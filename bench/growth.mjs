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

function compileExample() {
  const flags = ["--target=wasm32-wasi", "-Os", "-fno-exceptions", "-Wl,--strip-all"];
  run(tool("wasm"), [...flags, resolve("examples/guess.cpp"), "-o", "guess.wasm"]);
}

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
  };
  if (tool("wasm")) {
    compileExample();
    jobs["Play WebAssembly"] = (games) => [
      ["play", "guess.wasm"],
      `A\n5489\n${"50\n".repeat(7 * games)}13\n`,
    ];
  }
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

export async function webAssembly(browser, url) {
  if (!tool("wasm")) return console.log("| WebAssembly: left out, for want of clang |");
  compileExample();
  const element =
    '<script src="sample-run.js"></script><sample-run program="guess.wasm" autofocus></sample-run>';
  const page = await open(browser, url + put("wasm.html", element), ".xterm-rows");
  for (const count of [100, 10_000]) {
    const times = [];
    for (let round = 0; round < 9; round++) {
      const inputs = ["A", "5489", ...Array(count - 3).fill("50")];
      await page.locator("sample-run").evaluate((found, inputs) => found.start(inputs), inputs);
      await page.keyboard.type("1");
      times.push(await keyToScreen(page, "Enter", "Higher"));
    }
    const target = count === 100 ? 1 : undefined;
    row(
      `WebAssembly: Enter to answer, input ${count}`,
      median(times),
      "the budget",
      50,
      "ms",
      target,
    );
  }
}
