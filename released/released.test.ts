// The promises. Each folder here holds files as the release of that commit wrote them; none of
// them may ever be edited. e2e/released.spec.ts opens the snippets and the links.

import { cpSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import * as library from "sample-run";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, put, read, sample } from "../src/cli/cli.fixture.js";
import { courseWith } from "../src/cli/course.fixture.js";
import { sampleInputs, sampleStdout } from "../src/samples.fixture.js";
import { BUILT, MARKED, STORED, storedPath } from "./released.fixture.js";

const stored = (name, release) => readFileSync(storedPath(name, release), "utf8");

test.each(Object.keys(STORED))("%s opens whole from each format", (name) => {
  for (const format of ["txt", "cast", "cast3"]) {
    expect(library.parseTranscript(stored(`${name}.${format}`))).toEqual(STORED[name]);
  }
  expect(library.formatTranscript(STORED[name])).toBe(stored(`${name}.txt`));
});

test.each(["cast", "cast3", "html", "stdin", "stdout"])("%s is written as before", async (to) => {
  const { stdout } = await cli(["convert", storedPath("awkward.txt"), "--to", to]);
  expect(stdout).toBe(stored(`awkward.${to}`));
});

test.each(["txt", "cast", "cast3"])("arguments, holes and hidden lines open from a %s", (end) => {
  expect(library.parseTranscript(stored(`marked.${end}`, "a41076d"))).toEqual(MARKED);
});

test.each(["html", "md"])("the command reads them from a snippet in a .%s", async (end) => {
  const page = storedPath(`marked.${end}`, "a41076d");
  const { stdout } = await cli(["convert", page, "--to", "transcript"]);
  expect(stdout).toBe(stored("marked.txt", "a41076d"));
});

test.each(BUILT)("%s is refused, with the advice to build it again", async (name) => {
  const { code, stderr } = await cli(["play", storedPath(name, "a41076d")]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("build it again")]);
});

test("the built-in programs run on a Stdio of three members", async () => {
  const runs = [
    [library.rps, "sample-run-1", []],
    [library.rpsSmore, "smore", []],
    [library.launcher, "sample-run-2", ["2"]],
  ];
  for (const [program, name, first] of runs) {
    const lines = [...first, ...sampleInputs(name)];
    let printed = "";
    const write = (text) => {
      printed += text;
    };
    const code = await program({ write, readLine: async () => lines.shift(), seed: () => 0 });
    expect([code, printed.endsWith(sampleStdout(name))]).toEqual([0, true]);
  }
});

test("record takes a program, its inputs and a seed, and rejects with an Error", async () => {
  const { default: drill } = await import(resolve("examples/times-table.mjs"));
  expect(await library.record(drill, ["21", "48", "63"], { seed: 5 })).toEqual(STORED.table);
  await expect(library.record(() => Promise.reject("no"), [])).rejects.toEqual(expect.any(Error));
});

test("every flag of check is taken, by letter and by name", async () => {
  const names = "case all-space space-change blank-lines trailing-space".split(" ");
  for (const flags of [["-iwbBZ"], names.map((name) => `--ignore-${name}`)]) {
    const args = [sample("smore"), ...flags, "--timeout", "30", "--update"];
    expect((await cli(["check", ...args, "--program", "rps-smore"])).code).toBe(0);
  }
});

test("a transcript may have any name of its own, and --update keeps its format", async () => {
  const stale = (format) => stored(`table.${format}`).replace("No,", "Wrong:");
  const files = { "run.expected": "txt", run: "txt", "run.json": "cast3" };
  for (const [name, format] of Object.entries(files)) put(name, stale(format));
  const program = resolve("examples/times-table.mjs");
  await cli(["check", ...Object.keys(files), "--update", "--program", program]);
  for (const [name, format] of Object.entries(files)) {
    expect(read(name)).toBe(stored(`table.${format}`));
  }
});

function storedCourse() {
  const course = courseWith({});
  cpSync(storedPath("course", "e37da0c"), course.root, { recursive: true });
  return course;
}

test("a lock opens with every sample and seed, and a build keeps them", async () => {
  const course = storedCourse();
  const samplesOf = () => parse(course.read("sample-run.lock")).assignments.guess.samples;
  const before = samplesOf();
  expect(await course.expect(0, "check")).toContain("3 passed");
  await course.expect(0, "build");
  expect(samplesOf()).toEqual(before);
  expect(before.map(({ runs }) => /seed (\d+)/.exec(runs[0].transcript)[1])).toEqual(["6", "1"]);
});

test("its samples stay known when the program changes, and a newer lock is refused", async () => {
  const course = storedCourse();
  course.replace("_guess.mjs", "Too low", "Higher");
  const said = await course.expect(1, "check");
  expect(said).toMatch(/^FAIL page\.md:\d+/m);
  expect(said).toContain("2 passed, 1 failed");
  course.replace("sample-run.lock", "version: 1", "version: 2");
  expect(await course.expect(2, "build")).toContain("a newer sample-run wrote it");
});

test("recorded answers play", async () => {
  const answers = storedPath("guess.answers", "e37da0c");
  const { stdout } = await cli(["play", answers, "--seed", "6"], "8\n7\n");
  expect(stdout).toBe("Guess: Too high\nGuess: Right! \n");
});
