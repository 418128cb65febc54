import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { tool } from "../../scripts/tools.mjs";
import { MODULES } from "../languages/wasi/modules.fixture.js";
import { RUNS, sampleInputs, sampleScreen, sampleText } from "../samples.fixture.js";
import { CLI, cli, folder, isAlive, launch, node, put, read, sample } from "./cli.fixture.js";

const GAME = ["--", process.execPath, CLI, "play"];
const GREETING = "Name: [[Ada]]\nHi, Ada\n";
const greeting = put("greeting.txt", GREETING);
const ada = put("ada.in", "Ada\n");

test.each([[["--program", "rps"]], [GAME]])("the Sample Runs pass against %j", async (target) => {
  const { code, stdout } = await cli(["check", ...RUNS.map(sample), ...target]);
  expect(stdout.match(/^ok /gm)).toHaveLength(3);
  expect([code, stdout.split("\n").at(-2)]).toEqual([0, "3 passed"]);
});

test("a difference is exit 1, without colour on a pipe; an unreadable file is 2", async () => {
  const files = [sample(RUNS[0]), sample(RUNS[1])];
  const { code, stdout } = await cli(["check", ...files, "--program", "rps-smore"]);
  expect([code, stdout.split("\n").at(-2), stdout.includes("\x1b")]).toEqual([
    1,
    "1 passed, 1 failed",
    false,
  ]);
  const broken = await cli(["check", "gone.txt", files[0], "--program", "rps"]);
  expect([broken.code, broken.stdout]).toEqual([
    2,
    expect.stringContaining("1 passed, 1 could not"),
  ]);
});

test("flags reach the comparison", async () => {
  const target = node('process.stdout.write("NAME: Hi,  Ada\\n\\n")');
  expect((await cli(["check", greeting, "-ib", ...target])).code).toBe(1);
  expect((await cli(["check", greeting, "-ib", "-B", ...target])).code).toBe(0);
});

test("--output reads PowerShell's UTF-16, and stdin", async () => {
  const saved = Buffer.from(`\ufeff${sampleScreen(RUNS[0]).replaceAll("\n", "\r\n")}`, "utf16le");
  expect((await cli(["check", sample(RUNS[0]), "--output", put("out.txt", saved)])).code).toBe(0);
  expect((await cli(["check", sample(RUNS[0]), "--output", "-"], saved)).code).toBe(0);
  expect((await cli(["check", sample(RUNS[0]), "--output", "-"], "")).code).toBe(1);
});

test("--output past the limit of size is judged by its start", async () => {
  const loop = put("loop.txt", Buffer.alloc(65 * 2 ** 20, "Name: again\n"));
  const { code, stdout } = await cli(["check", greeting, "--output", loop]);
  expect([code, stdout]).toEqual([1, expect.stringContaining("endless")]);
});

/** Only a run that must time out gets a short limit: on a busy machine, any run may be slow. */
const limitFor = (cause, seconds) => (cause.startsWith("timed out") ? ["--timeout", seconds] : []);

const PRINT = 'require("fs").writeSync(1, "Name: so far\\n");';
test.each([
  [node(`${PRINT} process.kill(process.pid, "SIGSEGV")`), "crashed with SIGSEGV", "so far"],
  [node(`${PRINT} for (;;);`), "timed out after 2 s", "so far"],
  [["--", "yes", "again"], "endless output", "again"],
  [node(`${PRINT} console.error("oh no"); process.exit(3)`), "exit code 3", "stderr: oh no"],
  [["--program", put("spin.wasm", MODULES.spin)], "timed out after 2 s", "hmm"],
  [["--program", put("trap.wasm", MODULES.trap)], "trap: unreachable", "hmm"],
  [
    ["--program", put("spin.mjs", 'export default (io) => { io.write("hmm"); for (;;); };')],
    "timed out",
    "hmm",
  ],
])(
  "a misbehaving program fails with its cause and its output: %#",
  async (target, cause, soFar) => {
    const { code, stdout } = await cli(["check", greeting, ...limitFor(cause, "2"), ...target]);
    expect(stdout.split("\n")[0]).toContain(`FAIL greeting.txt: ${cause}`);
    expect(stdout).toContain(soFar);
    expect([code, stdout.length < 5000]).toEqual([1, true]);
  },
);

