import { readFileSync } from "node:fs";
import fc from "fast-check";

fc.configureGlobal({ seed: 183, numRuns: 400 });

export const RUNS = ["sample-run-1", "sample-run-2", "sample-run-3"];
export const samplePath = (name) => `web/samples/${name}.txt`;
export const sampleText = (name) => readFileSync(samplePath(name), "utf8");

// These read the samples without the parser under test.
export const sampleInputs = (name) =>
  [...sampleText(name).matchAll(/\[\[(.*)\]\]/g)].map((m) => m[1]);
export const sampleScreen = (name) => sampleText(name).replace(/\[\[(.*)\]\]/g, "$1");
export const sampleStdout = (name) => sampleText(name).replace(/\[\[.*\]\]\n/g, "");

const piece = fc.constantFrom(
  ...[
    "[",
    "]",
    "[[",
    "]]",
    ":",
    "[[:eof]]",
    "[[:u+0041]]",
    "[[:exit 3]]",
    "\\",
    "\n",
    "\r",
    "\r\n",
  ],
  ...[" ", "\t", "a", "é", "😀", "\x1b[31m", "\x1b", "\0", "\x04", "\x16", "\x7f", "\b", "\ufeff"],
  ...["\ud83d", "\u2028", "\u00a0", '{"version": 2}', "{", "<b>", "&amp;", "{{"],
);
const awkwardText = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));

/** Any untimed transcript, made of what is hardest to write down. */
export const anyTranscript = fc
  .record(
    {
      turns: fc.array(fc.record({ output: awkwardText, input: awkwardText }), { maxLength: 4 }),
      beforeEof: awkwardText,
      output: awkwardText,
      ending: fc.constantFrom(0, 0, 3, -1, "wait"),
      seed: fc.nat(),
    },
    { requiredKeys: ["turns", "output", "ending"] },
  )
  .map(({ beforeEof, turns, ...rest }) => ({
    ...rest,
    turns: [
      ...turns.map((turn) => ({ ...turn })),
      ...(beforeEof === undefined ? [] : [{ output: beforeEof, input: null }]),
    ],
  }));

const line = awkwardText.map((text) => text.replaceAll("\n", ""));
const printedWithHoles = fc
  .array(fc.tuple(awkwardText, fc.constantFrom("any", "skip"), line), { maxLength: 2 })
  .chain((pieces) => fc.tuple(fc.constant(pieces), awkwardText))
  .map(([pieces, last]) => {
    let output = "";
    const holes = pieces.map(([before, kind, example]) => {
      const text = kind === "skip" ? "...\n" : example;
      output += before + (kind === "skip" ? "\n" : "") + text;
      return { kind, at: output.length - text.length, length: text.length };
    });
    return { output: output + last, ...(holes.length > 0 && { holes }) };
  });

/** Any untimed transcript with a command line, holes and hidden input. */
export const anyRichTranscript = fc
  .tuple(
    fc.array(fc.tuple(printedWithHoles, awkwardText, fc.boolean()), { maxLength: 3 }),
    printedWithHoles,
    line.map((text) => `./run '${text}'`),
    fc.constantFrom(0, 3, "wait"),
    fc.array(fc.tuple(line, printedWithHoles), { maxLength: 2 }),
  )
  .map(([turns, last, argv, ending, files]) => ({
    ...(files[0] && { files: files.map(([name, printed]) => ({ name: `a${name}`, ...printed })) }),
    turns: turns.map(([printed, input, hidden]) => ({
      ...printed,
      input,
      ...(hidden && { hidden }),
    })),
    ...last,
    ending,
    argv,
  }));
