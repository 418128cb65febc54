import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import "../../samples.fixture.js";
import { acceptingFlags, FLAGS, matches } from "./flags.js";

const flagsOf = (letters) =>
  Object.fromEntries(
    Object.entries(FLAGS).map(([name, { letter }]) => [name, letters.includes(letter)]),
  );

/** Two texts that differ a little, so that both verdicts are common. */
const nearTexts = fc
  .array(
    fc.oneof(
      {
        weight: 6,
        arbitrary: fc.constantFrom("a", "B", " ", "\n", "\n").map((same) => [same, same]),
      },
      {
        weight: 2,
        arbitrary: fc.constantFrom(
          [" ", ""],
          ["", " "],
          [" ", "\t"],
          ["a", "A"],
          ["é", "É"],
          ["", "\n"],
          ["\f", " "],
          [" ", "\u00a0"],
        ),
      },
    ),
    { maxLength: 9 },
  )
  .map((pairs) => [0, 1].map((side) => pairs.map((pair) => pair[side]).join("")));

describe.runIf(tool("diff"))("against GNU diff", () => {
  const folder = mkdtempSync(`${tmpdir()}/flags-`);
  const diffAccepts = (texts, letters) => {
    for (const [side, text] of texts.entries()) writeFileSync(`${folder}/${side}`, text);
    const args = [...letters].map((letter) => `-${letter}`);
    return (
      spawnSync("diff", [...args, "0", "1"], { cwd: folder, env: { ...process.env, LC_ALL: "C" } })
        .status === 0
    );
  };

  test.each(["", "i", "w", "b", "Z", "iw", "ib", "iZ", "bZ"])(
    "flags '%s' give its verdict",
    (letters) => {
      const verdicts = new Set();
      const agrees = (texts) => {
        const verdict = matches(...texts, flagsOf(letters));
        verdicts.add(verdict);
        return verdict === diffAccepts(texts, letters);
      };
      fc.assert(fc.property(nearTexts, agrees), { numRuns: 120 });
      expect(verdicts.size).toBe(2);
    },
  );

  test.each(["B", "Bw", "Bb", "BZ"])("flags '%s' accept all that it accepts", (letters) => {
    const isNoStricter = (texts) => {
      const complete = texts.map((text) => `${text}\n`);
      return matches(...complete, flagsOf(letters)) || !diffAccepts(complete, letters);
    };
    fc.assert(fc.property(nearTexts, isNoStricter), { numRuns: 120 });
  });
});

test("-B drops empty lines, and lines of spaces only with a flag for spaces", () => {
  expect(matches("a\n\nb\n", "\na\nb\n\n", flagsOf("B"))).toBe(true);
  expect(matches("a\nb\n", "a\n \nb\n", flagsOf("B"))).toBe(false);
  expect(matches("a\nb\n", "a\n \nb\n", flagsOf("BZ"))).toBe(true);
  expect(matches("a\nb\n", "ab\n", flagsOf("Bw"))).toBe(false);
});

test.each([
  ["a b \n", "-Z (or -b)"],
  ["a  b\n", "-b"],
  ["ab\n", "-w"],
  ["A b\n\n", "-i -B"],
  ["a c\n", undefined],
])("the mildest flags that accept %j are %s", (actual, flags) => {
  expect(acceptingFlags("a b\n", actual)).toBe(flags);
});

test("a difference in the middle of long texts is judged as in short ones", () => {
  const pad = `${"word ".repeat(300)}${" ".repeat(1200)}`;
  const anyLetters = fc.constantFrom("", "i", "w", "b", "Z", "B", "wB", "BZ");
  const isAlike = (texts, letters) =>
    matches(...texts.map((text) => `${pad}${text}${pad}.`), flagsOf(letters)) ===
    matches(...texts.map((text) => `word  ${text}word .`), flagsOf(letters));
  fc.assert(fc.property(nearTexts, anyLetters, isAlike));
});
