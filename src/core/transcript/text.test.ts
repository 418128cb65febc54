import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTranscript, parseTranscript } from "../../index.js";
import {
  anyTranscript,
  RUNS,
  sampleInputs,
  sampleStdout,
  sampleText,
} from "../../samples.fixture.js";
import { decodeText } from "../text/decode.js";
import { inputsOf, prefixOf, stdinOf, stdoutOf } from "./transcript.js";

test.each(RUNS)("%s is read, and written back unchanged", (name) => {
  const transcript = parseTranscript(sampleText(name));
  expect(inputsOf(transcript)).toEqual(sampleInputs(name));
  expect(stdoutOf(transcript)).toBe(sampleStdout(name));
  expect(formatTranscript(transcript)).toBe(sampleText(name));
});

const turn = (output, input) => ({ output, input });

test.each([
  ["> [[]]\n", { turns: [turn("> ", "")] }],
  ["> [[:eof]]\nbye\n", { turns: [turn("> ", null)], output: "\nbye\n" }],
  ["> [[:eof]][[:exit 0]]\n", { turns: [turn("> ", null)] }],
  ["[[:seed 17]]\nhi\n", { seed: 17, output: "hi\n" }],
  ["hi\n[[:exit 13]]\n", { output: "hi\n", ending: 13 }],
  ["no break[[:exit 0]]\n", { output: "no break" }],
  ["\n[[:exit 0]]\n", { output: "\n" }],
  ["> [[:wait]]\n", { output: "> ", ending: "wait" }],
  ["a[b[0]] \\n: [[a[b[0]]]]\n", { turns: [turn("a[b[0]] \\n: ", "a[b[0]]")] }],
  ["[[:u+005B]][1], [2]]\n", { output: "[[1], [2]]\n" }],
  ["[[[[:u+003A]]q]]\n", { turns: [turn("", ":q")] }],
  ["[[a:b]]\n", { turns: [turn("", "a:b")] }],
  ['x {"version": 2}\n', { output: 'x {"version": 2}\n' }],
  ["{1, 2}\n", { output: "{1, 2}\n" }],
])("%j means what the format says", (text, value) => {
  const transcript = { turns: [], output: "", ending: 0, ...value };
  expect(parseTranscript(text)).toStrictEqual(transcript);
  expect(formatTranscript(transcript)).toBe(text);
});

test("any transcript survives a round trip, also through a file saved with CRLF", () => {
  fc.assert(
    fc.property(anyTranscript, (transcript) => {
      const text = formatTranscript(transcript);
      expect(parseTranscript(text)).toEqual(transcript);
      const saved = Buffer.from(text.replaceAll("\n", "\r\n"));
      expect(parseTranscript(decodeText(saved))).toEqual(transcript);
    }),
    { numRuns: 5000 },
  );
});

const CLEAN = "[[:seed 1]]\nNamé: [[Zoë]]\nHi\n";
test.each([
  ["a byte-order mark", Buffer.from(`\ufeff${CLEAN}`)],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ["CR line ends", Buffer.from(CLEAN.replaceAll("\n", "\r"))],
  ["no final newline", Buffer.from(CLEAN.trimEnd())],
  ["spaces after its markers", Buffer.from(CLEAN.replaceAll("]]", "]] \t"))],
])("a file with %s reads as a clean one", (_, bytes) => {
  expect(parseTranscript(decodeText(bytes))).toEqual({
    seed: 1,
    turns: [turn("Namé: ", "Zoë")],
    output: "Hi\n",
    ending: 0,
  });
});

test.each(["latin1", "utf16le"])("%s without a mark is refused, not misread", (encoding) => {
  expect(() => decodeText(Buffer.from("Zoe é", encoding))).toThrow("save it as UTF-8");
  expect(() => decodeText(Buffer.from("a\0b"))).toThrow("save it as UTF-8");
});

test.each([
  [" \n", "the transcript is empty"],
  ["a\nName: [[Ann\nb\n", "line 2: [[ starts typed input, which must end its line with ]]"],
  ["[[1]] more\n", "line 1: [[ starts typed input"],
  ["\n\n[[:exti 3]] x\n", "line 3: [[:exti 3]] is not a known directive"],
  ["a\n[[:seed 7]]\n", "line 2: [[:seed 7]] must hold an integer and stand alone on the first"],
  ["[[:exit 3]]\nmore\n", "line 1: [[:exit 3]] must come last"],
  ["[[:eof]]\n[[x]]\n", "line 2: input after [[:eof]]"],
])("%j is refused with its line and cause", (text, message) => {
  expect(() => parseTranscript(text)).toThrow(message);
});

test("a prefix stops at a prompt, and stdin has no line for the end of input", () => {
  const transcript = parseTranscript("a[[1]]\nb[[:eof]]c\n");
  expect(formatTranscript(prefixOf(transcript, 1))).toBe("a[[1]]\nb[[:wait]]\n");
  expect(prefixOf(transcript, 2)).toBe(transcript);
  expect(stdinOf(transcript)).toBe("1\n");
});

test.each([
  ["\x89PNG\r\n\x1a\n\0", "a picture"],
  ["\xff\xd8\xff\xe0\0", "a picture"],
  ["PK\x03\x04\x14\0", "a Word document"],
])("a file that is no text is named for what it is: %j", (start, kind) => {
  expect(() => decodeText(Buffer.from(start, "latin1"))).toThrow(kind);
});

test("text that only starts as another kind of file does is read", () => {
  expect(decodeText(Buffer.from("%PDF-1.7 is a version"))).toBe("%PDF-1.7 is a version");
});
