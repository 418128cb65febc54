import xterm from "@xterm/headless";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Tape } from "./tape.js";
import "../../samples.fixture.js";
import { EMPTY_DRAFT, edit } from "../../core/stdio/editor.js";
import { bufferText } from "./emulator.js";
import { Painter } from "./painter.js";

// The addon misreads its table when Node hands it a slice of the shared Buffer pool.
Buffer.poolSize = 0;
const { UnicodeGraphemesAddon } = await import("@xterm/addon-unicode-graphemes");

function open(cols, rows) {
  const terminal = new xterm.Terminal({
    cols,
    rows,
    convertEol: true,
    allowProposedApi: true,
    scrollback: 6000,
  });
  terminal.loadAddon(new UnicodeGraphemesAddon());
  return terminal;
}

const CHARACTERS = ["a", "B", " ", "é", "e\u0301", "漢", "😀", "👨‍👩‍👧"];
const EDITS = [
  "backspace",
  "delete",
  "left",
  "right",
  "home",
  "end",
  "erase-word",
  "erase-to-start",
];
const anyKey = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom(...CHARACTERS).map((text) => ({ text })) },
  { weight: 5, arbitrary: fc.constantFrom(...EDITS) },
  { weight: 1, arbitrary: fc.constant({ text: "\r" }) },
);

/** The same editor as a list of whole characters and a cursor. */
function applyToModel(model, key) {
  const erase = (from) => {
    model.cells.splice(from, model.at - from);
    model.at = from;
  };
  if (key.text) model.cells.splice(model.at++, 0, key.text);
  if (key === "backspace") erase(Math.max(0, model.at - 1));
  if (key === "delete") model.cells.splice(model.at, 1);
  if (key === "left") model.at = Math.max(0, model.at - 1);
  if (key === "right") model.at = Math.min(model.cells.length, model.at + 1);
  if (key === "home") model.at = 0;
  if (key === "end") model.at = model.cells.length;
  if (key === "erase-to-start") erase(0);
  if (key === "erase-word") {
    const shape = model.cells.slice(0, model.at).map((cell) => (cell === " " ? " " : "x"));
    erase(shape.join("").replace(/x* *$/, "").length);
  }
}

test("after any keys, the screen and the line delivered agree with a simple model", async () => {
  const sizes = [fc.integer({ min: 4, max: 12 }), fc.integer({ min: 2, max: 5 })];
  await fc.assert(
    fc.asyncProperty(
      fc.array(anyKey, { maxLength: 60, size: "max" }),
      ...sizes,
      async (keys, cols, rows) => {
        const terminal = open(cols, rows);
        const painter = new Painter(terminal);
        const tape = new Tape();
        let screen = "Name: ";
        tape.write(screen);
        let line = EMPTY_DRAFT;
        let model = { cells: [], at: 0 };
        for (const key of keys) {
          const result = edit(line, key);
          line = result.line;
          if (key.text === "\r") {
            expect(result.inputs).toEqual([model.cells.join("")]);
            tape.echo(result.inputs[0]);
            tape.write("Next: ");
            screen += `${model.cells.join("")}\nNext: `;
            model = { cells: [], at: 0 };
          } else {
            expect(result.inputs).toEqual([]);
            applyToModel(model, key);
          }
          await painter.show({ tape, end: tape.text.length, line });
          expect(bufferText(terminal)).toBe(screen + model.cells.join(""));
        }
      },
    ),
    { numRuns: 300 },
  );
});

test("the cursor stands where the next character goes, across wraps", async () => {
  const terminal = open(6, 5);
  const painter = new Painter(terminal);
  const tape = new Tape();
  tape.write("> ");
  for (const [before, cursor] of [
    ["", [2, 0]],
    ["a漢", [5, 0]],
    ["a漢b", [0, 1]],
    ["a漢bc", [1, 1]],
  ]) {
    await painter.show({
      tape,
      end: 2,
      line: { before, after: "a漢bcdefghij".slice(before.length) },
    });
    expect([terminal.buffer.active.cursorX, terminal.buffer.active.cursorY]).toEqual(cursor);
  }
});

test("a jump draws the visible rows first and the scrollback on demand", async () => {
  const terminal = open(80, 10);
  const painter = new Painter(terminal);
  const tape = new Tape();
  const numbers = Array.from({ length: 20_000 }, (_, n) => `line number ${n} of many`);
  tape.write(numbers.join("\n"));
  await painter.show({ tape, end: tape.text.length, line: EMPTY_DRAFT });
  expect(bufferText(terminal)).toBe(numbers.slice(-111).join("\n"));
  await painter.complete();
  expect(bufferText(terminal)).toBe(numbers.slice(-5011).join("\n"));
  await painter.show({ tape, end: 4, line: EMPTY_DRAFT });
  expect(bufferText(terminal)).toBe("line");
});

test("a paste is split into lines, and loses its control characters", () => {
  const text = "\ufeffa\x1b[2J\x03\tb\r\nc\x1b]0;title\x07\x9b\n\rd";
  expect(edit({ before: "<", after: ">" }, { text })).toEqual({
    inputs: ["<a\tb>", "c", ""],
    line: { before: "d", after: "" },
  });
});

test("the end of input counts only on an empty line", () => {
  expect(edit(EMPTY_DRAFT, "eof").inputs).toEqual([null]);
  expect(edit({ before: "", after: "a" }, "eof").inputs).toEqual([]);
  expect(edit({ before: "a", after: "" }, "eof").inputs).toEqual([]);
});

test("editing a line leaves alone what the program printed below it", async () => {
  const terminal = open(20, 5);
  const painter = new Painter(terminal);
  const tape = new Tape();
  tape.write("Name: \nhelp\x1b[A\x1b[7G");
  for (const before of ["", "Ada", "Ad"]) {
    await painter.show({ tape, end: tape.text.length, line: { before, after: "" } });
  }
  expect(bufferText(terminal)).toBe("Name: Ad\nhelp");
});

test("a jump past a long progress bar keeps the rows above it", async () => {
  const terminal = open(20, 5);
  const tape = new Tape();
  tape.write(`header\n${"\rprogress".repeat(40_000)}`);
  await new Painter(terminal).show({ tape, end: tape.text.length, line: EMPTY_DRAFT });
  expect(bufferText(terminal)).toBe("header\nprogress");
});

test("after a line that exactly fills a row, the cursor is on the next", async () => {
  const terminal = open(6, 5);
  const painter = new Painter(terminal);
  const tape = new Tape();
  tape.write("> ");
  const cursors = [];
  for (const before of ["abc", "abcd", "abcde", "abcd", "abc"]) {
    await painter.show({ tape, end: 2, line: { before, after: "" } });
    cursors.push(`${terminal.buffer.active.cursorX},${terminal.buffer.active.cursorY}`);
  }
  expect(cursors).toEqual(["5,0", "0,1", "1,1", "0,1", "5,0"]);
});
