// What `check` and `record` must never get wrong, through the built command.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { CLI, cli, folder, node, put, read } from "../cli/cli.fixture.js";
import { MODULES } from "../languages/wasi/modules.fixture.js";

const greeting = put("greeting.txt", "Name: [[Ada]]\nHi, Ada\n");
const sh = (script) => ["--", "sh", "-c", script];
const program = (name, body) => ["--program", put(name, `export default async (io) => {${body}}`)];
const headline = async (...args) => (await cli(["check", ...args])).stdout.split("\n")[0];

test.each([
  ["page.md", "# Project\n\nName: [[Ada]]\nHi, Ada\n"],
  ["prose.md", "# Project\n"],
  ["page.txt", "Run it:\n\n```\nName: [[Ada]]\n```\n"],
  ["grid.py", "grid = [[0]]\n"],
  ["CMakeLists.txt", "project(p2)\n"],
  ["plans.txt", "Week 1: loops\nWeek 2: arrays\nWeek 3: files\n"],
  ["NOTES", "Buy milk.\n"],
])("%s is more than a transcript, so nothing overwrites it", async (name, text) => {
  put(name, text);
  const updated = await cli(["check", name, "--update", ...sh("read x; echo new")]);
  const recorded = await cli(["record", name, "--program", "rps"], "A\nB\n3\n");
  expect([updated.code, recorded.code, read(name)]).toEqual([2, 2, text]);
});

test("a transcript stays one, whatever it starts with or is named", async () => {
  const files = [put("web.txt", "<!DOCTYPE html>\n"), put("run.md", "Name: [[Ada]]\n")];
  const { stdout, stderr } = await cli([
    "check",
    ...files,
    put("empty.md", "# Hi\n"),
    "--",
    "true",
  ]);
  expect([stdout.split("\n").at(-2), stderr]).toEqual([
    "2 failed",
    "sample-run: no sample was found in empty.md\n",
  ]);
});

test.each([[[]], [["-i"]], [["-wB"]]])("reading before the prompt fails with %j", async (flags) => {
  const early = program("early.mjs", 'io.write("Name: Hi, " + (await io.readLine()) + "\\n")');
  expect(await headline(greeting, ...flags, ...early)).toMatch(/^FAIL greeting.txt: line 1/);
  const right = 'io.write("Name: "); io.write("Hi, " + (await io.readLine()) + "\\n")';
  expect(await headline(greeting, ...flags, ...program("right.mjs", right))).toMatch(/^ok/);
});

test("an Enter that is read too early fails, though the screen is the same", async () => {
  const early = program("enter.mjs", 'await io.readLine(); io.write("\\n")');
  expect(await headline(put("enter.txt", "\n[[]]\n"), ...early)).toContain("input 1 is read at");
});

test("a program's own error is its failure, whatever its words", async () => {
  const target = program("throws.mjs", 'throw new Error("cannot start a game")');
  const { code, stdout } = await cli(["check", greeting, greeting, ...target]);
  expect([code, stdout.split("\n").at(-2)]).toEqual([1, "2 failed"]);
});

test("results come in the order of the files, not of their ends", async () => {
  const files = [put("waits.txt", "[[first]]\n"), put("goes.txt", "[[second]]\n")];
  const script = "read x; [ $x = second ] && touch gone; until [ -e gone ]; do sleep 0.1; done";
  const { stdout } = await cli(["check", ...files, ...sh(script)]);
  expect(stdout).toBe("ok   waits.txt\nok   goes.txt\n2 passed\n");
});

test.each(["--output", "--program", "--url"])("a second %s is refused", async (option) => {
  const { code, stderr } = await cli(["check", greeting, option, "a", option, "b"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("only once")]);
});

test("--update runs a command twice, piped and typed into, and a program once", async () => {
  const script = 'echo run >> /dev/stderr; printf "Name: "; read x; echo "Hello, $x"';
  const stale = () => put("stale.txt", read(greeting));
  const count = `${tmpdir()}/${basename(folder)}.runs`;
  await cli(["check", stale(), "--update", ...sh(`echo >> "${count}"; ${script}`)]);
  expect([read("stale.txt"), read(count)]).toEqual(["Name: [[Ada]]\nHello, Ada\n", "\n\n"]);
  const body = `(await import("node:fs")).appendFileSync("once", "x");
    io.write("Name: "); await io.readLine();`;
  await cli(["check", stale(), "--update", ...program("once.mjs", body)]);
  expect([read("stale.txt"), read("once")]).toEqual(["Name: [[Ada]]\n", "x"]);
});

