// C programs through `build` and `--program`, beside gcc. C++ is in programs.slow.test.ts.

import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { cli, folder, launch, put } from "../../cli/cli.fixture.js";
import { runThrough } from "../../core/run/run.js";
import { castOfTranscript, formatCast } from "../../core/transcript/to-cast.js";
import { compileWasi } from "../wasi/module.js";
import { wasiProgram } from "../wasi/program.js";
import { buildModule, buildNative, nativeTranscript, PROGRAMS } from "./programs.fixture.js";

beforeAll(
  () => Promise.all([buildModule("tour", folder), tool("cpp") && buildNative("tour", folder)]),
  120_000,
);

const play = (part, input = "") => cli(["play", "tour.wasm", "--argv", `./tour ${part}`], input);

async function transcriptOf(part, inputs = []) {
  const program = wasiProgram(await compileWasi(readFileSync(`${folder}/tour.wasm`)));
  return (await runThrough(program, { argv: `./tour ${part}`, inputs })).transcript;
}

test.runIf(tool("cpp"))("every part prints what gcc's build prints, in its place", async () => {
  const files = Object.keys(PROGRAMS.tour.runs).map((line, index) =>
    put(`${index}.txt`, nativeTranscript("tour", line, folder)),
  );
  // The second time shows that no run leaves anything behind in its worker.
  const { stdout } = await cli(["check", ...files, ...files, "--program", "tour.wasm"]);
  // "missing" calls a command, which Linux might have.
  expect(stdout).toMatch(/\n18 passed \(2 unsure\)\n$/);
});

test("system() clears the screen, and pauses for a line", async () => {
  const clear = "\x1b[H\x1b[2J\x1b[3J";
  expect(await transcriptOf("screens", [""])).toMatchObject({
    turns: [{ output: `one${clear}two${clear}Press any key to continue . . . `, input: "" }],
    output: "three\n",
  });
});

test("a cast keeps the sleeps that its run did not wait for", async () => {
  const cast = formatCast(castOfTranscript(await transcriptOf("countdown")), 2);
  const events = cast
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));
  const timeOf = (digit) => events.find(([, , text]) => text.includes(`${digit}\r\n`))[0];
  expect(timeOf(2) - timeOf(3)).toBeCloseTo(100, 0);
  expect(timeOf(1) - timeOf(2)).toBeCloseTo(100, 0);
});

test("an endless loop that sleeps goes on counting, each number once", async () => {
  const { child, texts, done } = launch(["play", "tour.wasm", "--argv", "./tour ticks -1"]);
  await expect.poll(() => texts.stdout).toContain("\n300\n");
  child.kill();
  await done;
  expect(texts.stdout.split("\n", 300)).toEqual(Array.from({ length: 300 }, (_, n) => `${n}`));
});

test.each([
  ["recursion", "stack overflow"],
  ["huge", "stack overflow"],
  ["null", "null pointer"],
  ["unopened", "a file that did not open"],
  ["twice 1", "freed twice"],
  ["twice 100", "freed twice"],
  ["leak", "out of memory: the limit is 1024 MB"],
  ["fill", "files are larger than the limit of 32 MB"],
])("%s ends with its cause", async (part, cause) => {
  const { code, stderr } = await play(part);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("a module holds none of the program's names", () => {
  expect(readFileSync(`${folder}/tour.wasm`, "latin1")).not.toMatch(/grid_sum|deeper|tour\.c/);
});
