import { chmodSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folder, put, read } from "../cli/cli.fixture.js";
import { parseTranscript } from "../index.js";
import { misfitOf } from "./misfit.js";

const asking = (...prompts) =>
  parseTranscript(prompts.map((prompt, n) => `${prompt}[[${n}]]\n`).join(""));

test.each([
  [
    ["Name: ", "Age: ", "Move: "],
    ["Name: ", "Rounds: ", "Age: "],
    'input 2, "1", would now answer "Rounds:" in place of "Age:"',
  ],
  [
    ["Name: ", "Age: "],
    ["Age: ", "Name: "],
    'input 1, "0", would now answer "Age:" in place of "Name:"',
  ],
  [
    ["Name?\n> ", "Age?\n> "],
    ["Town?\n> ", "Name?\n> "],
    'input 1, "0", would now answer "Town? >" in place of "Name? >"',
  ],
  [["Name: ", "Age: "], ["Your name: ", "Hi\nYour age: "], undefined],
  [["A: ", "", ""], ["A: ", "B: ", ""], undefined],
  [["A: ", "B: "], ["A: "], "the program ends with exit code 0 and 1 of its inputs unread"],
])("from %j to %j", (before, now, misfit) => {
  expect(misfitOf(asking(...before), asking(...now))).toBe(misfit);
});

const program = (name, body) => ["--program", put(name, `export default async (io) => {${body}}`)];
const ASK = "const ask = (prompt) => (io.write(prompt), io.readLine());";

test("a new prompt is refused by name, also where a loop would swallow the shift", async () => {
  const old = "Move: [[4]]\nMove: [[5]]\nMove: [[q]]\n";
  const target = program(
    "rounds.mjs",
    `${ASK} await ask("Rounds: "); while ((await ask("Move: ")) !== "q");`,
  );
  const { code, stdout } = await cli(["check", put("rounds.txt", old), "--update", ...target]);
  expect([code, read("rounds.txt")]).toEqual([1, old]);
  expect(stdout).toContain('input 1, "4", would now answer "Rounds:" in place of "Move:"');
});

test("a reworded run is written with its holes, its command line and its mode", async () => {
  const old = "[[:argv ./roll 6]]\nName: [[Ada]]\nRolled [[:any 4]] of 6\n[[:skip]]\nBye\n";
  const script = 'printf "Who: "; read a; echo "Rolled $$ of $0"; seq 3; echo Bye';
  chmodSync(`${folder}/${put("dice.txt", old)}`, 0o664);
  const args = ["check", "dice.txt", "--update", "--files", `${process.cwd()}/include`];
  const { code } = await cli([...args, "--", "sh", "-c", script]);
  expect([code, read("dice.txt")]).toEqual([0, old.replace("Name", "Who")]);
  expect(statSync(`${folder}/dice.txt`).mode & 0o777).toBe(0o664);
});

test("an update that the next check would fail is no success", async () => {
  const args = [
    "check",
    put("now.txt", "then[[:exit 0]]"),
    "--update",
    "--files",
    `${process.cwd()}/include`,
  ];
  const { code, stdout } = await cli([...args, "--", "date", "+%s"]);
  expect([code, read("now.txt")]).toEqual([1, expect.stringMatching(/^\d+\n\[\[:exit 0]]\n$/)]);
  expect(stdout).toMatch(/was written, but check will fail.*\[\[:any/);
});
