import fc from "fast-check";
import { expect, test } from "vitest";
import { record } from "../../core/run/record.js";
import { Run } from "../../core/run/run.js";
import { formatTranscript } from "../../core/transcript/text.js";
import { causeOf } from "../machine/traps.js";
import { compileWasi } from "./module.js";
import { MODULES, wasiModule } from "./modules.fixture.js";
import { wasiProgram } from "./program.js";

const load = async (bytes) => wasiProgram(await compileWasi(bytes));
const run = async (bytes, inputs = [], seed = 1) => record(await load(bytes), inputs, { seed });

test("lines typed one by one give the same run as lines known beforehand", async () => {
  const expected = "> [[é😀]]\né😀\n> [[]]\n\n> [[:eof]][[:exit 7]]\n";
  expect(formatTranscript(await run(MODULES.echo, ["é😀", "", null]))).toBe(expected);

  const live = new Run(await load(MODULES.echo));
  for (const input of ["é😀", "", null]) {
    await live.settled();
    expect(live.transcript.output).toMatch(/> $/);
    live.send(input);
  }
  await live.settled();
  expect(formatTranscript(live.transcript)).toBe(expected);
});

test("a character that is read and written a byte at a time stays whole", async () => {
  const body =
    "(loop (call $print (i32.const 1000) (local.tee $n (call $read (i32.const 1)))) (br_if 0 (local.get $n)))";
  const { turns } = await run(wasiModule(body), ["漢😀", null]);
  expect(turns[1].output).toBe("漢😀\n");
});

test("stderr is shown in its place", async () => {
  const write = (fd, at) => `(call $write (i32.const ${fd}) (i32.const ${at}) (i32.const 1))`;
  const module = wasiModule(write(1, 100) + write(2, 101) + write(3, 102) + write(1, 103), "abcd");
  expect((await run(module)).output).toBe("abd");
});

test("chance comes from the seed, which is kept only if it was used", async () => {
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map((seed) => run(MODULES.random, [], seed)),
  );
  expect(again).toEqual(first);
  expect(other.output).not.toBe(first.output);
  expect(first.seed).toBe(1);
  expect(await run(MODULES.echo)).not.toHaveProperty("seed");
});

test("the clock starts at the seed, and sleeping moves it on", async () => {
  const sleep = `(i64.store (i32.const 324) (i64.const 5000000000))
    (drop (call $poll_oneoff (i32.const 300) (i32.const 400) (i32.const 1) (i32.const 8)))`;
  const exitWithTime = `(drop (call $clock_time_get (i32.const 0) (i64.const 0) (i32.const 200)))
    (call $proc_exit (i32.wrap_i64 (i64.div_u (i64.load (i32.const 200)) (i64.const 1000000000))))`;
  expect((await run(wasiModule(exitWithTime), [], 42)).ending).toBe(42);
  expect((await run(wasiModule(sleep + exitWithTime), [], 42)).ending).toBe(47);
});

const zeros = (...types) => types.map((type) => `(${type}.const 0)`).join(" ");
const five = zeros("i32", "i32", "i32", "i32", "i32");
// WASI's numbers: 52 is ENOSYS, 8 is EBADF.
test.each([
  [`$path_open ${five} ${zeros("i64", "i64", "i32", "i32")}`, 52],
  [`$sock_send ${five}`, 52],
  ["$fd_prestat_get (i32.const 3) (i32.const 0)", 8],
])("there are no files and no network: %s", async (call, errno) => {
  expect((await run(wasiModule(`(call $proc_exit (call ${call}))`))).ending).toBe(errno);
});

// Zig writes at an offset until it is told that it cannot: 70 is ESPIPE. 2 is a character device.
test.each([
  [`(call $fd_pwrite (i32.const 1) ${zeros("i32")} (i32.const 1) ${zeros("i64", "i32")})`, 70],
  ["(drop (call $fd_filestat_get (i32.const 1) (i32.const 200))) (i32.load8_u (i32.const 216))", 2],
])("stdout is a terminal: %s", async (body, answer) => {
  expect((await run(wasiModule(`${body} (call $proc_exit)`))).ending).toBe(answer);
});

test("waiting for a line runs none of a module's handlers", async () => {
  const body =
    "(try (do (drop (call $read (i32.const 9)))) (catch_all (loop (call $print (i32.const 100) (i32.const 3)) (br 0))))";
  expect(await run(wasiModule(body, "Bye"))).toMatchObject({ output: "", ending: "wait" });
});

test.each([
  ["Unreachable code should not be executed", /^trap: unreachable \(/],
  ["Out of bounds memory access", /^trap: memory access out of bounds/],
  ["too much recursion", /^trap: stack overflow/],
  ["integer divide by zero", /^trap: division by zero/],
])("WebKit's and Firefox's words for a trap are known: %s", (words, cause) => {
  expect(causeOf(new WebAssembly.RuntimeError(words))).toMatch(cause);
});

test("a module with one byte changed or cut short is compiled, or refused with its cause", async () => {
  const place = fc.nat(MODULES.echo.length - 1);
  const property = fc.asyncProperty(place, fc.nat(255), place, async (at, byte, end) => {
    for (const bytes of [MODULES.echo.with(at, byte), MODULES.echo.slice(0, end)]) {
      const cause = await compileWasi(bytes).then(
        () => "none",
        ({ message }) => message,
      );
      expect(cause).toMatch(/^(none|not a WebAssembly|damaged|imports|exports no|out of memory)/);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  [
    wasiModule(
      "(loop (br_if 0 (i32.gt_s (memory.grow (i32.const 100)) (i32.const 0)))) unreachable",
    ),
    /out of memory: the limit is 1024 MB/,
  ],
  [MODULES.trap, /trap: unreachable/],
  [wasiModule("(drop (i32.load (i32.const -8)))"), /trap: .*out of bounds/],
  [wasiModule("(call $print (i32.const 65000) (i32.const 9000))"), /^trap/],
  [wasiModule("(call $main)"), /stack overflow/],
  [MODULES.flood, /endless output: stopped after 16 MB/],
  [MODULES.foreign, /imports env\.alert, which is outside WASI/],
  [new TextEncoder().encode("<html>"), /not a WebAssembly file/],
  [MODULES.echo.slice(0, 50), /damaged or unsupported WebAssembly/],
  [MODULES.echo.slice(0, 8), /exports no "_start"/],
])("a faulty module is named for what it is: %#", async (bytes, cause) => {
  await expect(run(bytes)).rejects.toThrow(cause);
});
