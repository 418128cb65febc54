import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { cli, folder, isAlive, launch, put, read } from "../../cli/cli.fixture.js";
import { cannotStart, endingOf } from "./child.js";
import { outputDecoder } from "./output.js";
import { ASK, LINES, ORDER, pythonWays, SHELL_AND_NODE } from "./recording.fixture.js";

const sh = (script) => ["--", "sh", "-c", script];
/** Runs start in a copy of this, so that what tests beside them write is not taken for theirs. */
const EMPTY = ["--files", "empty"];
mkdirSync(`${folder}/empty`);
let count = 0;

async function recorded(...args) {
  const file = `run-${count++}.txt`;
  const { code, stderr } = await cli(["record", file, "--input", LINES, ...args]);
  const warnings = stderr.split("\n").filter((line) => line.startsWith("sample-run:"));
  return { file, code, text: code === 0 ? read(file) : "", warnings: warnings.join("\n") };
}

describe.runIf(process.platform === "linux").concurrent("record", () => {
  const ways = { ...SHELL_AND_NODE, ...(tool("python") && pythonWays(tool("python"))) };
  test.for(Object.entries(ways))("puts each input at its prompt: %s", async ([, command]) => {
    expect(await recorded(...EMPTY, "--", ...command)).toMatchObject({ text: ORDER, warnings: "" });
  });

  test("says so where it can only guess", async () => {
    const script = `setInterval(() => {}, 9000); let n = 0;
      process.stdout.write("> "); process.stdin.on("data", () => ++n === 2 && process.exit());`;
    const { warnings } = await recorded(...EMPTY, "--", process.execPath, "-e", script);
    expect(warnings).toMatch(/the place of inputs? 1.* is a guess/);
  });

  test("ends with its program, though a process that left the group holds the output", async () => {
    expect((await recorded(...EMPTY, ...sh(`setsid sleep 5 & ${ASK}`))).text).toBe(ORDER);
  });

  test("keeps a last CR and a stray byte, and no other byte passes for that", async () => {
    const { file, text, warnings } = await recorded(...EMPTY, ...sh("printf '1\\260\\r'"));
    expect(text).toBe("1[[:u+DCB0]][[:u+000D]][[:exit 0]]\n");
    expect(warnings).toMatch(/line 1 has the byte <0xB0>, which is not UTF-8[^\n]*$/);
    expect((await cli(["check", file, ...sh("printf '1\\261\\r'")])).code).toBe(1);
  });

  test.for([
    ["the clock", "date +%s", /random numbers or the clock.*\[\[:any/],
    [
      "input that is read ahead",
      `printf "? "; dd bs=99 count=1 >/dev/null 2>&1; read b || { echo "No line" >&2; exit 1; }`,
      /It says: "No line".*autograder/,
    ],
  ])("writes a run that cannot be repeated, and says what to do: %s", async ([, script, cause]) => {
    const { text, warnings } = await recorded(...EMPTY, ...sh(script));
    expect([text !== "", warnings]).toEqual([true, expect.stringMatching(cause)]);
  });

  test.runIf(tool("cpp"))("tells of a buffer that changes the order of the output", async () => {
    const source =
      '#include <cstdio>\n#include <cstdlib>\nint main() { puts("a"); system("echo b"); }';
    execFileSync(tool("cpp"), [put("order.cpp", source), "-o", "order"], { cwd: folder });
    const { text, warnings } = await recorded(...EMPTY, "--", "./order");
    expect([text, warnings]).toEqual([
      "a\nb\n[[:exit 0]]\n",
      expect.stringMatching(/check will fail.*piped.*--tty/),
    ]);
  });

  test("passes on only the start of endless stderr", async () => {
    const { stderr } = await cli([
      "record",
      "no.txt",
      "--input",
      LINES,
      "--timeout",
      "1",
      ...sh("yes >&2"),
    ]);
    expect([stderr.length < 70_000, stderr.includes("timed out")]).toEqual([true, true]);
  });

  test("--argv is shown, and its arguments follow the command's own", async () => {
    const target = sh('printf "%s|" "$0" "$@"').concat("own");
    const { file, text } = await recorded(
      "--argv",
      'python3 x.py 13 "a b" $HOME',
      ...EMPTY,
      ...target,
    );
    expect(text).toBe('[[:argv python3 x.py 13 "a b" $HOME]]\nown|13|a b|$HOME|[[:exit 0]]\n');
    expect((await cli(["check", file, ...target])).code).toBe(0);
  });

  test("--argv and --seed reach a program", async () => {
    const program = put("args.mjs", "export default async (io) => io.write(io.argv + io.seed())");
    const { text } = await recorded("--argv", "./x y", "--seed", "7", "--program", program);
    expect(text).toBe("[[:seed 7]]\n[[:argv ./x y]]\n./x,y7[[:exit 0]]\n");
  });

  test("--tty takes in stderr, and hides what a terminal does not echo", async () => {
    const script =
      'test -t 0 && read -p "Size: " a; stty -echo; read -p "Word: " b; echo; echo "$a $b$b"';
    const target = ["--tty", "--", "bash", "-c", script];
    const { file, text, warnings } = await recorded(...EMPTY, ...target);
    expect([text, warnings]).toEqual(["Size: [[2]]\nWord: [[:hidden tea]]\n2 teatea\n", ""]);
    const echoing = target.with(-1, script.replace("stty -echo; ", "").replace("echo; ", ""));
    expect((await cli(["check", file, ...echoing])).code).toBe(1);
    expect((await cli(["check", file, ...target.slice(1)])).stderr).toContain("add --tty");
  });

  test("--tty leaves out what readline does that no one sees", async () => {
    const script = `const rl = require("readline").createInterface(process.stdin, process.stdout);
      rl.question("Size: ", (a) => rl.question("Kind: ", (b) => { console.log(a, "of", b); rl.close(); }));`;
    const bash = 'read -ep "Size: " a; read -ep "Kind: " b; echo "$a of $b"';
    for (const command of [
      [process.execPath, "-e", script],
      ["bash", "-c", bash],
    ]) {
      expect((await recorded(...EMPTY, "--tty", "--", ...command)).text).toBe(ORDER);
    }
  });

  test("--tty loses none of a long last output, and tells a crash and a missing command", async () => {
    const lines = Array.from({ length: 20_000 }, (_, n) => `${n + 1}\n`).join("");
    const check = (...command) => cli(["check", put("seq.txt", lines), "--tty", ...command]);
    expect((await check("--", "seq", "20000")).code).toBe(0);
    expect((await check(...sh("kill -SEGV $$"))).stdout).toContain("crashed with SIGSEGV");
    expect((await check("--", "./absent")).stderr).toContain("cannot start ./absent");
  });

  test("prompts that only a terminal gets are met with --tty", async () => {
    const { warnings } = await recorded(...EMPTY, "--", "bash", "-c", 'read -p "A: " a; echo $a');
    expect(warnings).toContain("add --tty");
  });
});

test("a program that changes files runs once, or on copies with --files", async () => {
  const script = put("todo.sh", 'cat todo.db; printf "Task: "; read a; echo $a >> todo.db');
  mkdirSync(`${folder}/data`);
  put("data/todo.db", "old\n");
  const copied = await recorded("--files", "data", "--", "sh", script);
  expect([copied.text, copied.warnings, read("data/todo.db")]).toEqual([
    "old\nTask: [[2]]\n",
    "",
    "old\n",
  ]);
  expect(existsSync(`${folder}/todo.db`)).toBe(false);
  const files = [copied.file, copied.file];
  expect((await cli(["check", ...files, "--files", "data", "--", "/bin/sh", script])).code).toBe(0);

  put("todo.db", "old\n");
  expect((await recorded("--", "sh", script)).warnings).toMatch(/todo.db changed.*--files/);
  expect(read("todo.db")).toBe("old\n2\n");
  expect((await cli(["check", ...files, "--", "sh", script])).stderr).toMatch(/--files.*--jobs 1/);
});

test("samples that fail together and pass alone get a hint, and pass with --jobs 1", async () => {
  const lock = `${folder}/empty/../locks`;
  mkdirSync(lock);
  // Each run fails if it ever sees another, and waits a while for one to come.
  const script = `cd "${lock}"; touch $$; for n in 1 2 3 4 5 6 7 8; do [ $(ls | wc -l) = 1 ] || { echo clash; sleep 0.3; break; }; sleep 0.1; done; rm $$; echo ok`;
  const args = ["check", put("ok.txt", "ok\n"), "ok.txt", ...EMPTY];
  expect((await cli([...args, ...sh(script)])).stderr).toMatch(/passes when run alone.*--jobs 1/);
  expect((await cli([...args, "--jobs", "1", ...sh(script)])).code).toBe(0);
  expect(readdirSync(lock)).toEqual([]);
});

test("Ctrl+\\ ends the program too", async () => {
  const { child, done } = launch(["record", "quit.txt", ...sh("echo $$ > quit.pid; sleep 100")]);
  await expect.poll(() => read("quit.pid")).toMatch(/\d\n/);
  child.kill("SIGQUIT");
  await done;
  await expect.poll(() => isAlive(read("quit.pid").trim())).toBe(false);
});

test("output is the same text however it is cut into chunks", () => {
  const bytes = Buffer.concat([Buffer.from("é😀\r\n漢\r"), Buffer.from([0xe9, 0x41, 0xf0, 0x9f])]);
  for (let cut = 0; cut <= bytes.length; cut++) {
    const decode = outputDecoder();
    const text = decode(bytes.subarray(0, cut)) + decode(bytes.subarray(cut)) + decode();
    expect(text).toBe("é😀\n漢\r\udce9A\udcf0\udc9f");
  }
});

test("Windows's crash codes and .cmd files are named", () => {
  expect(endingOf(3221225477)).toMatchObject({
    kind: "crash",
    message: expect.stringContaining("access violation"),
  });
  expect(endingOf(3)).toBe(3);
  expect(cannotStart("npx", "no such file", true).message).toContain("cmd /c npx");
});
