import { describe, expect, test } from "vitest";
import { screenOf, stdoutOf } from "../core/transcript/transcript.js";
import { record, rps, rpsSmore } from "../index.js";
import { RUNS, sampleInputs, sampleScreen } from "../samples.fixture.js";
import { isMoveGood, isRoundWinner, LIZARD_SPOCK } from "./rules.js";

const CLASSIC_WINS = ["rs", "sp", "pr"];
// Scissors cuts paper covers rock crushes lizard poisons Spock smashes scissors decapitates
// lizard eats paper disproves Spock vaporizes rock crushes scissors.
const CHAIN = "sprlkslpkrs";
const pairs = (letters) => [...letters].flatMap((a) => [...letters].map((b) => a + b));
const play = async (program, ...inputs) => stdoutOf(await record(program, inputs));

test.each(RUNS)("%s", async (name) => {
  const run = await record(rps, sampleInputs(name));
  expect(screenOf(run)).toBe(sampleScreen(name));
  expect(run.ending).toBe(0);
});

test("the lizard-Spock sample", async () => {
  expect(screenOf(await record(rpsSmore, sampleInputs("smore")))).toBe(sampleScreen("smore"));
});

test("only a game's own letters are good moves", () => {
  const characters = Array.from({ length: 0x2200 }, (_, code) => String.fromCharCode(code));
  expect(characters.filter((move) => isMoveGood(move)).join("")).toBe("PRSprs");
  expect(characters.filter((move) => isMoveGood(move, LIZARD_SPOCK)).join("")).toBe("KLPRSklprs");
});

test("all move pairs, in either case", () => {
  for (const pair of pairs("rpsRPS")) {
    expect(isRoundWinner(pair[0], pair[1]), pair).toBe(CLASSIC_WINS.includes(pair.toLowerCase()));
  }
});

test("all 25 lizard-Spock pairs", async () => {
  for (const pair of pairs("rpslk")) {
    const winner = CHAIN.includes(pair) ? "A" : "B";
    expect(await play(rpsSmore, "A", "B", "2", pair), pair).toContain(
      pair[0] === pair[1] ? "move: \nThis round is a draw!" : `move: \n${winner} wins the round!`,
    );
  }
});

test("all 729 games", async () => {
  const rounds = pairs("rps");
  const games = rounds.flatMap((a) => rounds.flatMap((b) => rounds.map((c) => [a, b, c])));
  expect(games).toHaveLength(729);
  for (const game of games) {
    const winners = game.map((p) => (p[0] === p[1] ? "" : CLASSIC_WINS.includes(p) ? "A" : "B"));
    const [a, b] = ["A", "B"].map((name) => winners.filter((winner) => winner === name).length);
    const output = await play(rps, "A", "B", "1", ...game);
    expect(output.match(/^.*(round|winner|Congrat).*$/gm)).toEqual([
      ...winners.map((name) => (name ? `${name} wins the round!` : "This round is a draw!")),
      a === b ? "No winner!" : `Congratulations ${a > b ? "A" : "B"}!`,
    ]);
  }
});

describe("the menu's integer", () => {
  test.each(["2147483647 3", "-2147483648 3", "0 3", "\t\v\f 4 3"])(
    "%j fits an int, so the rest of the line is kept",
    async (line) => expect((await record(rps, ["A", "B", line])).ending).toBe(0),
  );
  test.each(["2147483648 3", "-2147483649 3", "x 3", "+ 3", "\u00a03"])(
    "%j fails, so the rest of the line is dropped",
    async (line) => {
      const run = await record(rps, ["A", "B", line]);
      expect(run.output.match(/Invalid menu choice/g)).toHaveLength(1);
      expect(run.ending).toBe("wait");
    },
  );
});

test("a fault in the output is not taken for the end of input", async () => {
  const io = { write() {}, readLine: () => Promise.reject(new Error("broken")), seed: () => 0 };
  await expect(rps(io)).rejects.toThrow("broken");
});

test("choices below 1 are invalid, and the end of input starts a new line", async () => {
  const output = await play(rps, "A", "B", "0", "-1", null);
  expect(output.match(/Invalid menu choice/g)).toHaveLength(2);
  expect(output).toMatch(/Choice --> \n\n-{40}\n +Thanks/);
});