test("a program that never reads a large input just fails", async () => {
  const { code, stdout } = await cli([
    "check",
    put("big.txt", `[[${"x".repeat(1e6)}]]\nok\n`),
    "--",
    "true",
  ]);
  expect([code, stdout]).toEqual([
    1,
    expect.stringContaining('the output ends early, before "ok"'),
  ]);
});

test.each([
  ["exits", "", undefined],
  ["hangs", "wait", undefined],
  ["is interrupted", "wait", "SIGINT"],
])("no process is left when the program %s", async (name, rest, signal) => {
  const script = `sleep 100 & echo $! > "${name}.pid"; ${rest}`;
  const { child, done } = launch([
    "check",
    greeting,
    "--timeout",
    signal ? "50" : "1",
    "--",
    "sh",
    "-c",
    script,
  ]);
  await expect.poll(() => read(`${name}.pid`)).toMatch(/\d\n/);
  if (signal) {
    expect(isAlive(read(`${name}.pid`).trim())).toBe(true);
    child.kill(signal);
  }
  await done;
  await expect.poll(() => isAlive(read(`${name}.pid`).trim())).toBe(false);
});

test("arguments stay text, and a command that cannot start is exit 2", async () => {
  expect(
    (await cli(["check", put("arg.txt", "$HOME; --help\n"), "--", "echo", "$HOME;", "--help"]))
      .code,
  ).toBe(0);
  for (const target of [
    ["--", "./absent"],
    ["--", `./${greeting}`],
    ["--program", put("x.mjs", "(")],
  ]) {
    const { code, stderr } = await cli(["check", greeting, greeting, ...target]);
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/^sample-run: cannot (start|load) [^\n]*\n$/),
    ]);
  }
});

test("a transcript that stops at a prompt speaks for the output up to there", async () => {
  const waiting = put("wait.txt", sampleText(RUNS[0]).replace(/\[\[1\]\][\s\S]*/, "[[:wait]]\n"));
  for (const target of [GAME, ["--program", "rps"]])
    expect((await cli(["check", waiting, ...target])).code).toBe(0);
  expect((await cli(["check", waiting, "--program", "launcher"])).code).toBe(1);
});

test("a command must really wait where its transcript does", async () => {
  const waiting = put("age.txt", "Age: [[:wait]]\n");
  const codeOf = async (script) => (await cli(["check", waiting, "--", "sh", "-c", script])).code;
  expect(await codeOf('printf "Age: "; read x')).toBe(0);
  expect(await codeOf('printf "Age: > "; read x')).toBe(1);
  expect(await codeOf('printf "Age: "; kill -SEGV $$')).toBe(1);
});

