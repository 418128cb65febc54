// Programs that are built with g++ and with `build`, and runs in which the two must agree.

import { execFile, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

const FIXTURES = resolve("src/languages/c/fixtures");
const DATA = join(FIXTURES, "data");

/** Each run is its arguments, and its screen as far as the last input; g++ gives the output. */
export const PROGRAMS = {
  tour: {
    sources: ["tour.c", "lib/grid.c"],
    runs: {
      prompts: { inputs: ["Ada", "1.255"], prompts: ["Name: ", "Price: "] },
      files: { inputs: ["six", "é", null], prompts: ["Line: ", "Line: ", "Line: "] },
      dice: {},
      ties: {},
      clocks: {},
      grid: {},
      'arguments 13 "two words" é😀 ""': {},
      missing: {},
      "ticks 600": {},
    },
  },
  streams: {
    sources: ["streams.cpp"],
    runs: { "": { inputs: ["Ada L", "2.499"], prompts: ["Name: ", "Price: "] } },
  },
  exceptions: {
    sources: ["exceptions.cpp"],
    runs: { "": { inputs: ["7", "x", "-1", "done"], prompts: Array(4).fill("Number: ") } },
  },
};

const sourcesOf = (name) => PROGRAMS[name].sources.map((source) => join(FIXTURES, source));
const run = promisify(execFile);

/** Writes NAME.wasm into the folder. */
export const buildModule = (name, folder) =>
  run(process.execPath, [
    resolve("dist/cli.js"),
    ...["build", ...sourcesOf(name), "-o", join(folder, `${name}.wasm`), "--files", DATA],
  ]);

/** Writes NAME into the folder. */
export const buildNative = (name, folder) =>
  run(name === "tour" ? "gcc" : "g++", [
    ...(name === "tour" ? [] : ["-std=c++20"]),
    ...["-w", ...sourcesOf(name), "-o", join(folder, name)],
  ]);

/** The transcript of a native run in a fresh folder, with each input put after its prompt. */
export function nativeTranscript(name, line, folder) {
  const { inputs = [], prompts = [] } = PROGRAMS[name].runs[line];
  const cwd = mkdtempSync(join(folder, "run-"));
  cpSync(DATA, cwd, { recursive: true });
  const input = inputs.map((text) => (text === null ? "" : `${text}\n`)).join("");
  const command = `../${name} ${line} 2>&1`;
  let { stdout: rest, status } = spawnSync("sh", ["-c", command], { cwd, input, encoding: "utf8" });
  let text = `[[:argv ${`./${name} ${line}`.trim()}]]\n`;
  for (const [index, prompt] of prompts.entries()) {
    const end = rest.indexOf(prompt) + prompt.length;
    text += rest.slice(0, end) + (inputs[index] === null ? "[[:eof]]" : `[[${inputs[index]}]]\n`);
    rest = rest.slice(end);
  }
  return text + rest + (status === 0 ? "" : `[[:exit ${status}]]\n`);
}
