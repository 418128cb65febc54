import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatTranscript, parseTranscript } from "../../index.js";
import { anyTranscript } from "../../samples.fixture.js";
import { parseCast } from "./cast.js";
import { FORMATS } from "./formats.js";
import { parseRecording } from "./recording.js";

const lines = (...values) =>
  values.map((value) => `${typeof value === "string" ? value : JSON.stringify(value)}\n`).join("");
const V2 = { version: 2, width: 40, height: 10 };
const V3 = { version: 3, term: { cols: 40, rows: 10 } };
const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

describe.each(["cast", "cast3"])("%s", (format) => {
  test("loses nothing of any transcript", () => {
    fc.assert(
      fc.property(anyTranscript, (transcript) => {
        expect(parseTranscript(FORMATS[format]({ transcript }))).toEqual(transcript);
      }),
      { numRuns: 2000 },
    );
  });

  test("keeps recorded delays and long lines", () => {
    const turns = [12.345, 0.001, 600].map((delay) => ({
      output: "",
      input: "é".repeat(5000),
      delay,
    }));
    const transcript = { turns, output: "", ending: 0 };
    expect(parseTranscript(FORMATS[format]({ transcript }))).toEqual(transcript);
  });
});

test("a written cast has CRLF, a marker at each prompt, input events, and rising times", () => {
  const [header, ...events] = jsonLines(FORMATS.cast(parseRecording("Hi\nName: [[Al]]\nBye\n")));
  expect(header).toMatchObject({ version: 2, width: 80, height: 24 });
  expect(events.map((event) => event.slice(1).join(" "))).toEqual([
    "o Hi\r\nName: ",
    "m Name:",
    "i A",
    "o \x1b[1;31mA\x1b[22;39m",
    "i l",
    "o \x1b[1;31ml\x1b[22;39m",
    "i \r",
    "o \r\n",
    "o Bye\r\n",
  ]);
  const keyTimes = events.filter((event) => event[1] === "i").map((event) => event[0]);
  expect(keyTimes).toEqual([0.72, 0.81, 1.08]);
});

test("v1, v2 and v3 tell time in their own ways", () => {
  const expected = [
    [0.5, "o", "a"],
    [2, "o", "b"],
  ];
  const v1 = {
    ...V2,
    version: 1,
    stdout: [
      [0.5, "a"],
      [1.5, "b"],
    ],
  };
  expect(parseCast(JSON.stringify(v1, null, 2)).events).toEqual(expected);
  expect(parseCast(lines("", V2, expected[0], "", [1, "z", {}], expected[1])).events).toEqual(
    expected,
  );
  const v3 = lines(V3, "# note", [0.5, "o", "a"], [1, "zo", "unknown"], [0.5, "o", "b"]);
  expect(parseCast(v3)).toMatchObject({ events: expected, cols: 40, rows: 10 });
});

test("converting between versions keeps events, timing and the header", () => {
  const theme = { fg: "#111111" };
  const events = [
    [0.1, "o", "a"],
    [0.3, "r", "50x20"],
    [60.000001, "m", "x"],
  ];
  const v2 = [{ ...V2, title: "T", theme }, ...events];
  const v3 = FORMATS.cast3(parseRecording(lines(...v2)));
  expect(jsonLines(v3)).toEqual([
    { version: 3, term: { cols: 40, rows: 10, theme }, title: "T" },
    [0.1, "o", "a"],
    [0.2, "r", "50x20"],
    [59.700001, "m", "x"],
  ]);
  expect(jsonLines(FORMATS.cast(parseRecording(v3)))).toEqual(v2);
});

test("v3 carries the exit code", () => {
  expect(jsonLines(FORMATS.cast3(parseRecording("[[:exit 3]]"))).at(-1)).toEqual([0, "x", "3"]);
  expect(jsonLines(FORMATS.cast3(parseRecording("[[:wait]]")))).toHaveLength(1);
  expect(parseTranscript(lines(V3, [0, "x", "3"])).ending).toBe(3);
});

test("another tool's echoed lines become turns, and unechoed keys do not", () => {
  const cast = lines(
    V2,
    [1, "o", "$ "],
    ...[
      ["l", "l"],
      ["x", "x"],
      ["\x7f", "\b\x1b[K"],
      ["\x1b[D", ""],
      ["s", "s"],
      ["\r", "\r\n"],
    ].flatMap(([key, echo]) => [
      [3, "i", key],
      [3, "o", echo],
    ]),
    [4, "o", "Password: "],
    [5, "i", "secret\r"],
    [5, "o", "\r\n> "],
    [6, "i", "\x04"],
    [7, "i", "a\r\nb\r"],
    [7, "o", "a\r\nb\r\n"],
  );
  const transcript = parseTranscript(cast);
  expect(formatTranscript(transcript)).toBe("$ [[ls]]\nPassword: \n> [[a]]\n[[b]]\n");
  expect(transcript.turns[0].delay).toBe(2);
});

