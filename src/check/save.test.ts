// No command may cost the user a file.

import { chmodSync, lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folder, put, read } from "../cli/cli.fixture.js";

const printing = (name, text) =>
  put(name, `export default async (io) => io.write(${JSON.stringify(text)});`);
const record = (file, program) => cli(["record", file, "--program", program]);

test.each([
  ["package.json", '{\n "name": "x",\n "version": "1.0.0"\n}\n'],
  ["notes.ipynb", '{"cells": [], "metadata": {"version": "3.11"}}\n'],
  ["window.json", '{"version": 2, "width": 80, "height": 24}\n'],
  ["grid.json", "[[1, 2], [3, 4]]\n"],
  ["scores.txt", "10\n20\n30\n"],
  ["scores.txt", "10,20,30\n"],
  ["maze.txt", "###\n#.#\n###\n"],
])("%s with %j is not replaced by a run", async (name, text) => {
  const program = printing("total.mjs", "Total, in all: 60\n");
  put(name, text);
  const [recorded, updated] = [
    await record(name, program),
    await cli(["check", name, "--update", "--program", program]),
  ];
  expect([recorded.code, updated.code > 0, read(name)]).toEqual([2, true, text]);
});

test("an empty --files does not mean this folder", async () => {
  const args = ["check", put("ok.txt", "ok\n"), "--files", "", "--", "rm", put("data", "keep")];
  const { code, stderr } = await cli(args);
  expect([code, stderr, read("data")]).toEqual([2, expect.stringContaining("--files"), "keep"]);
});

test("a script inside --files finds the copy of its data beside itself", async () => {
  mkdirSync(`${folder}/lab`);
  put("lab/list.txt", "milk\n");
  put("lab/add.sh", 'list="$(dirname "$0")/list.txt"; echo eggs >> "$list"; cat "$list"\n');
  const args = ["check", put("list.txt", "milk\neggs\n"), "--files", "lab", "--", "sh"];
  for (const script of ["lab/add.sh", `${folder}/lab/add.sh`])
    expect([(await cli([...args, script])).code, read("lab/list.txt")]).toEqual([0, "milk\n"]);
});

test("a script inside --files also starts by itself, on pipes and on a terminal", async () => {
  mkdirSync(`${folder}/own`);
  chmodSync(`${folder}/${put("own/hi.sh", "#!/bin/sh\necho hi\n")}`, 0o755);
  for (const mode of [[], ["--tty"]]) {
    const args = ["check", put("hi.txt", "hi\n"), ...mode, "--files", "own", "--", "own/hi.sh"];
    expect((await cli(args)).stdout).toMatch(/^ok/);
  }
});

test.each([
  ["Old\n", "A\n", "B\n", "Old\n", 1],
  ["A\n", "A\n", "B\n", "A\n", 1],
  ["Old\n", "A\n", "A\n", "A\n", 0],
])("a src with %j, for programs that print %j and %j", async (old, first, second, text, code) => {
  const elements = [printing("a.mjs", first), printing("b.mjs", second)].map(
    (program) =>
      `<sample-run program="${program}" src="${put("both.txt", `${old}[[:exit 0]]\n`)}"></sample-run>\n`,
  );
  const result = await cli(["check", put("both.html", elements.join("")), "--update"]);
  expect([result.code, read("both.txt")]).toEqual([code, `${text}[[:exit 0]]\n`]);
});

test("an updated cast keeps its title", async () => {
  put("old.cast", '{"version":2,"width":120,"height":40,"title":"Lab 1"}\n[0,"o","Old\\r\\n"]\n');
  const args = ["check", "old.cast", "--program", printing("new.mjs", "New\n")];
  await cli([...args, "--update"]);
  const { title } = JSON.parse(read("old.cast").split("\n")[0]);
  expect([title, (await cli(args)).code]).toEqual(["Lab 1", 0]);
});

test("a link to a file that is not there yet stays a link", async () => {
  symlinkSync("real.txt", `${folder}/link.txt`);
  await record("link.txt", printing("hi.mjs", "Hi\n"));
  expect([lstatSync(`${folder}/link.txt`).isSymbolicLink(), read("real.txt")]).toEqual([
    true,
    "Hi\n[[:exit 0]]\n",
  ]);
});
