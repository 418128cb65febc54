import { expect, test } from "vitest";
import { parseText } from "../../core/transcript/text.js";
import { inputsOf, stdoutOf } from "../../core/transcript/transcript.js";
import { programTarget } from "../../judge/target.js";
import { Explorer } from "./explore.js";
import { vocabularyOf } from "./vocabulary.js";

const ask = (io, prompt) => {
  io.write(prompt);
  return io.readLine();
};

/** The program is its own source. */
async function explored(program, sample, total = 500) {
  const vocabulary = vocabularyOf([Buffer.from(String(program))], []);
  const explorer = new Explorer(
    programTarget(program, { timeout: 0.1 }),
    [parseText(sample)],
    vocabulary,
  );
  await explorer.explore({ sweeps: total / 2, total });
  const runs = explorer.best(12).map(({ run, gains }) => ({
    typed: inputsOf(run.outcome.transcript),
    printed: stdoutOf(run.outcome.transcript),
    why: gains.map(({ why }) => why),
  }));
  return { runs, faults: [...explorer.faults.values()] };
}

async function postage(io) {
  const grams = Number(await ask(io, "Grams: "));
  const count = Number(await ask(io, "Count: "));
  if (grams <= 0 || count <= 0) return io.write("Both must be positive\n");
  io.write(`Each costs ${grams > 250 ? 9 : 4}\n`);
  if (grams * count > 7000) io.write("Too heavy for one bag\n");
}
const POSTAGE = "Grams: [[100]]\nCount: [[3]]\nEach costs 4\n";

test("both sides of a limit are tried, also of one that no input names", async () => {
  const { runs } = await explored(postage, POSTAGE);
  const typed = runs.map(({ typed }) => typed.map(Number));
  const served = typed.filter(([, count]) => count > 0).map(([grams]) => grams);
  expect(served).toEqual(expect.arrayContaining([250, 251, 0]));
  expect(typed.some(([grams, count]) => grams > 0 && count === 0)).toBe(true);
  expect(typed.some(([grams, count]) => grams * count > 7000 && grams * count <= 7100)).toBe(true);
  expect(runs.flatMap(({ why }) => why)).toContain("at the limit 250");
  expect(runs.length).toBeLessThanOrEqual(12);
});

test("the same sample gives the same runs", async () => {
  expect(await explored(postage, POSTAGE, 200)).toEqual(await explored(postage, POSTAGE, 200));
});

test("a menu is followed into a prompt that no sample has, and on to its end", async () => {
  async function menu(io) {
    for (let choice = ""; choice !== "quit"; ) {
      choice = await ask(io, "Command: ");
      if (choice === "add") io.write(`Added ${await ask(io, "Item: ")}\n`);
      if (choice === "wipe")
        io.write((await ask(io, "Sure (y/n)? ")) === "y" ? "Wiped\n" : "Kept\n");
    }
  }
  const { runs } = await explored(
    menu,
    "Command: [[add]]\nItem: [[tea]]\nAdded tea\nCommand: [[quit]]\n",
  );
  const all = runs.map(({ printed }) => printed).join();
  expect([all.includes("Wiped"), all.includes("Kept")]).toEqual([true, true]);
  expect(new Set(runs.map(({ typed }) => typed.at(-1)))).toEqual(new Set(["quit"]));
});

test("a crash and a hang are told, and no run with one of them or with a doubt is kept", async () => {
  async function frail(io) {
    const number = Number(await ask(io, "n: "));
    if (number === 0) throw new Error("division by zero");
    if (number < 0) await new Promise(() => {});
    if (number > 50) io.tell({ difference: "It overflows." });
    io.write(`${number}\n`);
  }
  const { runs, faults } = await explored(frail, "n: [[5]]\n5\n", 100);
  expect(faults).toEqual([
    expect.stringMatching(/"0": division by zero/),
    expect.stringMatching(/timed out/),
  ]);
  expect(runs.length).toBeGreaterThan(0);
  expect(runs.filter(({ typed: [number] }) => !(number > 0 && number <= 50))).toEqual([]);
});

test("a date is tried on leap days, in the order that the sample has", async () => {
  const echo = async (io) => io.write(`${(await ask(io, "Date (dd/mm/yyyy): ")).length}\n`);
  const { runs } = await explored(echo, "Date (dd/mm/yyyy): [[05/03/2021]]\n10\n", 100);
  expect(runs.flatMap(({ typed }) => typed)).toEqual(
    expect.arrayContaining(["29/02/1900", "29/02/2000"]),
  );
});