test("a check whose reader leaves early does not exit 0", async () => {
  const { child, done } = launch(["check", ...Array(40).fill(greeting), "--", "echo", "wrong"]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect((await done).code).toBeGreaterThan(0);
});

test("--update loses no input, and record spares a file with a typo", async () => {
  expect((await cli(["check", greeting, "--update", "--", "true"])).stdout).toContain(
    "1 of its inputs unread",
  );
  await cli(["record", put("typo.txt", "[[1]\n"), "--input", ada, "--", "false"]);
  expect([read(greeting), read("typo.txt")]).toEqual([GREETING, "[[1]\n"]);
});

test("record spares a source file and its own input, and warns of stderr", async () => {
  for (const file of [put("main.cpp", "int main() {}\n"), ada]) {
    const before = read(file);
    const { code } = await cli(["record", file, "--input", ada, "--program", "rps"]);
    expect([code, read(file)]).toEqual([2, before]);
  }
  const { stderr } = await cli([
    "record",
    "err.txt",
    "--input",
    ada,
    "--",
    "sh",
    "-c",
    "echo no >&2",
  ]);
  expect(stderr).toContain("stderr is no part of the transcript");
});

test("after Ctrl+C, record writes nothing", async () => {
  const code = `export default () => new Promise((done) => {
    process.kill(process.pid, "SIGINT"); setTimeout(done, 5000); });`;
  const args = [
    "record",
    put("cut.txt", GREETING),
    "--input",
    ada,
    "--program",
    put("cut.mjs", code),
  ];
  expect((await cli(args)).code).toBe(130);
  expect(read("cut.txt")).toBe(GREETING);
});

test("record writes a Program's run, typed or from a file", async () => {
  const lines = `${sampleInputs(RUNS[2]).join("\r\n")}\r\n`;
  await cli(["record", "typed.txt", "--program", "rps"], lines);
  await cli(["record", "filed.txt", "--input", put("lines.in", lines), "--program", "rps"]);
  expect([read("typed.txt"), read("filed.txt")]).toEqual([
    sampleText(RUNS[2]),
    sampleText(RUNS[2]),
  ]);
});

test("--update rewrites what differs, and keeps the seed", async () => {
  const right = readFileSync("examples/times-table.txt", "utf8");
  const args = ["check", put("stale.txt", right.replace("No,", "Wrong:")), "--update"];
  const { code } = await cli([...args, "--program", resolve("examples/times-table.mjs")]);
  expect([code, read("stale.txt")]).toEqual([0, right]);
});

test.each([
  [node('process.kill(process.pid, "SIGSEGV")'), "crashed"],
  [node("for (;;);"), "timed out"],
  [node('throw new Error("boom")'), "exit code 1"],
  [["--", "sh", "-c", "sh -c 'kill -SEGV $$' 2>&1; exit"], "crashed"],
  [["--program", "trap.wasm"], "trap"],
])("a good file outlives a bad run: %#", async (target, cause) => {
  const args = [...limitFor(cause, "1"), ...target];
  const recorded = await cli(["record", greeting, "--input", ada, ...args]);
  expect([recorded.code, recorded.stderr]).toEqual([2, expect.stringContaining(cause)]);
  const updated = await cli(["check", greeting, "--update", ...args]);
  expect([updated.code, updated.stdout]).toEqual([1, expect.stringContaining(cause)]);
  expect(read(greeting)).toBe(GREETING);
});

const PRINTF = put(
  "printf.cpp",
  '#include <stdio.h>\nint main() { char s[9]; printf("Name: "); scanf("%8s", s); printf("Hi, %s\\n", s); }',
);
const guess = resolve("examples/guess.txt");

async function expectRecorded(expected, ...target) {
  const inputs = put(
    "inputs.in",
    [...expected.matchAll(/\[\[(.*)\]\]/g)].map((m) => `${m[1]}\n`).join(""),
  );
  put("new.txt", "");
  await cli(["record", "new.txt", "--input", inputs, ...target]);
  expect(read("new.txt")).toBe(expected);
  expect((await cli(["check", "new.txt", ...target])).code).toBe(0);
}

describe.runIf(tool("cpp"))("native programs", () => {
  const compile = (...args) => execFileSync(tool("cpp"), args, { cwd: folder });

  test("the C++ example records and checks", async () => {
    compile(resolve("examples/guess.cpp"), "-o", "guess");
    await expectRecorded(read(guess), "--", "./guess");
  });

  test.runIf(process.platform === "linux")(
    "buffered prompts record right, or get a message",
    async () => {
      compile(PRINTF, "-o", "printf");
      await expectRecorded(GREETING, "--", "./printf");
      compile(PRINTF, "-static", "-o", "static");
      expect((await cli(["record", "s.txt", "--input", ada, "--", "./static"])).stderr).toContain(
        "fflush",
      );
    },
  );
});

test("a program that pauses on a timer gets its line after its prompt", async () => {
  const code = `console.log("wait"); setTimeout(() => { process.stdout.write("Name: ");
    process.stdin.once("data", (name) => { process.stdout.write("Hi, " + name); process.exit(); }); }, 600)`;
  await expectRecorded(`wait\n${GREETING}`, ...node(code));
});

test.runIf(tool("python"))("a Python program that pauses records and checks", async () => {
  const code = 'import time\nprint("Na", end="")\ntime.sleep(0.1)\nprint("Hi,", input("me: "))';
  await expectRecorded(GREETING, "--", tool("python"), put("hi.py", code));
});

test("a course's plain page is not sent to import, which would rewrite it", () => {
  mkdirSync(resolve(folder, "course"));
  put("course/sample-run.yaml", "");
  put("course/page.md", "# Greeting\n\n```\nName: Ada\n```\n");
  const { status, stderr } = spawnSync(process.execPath, [CLI, "check", "page.md"], {
    cwd: resolve(folder, "course"),
    encoding: "utf8",
  });
  expect(stderr).toContain("in a course, name no file");
  expect(status).toBe(2);
});
