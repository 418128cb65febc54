import { describe, expect, test } from "vitest";
import { stdoutOf } from "../core/transcript/transcript.js";
import { launcher, record } from "../index.js";
import { sampleInputs, sampleStdout } from "../samples.fixture.js";
import { GAME_FUNCTIONS as real, startTests } from "./suite.js";

const firstWord = (name) => name.split(" ")[0];

// The course's own bugs are secret. These are ours, under its names.
const BUGS = {
  CHECK_ISMOVEGOOD_1: { isMoveGood: (move) => move !== "P" && real.isMoveGood(move) },
  CHECK_ISMOVEGOOD_2: { isMoveGood: (move) => move === "l" || real.isMoveGood(move) },
  CHECK_ISROUNDWINNER_1: { isRoundWinner: (a, b) => a + b === "sS" || real.isRoundWinner(a, b) },
  CHECK_ISROUNDWINNER_2: { isRoundWinner: (a, b) => a + b !== "Pr" && real.isRoundWinner(a, b) },
  CHECK_ANNOUNCEROUNDWINNER_1: {
    announceRoundWinner: (io, name) => io.write(`${name} wins the round!\n\n`),
  },
  CHECK_ANNOUNCEROUNDWINNER_2: {
    announceRoundWinner: (io, name) => real.announceRoundWinner(io, firstWord(name)),
  },
  CHECK_ANNOUNCEWINNER_1: {
    announceWinner: (io, name) => real.announceWinner(io, name.length > 1 ? name : ""),
  },
  CHECK_ANNOUNCEWINNER_2: {
    announceWinner: (io, name) => real.announceWinner(io, firstWord(name)),
  },
};

function starterSuite(io, game) {
  io.write(`'r': Expected: 1, Actual: ${Number(game.isMoveGood("r"))}\n`);
  io.write(`'q': Expected: 0, Actual: ${Number(game.isMoveGood("q"))}\n`);
}

function outputOf(suite, bug = {}) {
  let output = "";
  suite({ write: (text) => (output += text) }, { ...real, ...bug });
  return output;
}

const exposedBy = (suite) =>
  Object.keys(BUGS).filter((name) => outputOf(suite, BUGS[name]) !== outputOf(suite));

test("the suite exposes 8 of 8 bugs, and the starter's none", () => {
  expect(exposedBy(startTests)).toEqual(Object.keys(BUGS));
  expect(exposedBy(startTests)).toHaveLength(8);
  expect(exposedBy(starterSuite)).toEqual([]);
});

test("the suite opens as the assignment shows, and every expectation holds", () => {
  const output = outputOf(startTests);
  expect(output).toMatch(
    /^\nExecuting your test cases\nNow testing function isMoveGood\(\)\n'r': Expected: 1, Actual: 1\n'q': Expected: 0, Actual: 0\n/,
  );
  expect(output.match(/(?<=^Now testing function ).*/gm)).toEqual([
    "isMoveGood()",
    "isRoundWinner()",
    "announceRoundWinner()",
    "announceWinner()",
  ]);
  expect(output).not.toMatch(/Expected: (\d), Actual: (?!\1)/);
  expect(output).toContain("'P' and 'r': Expected: 1, Actual: 1\n");
  expect(output).toContain('"Rana Makki": Rana Makki wins the round!\n');
});

test("the suite keeps to isRoundWinner's Requires clause", () => {
  const calls = [];
  outputOf(startTests, { isRoundWinner: (a, b) => calls.push(a + b) });
  expect(calls.join("")).toMatch(/^[rps]{72}$/i);
});

describe("the launcher", () => {
  const rule = "-".repeat(31);
  const menu = `${rule}\nEECS 183 Project 2 Menu Options\n${rule}\n1) Execute testing functions in test.cpp\n2) Execute rps() function to play game\nChoice --> `;

  test("1 runs the suite", async () => {
    expect(stdoutOf(await record(launcher, ["", "1"]))).toBe(menu + outputOf(startTests));
  });

  test("2 starts the game, without the rest of its line", async () => {
    const run = await record(launcher, ["2 junk", ...sampleInputs("sample-run-1")]);
    expect(stdoutOf(run)).toBe(menu + sampleStdout("sample-run-1"));
  });

  test("the game's exit code comes through", async () => {
    expect((await record(launcher, ["2", null])).ending).toBe(1);
  });

  test.each(["3", "0", "quit", null])("%j ends silently", async (input) => {
    const run = await record(launcher, [input]);
    expect([stdoutOf(run), run.ending]).toEqual([menu, 0]);
  });

  test("a fault is not taken for the end of input", async () => {
    const io = { write() {}, readLine: () => Promise.reject(new Error("broken")), seed: () => 0 };
    await expect(launcher(io)).rejects.toThrow("broken");
  });
});
