import { expect, test } from "vitest";
import { parseTranscript } from "../../core/transcript/recording.js";
import { textOutcome } from "../outcome.js";
import { describe, resultOf } from "../result.js";

const SAMPLE = "Shop\nItem: [[tea]]\nPrice: 3.00\n\nBye\n";
const RIGHT = ["Shop\n", "Item: ", "Price: ", "3.00", "\n", "\n", "Bye\n"];

/** The result for a program whose line n prints the nth text. */
function resultFor(texts, more = {}, flags = {}, sample = SAMPLE) {
  const origins = texts.map((_, index) => ({
    at: texts.slice(0, index).join("").length,
    source: { file: "shop.c", line: index + 1 },
  }));
  const source = texts.map((text) => `  say(${JSON.stringify(text)});\r\n`).join("");
  const code = new Map([["shop.c", Buffer.from(source)]]);
  const outcome = { ...textOutcome(texts.join(""), "stdout", 0), origins, code, ...more };
  return resultOf({ file: "a", name: "a", transcript: parseTranscript(sample) }, outcome, flags);
}

test.each([
  ["a wrong word", 0, "Store\n", 1],
  ["a prompt without its space", 1, "Item:", 2],
  ["a reworded prompt", 1, "Thing? ", 2],
  ["a typo after a prompt", 2, "Prize: ", 3],
  ["a short number", 3, "3.0", 4],
  ["a space at the end", 4, " \n", 5],
  ["an extra line", 6, "debug\nBye\n", 7],
  ["a missing last line", 6, "", 6],
  ["a missing blank line", 5, "", 5],
])("%s names its line", (_, index, text, line) => {
  expect(resultFor(RIGHT.with(index, text)).source).toBe(`shop.c:${line}`);
});

test("a difference that the flags accept is not blamed", () => {
  const texts = RIGHT.with(2, "PRICE:   ").with(3, "4.00");
  expect(resultFor(texts, {}, { ignoreCase: true, ignoreAllSpace: true }).source).toBe("shop.c:4");
});

test("the report shows the line, and says how it is related", () => {
  expect(describe(resultFor(RIGHT.with(3, "3.0")))).toContain('Printed by shop.c:4: say("3.0");');
  expect(describe(resultFor(RIGHT.slice(0, 2)))).toContain("last line that printed is shop.c:2:");
  const failure = { kind: "crash", message: "bad index", source: { file: "shop.c", line: 1 } };
  const crashed = resultFor(RIGHT.slice(0, 2), { failure });
  expect(crashed.source).toBe("shop.c:1");
  expect(describe(crashed)).toContain("It stopped at shop.c:1");
});

test("an unknown line is left out", () => {
  expect(resultFor(RIGHT.with(3, "3.0"), { origins: [] })).not.toHaveProperty("source");
  expect(resultFor([])).not.toHaveProperty("source");
});

const flood = { kind: "flood", message: "too much output (an endless loop?)" };

test("a loop names the line that prints again and again", () => {
  const texts = ["Shop\n", "Item: ", "No such item\n".repeat(100)];
  expect(resultFor(texts, { failure: flood }).source).toBe("shop.c:3");
});

test("a program that may have drawn other numbers is not told to look for a loop", () => {
  const transcript = {
    turns: [
      { output: "Guess: ", input: "7" },
      { output: "Too low\nGuess: ", input: null },
    ],
    output: "Too low\nGuess: ".repeat(100),
    ending: 0,
  };
  const sample = "[[:seed 5]]\nGuess: [[7]]\nRight!\n";
  const text = describe(resultFor([], { transcript, failure: flood }, {}, sample));
  expect(text).toMatch(/^FAIL a: .* other random numbers\n[\s\S]*draw them in another way/);
  expect(text).not.toMatch(/Look for a loop|endless/);
});

test("a loop without a line break is not blamed on a prompt that ends as its round does", () => {
  const texts = ["Shop\n", "Item: ", "Try again: ".repeat(100)];
  expect(resultFor(texts, { failure: flood }).source).toBe("shop.c:3");
});

test.each([
  ["cin >> name;", "Hi, Ada\n", true],
  ['scanf("%19s", name);', "Hi, Ada\n", true],
  ["getline(cin, name);", "Hi, Ada\n", false],
  ["cin >> first >> last;", "Ho, Ada King\n", false],
])("with %s and %j, half a line is said to be unread: %s", (source, output, isSaid) => {
  const transcript = { turns: [{ output: "Name: ", input: "Ada King" }], output, ending: 0 };
  const code = new Map([["shop.c", Buffer.from(source)]]);
  const result = resultFor([], { transcript, code }, {}, "Name: [[Ada King]]\nHi, Ada King\n");
  expect(describe(result).includes('only the first word of "Ada King"')).toBe(isSaid);
});
