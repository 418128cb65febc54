// What only one of clang and g++ builds.

import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { folder, put } from "../../cli/cli.fixture.js";
import { buildProject, gatherProject } from "../../node/build.js";

const LINES = [
  "struct Card { int a, b; };",
  "struct Hand { Card Card; };",
  "Card reordered = {.b = 1, .a = 2};",
  "Card mixed = {.a = 1, 2};",
  "struct Deck { Card top; } nested = {.top.a = 1};",
  "int nothing() { return; }",
  "Card ordered = {.a = 1, .b = 2};",
  "bool chained(int x) { return 0 <= x <= 100; }",
  "void main() {}",
];

const linesIn = (text, pattern) =>
  new Set([...text.matchAll(pattern)].map(([, line]) => Number(line)));

/** The lines that g++ refuses, and those that the page doubts. */
async function compared(lines) {
  const path = `${folder}/${put("only.cpp", lines.join("\n"))}`;
  const { stderr } = spawnSync("g++", ["-std=gnu++20", "-fsyntax-only", path], {
    encoding: "utf8",
  });
  const { language, project } = await gatherProject([path]);
  const built = await buildProject(language, project, () => {});
  expect(built.messages).toBeUndefined();
  return {
    refused: linesIn(stderr, /only\.cpp:(\d+):\d+: error/g),
    doubted: linesIn(built.differences.join("\n"), /only\.cpp:(\d+): /g),
  };
}

describe.runIf(tool("cpp"))("just the lines that g++ refuses are doubted", () => {
  test("among extensions of clang", { timeout: 120_000 }, async () => {
    const copies = ["#include <string.h>", 'void copy(char *to) { strlcpy(to, "a", 2); }'];
    const { refused, doubted } = await compared([...LINES, ...copies]);
    // strlcpy is doubted whichever glibc this g++ has.
    expect(doubted).toEqual(refused.add(LINES.length + 2));
  });

  test.each([
    ["struct suit {};\nclass Trick {\npublic:\n  const suit *suit;\n};", [4]],
    ["typedef int Rank;\nstruct Pair {\n  // Both.\n  Rank Rank[2];\n};", [4]],
    ["const int SIDE = 3, area = SIDE * SIDE;\nint other = area ? 0 :\n  SIDE * SIDE;", []],
    ["struct Card {};\nstruct Row { struct Card Card; };", []],
    ["struct Card {};\nstruct Row { ::Card Card; };", []],
    ["struct Card {};\nstruct Row {\n  void deal() { Card Card; }\n};", []],
    ["struct Card {};\nstruct Row {\n  void deal(Card Card, int n = 0);\n};", []],
    ["const int N = 2;\nstruct Row {\n  int all[N * N];\n  int count = N * N;\n};", []],
    [
      "struct Card {};\nstruct A {\n  mutable Card Card;\n};\nstruct B {\n#if 1\n  Card Card{};\n#endif\n};",
      [3, 7],
    ],
    ["enum Suit {};\ntemplate <class T> class Card {\n  Card() {}\n  Suit Suit() const;\n};", [4]],
  ])("where a name comes twice: %j", async (source, lines) => {
    const expected = new Set(lines);
    const found = await compared([source, "int main() {}"]);
    expect(found).toEqual({ refused: expected, doubted: expected });
  });
});
