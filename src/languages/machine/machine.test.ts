import { expect, test } from "vitest";
import { freshSeed, Run, runThrough } from "../../core/run/run.js";
import { withStrayBytes } from "../../core/text/output.js";
import { exactDecoder } from "./decoder.js";
import { runOnMachine } from "./machine.js";

test("bytes give the same text wherever a write ends", () => {
  const bytes = Uint8Array.from([...Buffer.from("é€🐢"), 0xb0, 0x43, 0xe2, 0x82]);
  for (let cut = 1; cut < bytes.length; cut++) {
    const decode = exactDecoder();
    const text = decode(bytes.subarray(0, cut)) + decode(bytes.subarray(cut)) + decode();
    expect(text, `cut at ${cut}`).toBe(withStrayBytes(bytes));
  }
});

test("a file is told of before the sleep that follows it has passed", async () => {
  const file = { path: "log.txt", bytes: new Uint8Array(1), isWritten: true };
  const order = [];
  const execute = async (machine) => {
    machine.touchedFiles = () => [file];
    machine.sleep(1n);
    return 0;
  };
  const sleep = async () => void order.push("sleep");
  await runThrough((io) => runOnMachine({ ...io, sleep }, execute), {
    onNews: ({ files }) => order.push(files),
  });
  expect(order.slice(0, 2)).toEqual([[file], "sleep"]);
});

test("a fresh run starts at about the real time, and no two have one seed", () => {
  const { seed } = new Run(async () => {});
  expect(Math.abs(seed - Date.now() / 1000)).toBeLessThan(602);
  expect(new Set(Array.from({ length: 100 }, freshSeed)).size).toBe(100);
});
