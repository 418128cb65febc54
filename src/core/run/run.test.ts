import { expect, test } from "vitest";
import { formatTranscript, record } from "../../index.js";
import { Run } from "./run.js";

const echo = async (io) => {
  for (let line = await io.readLine(); line !== null; line = await io.readLine())
    io.write(`${line}!\n`);
};

test("inputs that run out leave the transcript waiting; null ends input for good", async () => {
  expect(formatTranscript(await record(echo, ["a"]))).toBe("[[a]]\na!\n[[:wait]]\n");
  const twice = async (io) => io.write(`${await io.readLine()} ${await io.readLine()}\n`);
  expect(formatTranscript(await record(twice, [null, "late"]))).toBe("[[:eof]]null null\n");
});

test("a seed is kept only if asked for, and handed back", async () => {
  const dice = async (io) => io.write(`${io.seed()}\n`);
  expect(await record(echo, [], { seed: 7 })).not.toHaveProperty("seed");
  expect(await record(dice, [], { seed: 7 })).toMatchObject({ seed: 7, output: "7\n" });
  expect((await record(dice, [])).seed).not.toBe((await record(dice, [])).seed);
});

test("reads made at once are answered in order", async () => {
  const run = new Run(async (io) =>
    io.write((await Promise.all([io.readLine(), io.readLine()])).join()),
  );
  await run.settled();
  run.send("a");
  run.send("b");
  await run.settled();
  expect(run.transcript.output).toBe("a,b");
});

test.each([
  ["boom", async () => Promise.reject(new Error("boom"))],
  ["returned yes, not an exit code", async () => "yes"],
  [
    "endless output: stopped after 16 MB",
    async (io) => {
      for (;;) io.write("y\n");
    },
  ],
  [
    "keeps reading after the end of input",
    async (io) => {
      for (;;) await io.readLine();
    },
  ],
])("a faulty program is stopped with: %s", async (message, program) => {
  await expect(record(program, [null])).rejects.toThrow(message);
});