test("a cut-off last line costs that line and a notice", () => {
  const { cast, transcript } = parseRecording(`${lines(V2, [1, "o", "kept"])}[2, "o", "lo\n\n`);
  expect(cast.notice).toBe("line 3 is cut off, and was left out");
  expect(transcript).toMatchObject({ output: "kept", ending: "wait" });
});

test.each([
  [lines(V2, "[1, ", [2, "o", ""]), "line 2: not valid JSON"],
  [lines(V2, "oops"), "line 2: not valid JSON"],
  [lines(V2, ["1", "o", ""]), "line 2: expected [time, code, data]"],
  [lines(V2, { a: 1 }), "line 2: expected [time, code, data]"],
  [lines(V2, [1, 2, ""]), "line 2: expected [time, code, data]"],
  [lines(V2, [1, "o", 5]), "line 2: the event's data is not text"],
  [lines(V2, [1, "r", "80x501"]), "line 2: terminal size 80x501 is not within 1x1 to 1000x500"],
  [lines({ ...V2, width: 1e9 }), "line 1: terminal size 1000000000x10"],
  [lines({ ...V2, height: 0 }), "line 1: terminal size 40x0"],
  [lines({ version: 3 }), "line 1: terminal size"],
  [lines({ ...V2, version: 4 }), "line 1: asciicast version 4 is not 1, 2 or 3"],
  [lines({ ...V2, version: 1 }), 'needs a "stdout" list'],
  [lines({ ...V2, version: 1, stdout: [[0, "a"], null] }), "frame 2: expected"],
  ['{"version": 2, "wid', "line 1: the asciicast's header is not valid JSON"],
])("%j is refused with its line and cause", (text, message) => {
  expect(() => parseTranscript(text)).toThrow(message);
});

test("a cast cut anywhere is read or refused by line", () => {
  const whole = FORMATS.cast3(parseRecording("Name: [[Al]]\nBye\n"));
  for (let length = 12; length < whole.length; length++) {
    const cut = whole.slice(0, length);
    if (length < whole.indexOf("\n")) expect(() => parseTranscript(cut)).toThrow(/^line 1: /);
    else expect(parseTranscript(cut).turns.length).toBeLessThan(2);
  }
});

test("the largest screen is taken, an absurd time is not, and only x is an exit code", () => {
  const cast = parseCast(
    lines({ ...V2, width: 1000, height: 500 }, [1, "o", "3"], [2, "other", "x"]),
  );
  expect([cast.events, cast.exit]).toEqual([[[1, "o", "3"]], undefined]);
  expect(() => parseCast(lines(V2, [1e308, "o", "x"]))).toThrow("line 2: the time 1e+308");
});

test("lines of spaces, indented comments and a spaced header are passed over", () => {
  const text = lines("  ", '{ "version" : 2, "width": 9, "height": 9 }', " ", "  # note", [
    1,
    "o",
    "hi",
  ]);
  expect(parseTranscript(text).output).toBe("hi");
});

test("Ctrl+H erases, Ctrl+D within a line is no end, and a marker restarts the delay", () => {
  const events = [
    [1, "o", "? "],
    [5, "m", ""],
    [6, "i", "ab\b\x04c"],
    [6, "o", "ac"],
    [7, "i", "\r"],
    [7, "o", "\r\n"],
  ];
  expect(parseTranscript(lines(V2, ...events)).turns).toEqual([
    { output: "? ", input: "ac", delay: 2 },
  ]);
});

test.each([
  ["Ctrl+U", ["20", "\x15", "180"], "20\b \b\b \b180"],
  ["Ctrl+W", ["a bc", "\x17", "\x17", "180"], "a bc\b\b\b\b\x1b[K180"],
  ["the arrows", ["10", "\x1b[D", "8", "\x1bOC"], "10\b\x1b[1@8\x1b[C"],
  ["Home and Delete, redrawn", ["9180", "\x1b[H", "\x1b[3~"], "9180\r\x1b[KOven: 180"],
  ["the history", ["\x1b[A"], "180", []],
])("a line that is corrected with %s is read as it ends up", (_, keys, echo, inputs = ["180"]) => {
  const events = [
    ["o", "Oven: "],
    ...keys.map((key) => ["i", key]),
    ["o", echo],
    ["i", "\r"],
    ["o", "\r\n"],
  ];
  const lines = [
    { version: 2, width: 80, height: 24 },
    ...events.map((event, time) => [time, ...event]),
  ];
  const { transcript, notice } = parseRecording(
    lines.map((line) => JSON.stringify(line)).join("\n"),
  );
  expect(transcript.turns.map(({ input }) => input)).toEqual(inputs);
  expect(!!notice).toBe(inputs.length === 0);
});