test("with all its inputs known, a module is executed once in its worker", async () => {
  const counter = `WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) { super(...args); require("fs").appendFileSync("starts", "x"); } };`;
  const env = { NODE_OPTIONS: `--require ./${put("counter.cjs", counter)}` };
  const file = put("echo.txt", `${"> [[x]]\nx\n".repeat(500)}> [[:eof]][[:exit 7]]\n`);
  const { code } = await cli(["check", file, "--program", put("echo.wasm", MODULES.echo)], "", env);
  expect([code, read("starts")]).toEqual([0, "x"]);
});

test("a write that fails halfway leaves the old file, and no other", () => {
  const full = put("full.txt", "old[[:exit 0]]");
  const args = [process.execPath, CLI, "check", full, "--update", "--", "seq", "5000"];
  const { stdout } = spawnSync("sh", ["-c", 'ulimit -f 4; exec "$@"', "sh", ...args], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(stdout).toContain("file too large");
  expect(read(full)).toBe("old[[:exit 0]]");
  expect(readdirSync(folder).filter((name) => name.startsWith(full))).toEqual([full]);
});

test("the output so far is the real end of it", async () => {
  const crash = sh("echo Start; seq 4999; echo LAST; kill -SEGV $$");
  const { stdout } = await cli(["check", put("start.txt", "Start\n"), ...crash]);
  expect(stdout).toMatch(/so far ends:\n(.*│ 499\d\n){8}.*│ LAST\n\n/);
  expect(stdout).not.toContain("blank line");
});

test.each([
  ["Start\n", "echo Start; seq 30000", /line 2: \d+ extra lines.* from "1"/],
  ["Start[[:exit 0]]\n", "true", /line 1: the output ends early, before "Start"/],
  ["[[1]]\n[[2]]\n3\n", "true", /line 3: the output ends early, before "3"/],
  ["Name: [[Ada]]\n", "true", /line 1: the output ends early, before "Name:"/],
  ["\nStart\n", "true", /line 1: the output ends early, before "Start"/],
])("against %j, `%s` is put in true words", async (expected, script, words) => {
  const { stdout } = await cli(["check", put("words.txt", expected), ...sh(script)]);
  expect(stdout.split("\n")[0]).toMatch(words);
  expect(stdout).not.toMatch(/blank line/);
});

test("of a very long line, the report shows the place that differs", async () => {
  const file = put("long.txt", `${"a".repeat(4e6)} left ${"b".repeat(5e6)}\n`);
  const print = 'console.log("a".repeat(4e6), "right", "b".repeat(5e6))';
  const { stdout } = await cli(["check", file, ...node(print)]);
  expect(stdout).toMatch(/│ …a+·left·b+…\n[\s\S]*│ …a+·right·b+…\n/);
  expect(stdout.length).toBeLessThan(2000);
});

test("a lone CR ends a line of input, from a file as from stdin", async () => {
  const echo = program("echo.mjs", "while ((await io.readLine()) !== null);");
  await cli(["record", "piped.txt", ...echo], "a\rb\n");
  await cli(["record", "filed.txt", "--input", put("cr.in", "a\rb\n"), ...echo]);
  const expected = "[[a]]\n[[b]]\n[[:eof]][[:exit 0]]\n";
  expect([read("piped.txt"), read("filed.txt")]).toEqual([expected, expected]);
});

test("a traceback that quotes a prompt does not call for --tty", async () => {
  const command = ["sh", "-c", `echo '    input("A: ")' >&2; exit 1`];
  const { code, stderr } = await cli(["check", put("quoted.txt", "A: [[1]]\n"), "--", ...command]);
  expect([code, stderr]).toEqual([1, expect.not.stringContaining("--tty")]);
});
