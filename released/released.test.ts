// The promises. Each folder here holds files as the release of that commit wrote them; none of
// them may ever be edited. e2e/released.spec.ts opens the snippets and the links.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import * as library from "sample-run";
import { expect, test } from "vitest";
import { cli, put, read, sample } from "../src/cli/cli.fixture.js";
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

test.each(BUILT)("%s gives the same output for the same seed", async (name) => {
  const [run, program] = [`${name}.txt`, name].map((file) => storedPath(file, "a41076d"));
  expect(await cli(["check", run, "--program", program])).toMatchObject({ code: 0, stderr: "" });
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
