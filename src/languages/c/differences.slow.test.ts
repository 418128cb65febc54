// What only one of clang and g++ builds.

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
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

test.runIf(tool("cpp"))(
  "just the lines that g++ refuses are doubted",
  async () => {
    const copies = '#include <string.h>\nvoid copy(char *to) { strlcpy(to, "a", 2); }';
    const path = `${folder}/only.cpp`;
    put("only.cpp", [...LINES, copies].join("\n"));
    const linesIn = (text, pattern) =>
      new Set([...text.matchAll(pattern)].map(([, line]) => Number(line)));
    const { stderr } = spawnSync("g++", ["-std=gnu++20", "-fsyntax-only", path], {
      encoding: "utf8",
    });
    const refused = linesIn(stderr, /only\.cpp:(\d+):\d+: error/g);

    const { language, project } = await gatherProject([path]);
    const built = await buildProject(language, project, () => {});
    expect(built.messages).toBeUndefined();
    // strlcpy is doubted whichever glibc this g++ has.
    refused.add(LINES.length + 2);
    expect(linesIn(built.differences.join("\n"), /only\.cpp:(\d+): /g)).toEqual(refused);
  },
  120_000,
);
