import { expect, test } from "vitest";
import { plainText } from "../core/text/controls.js";
import { parseRecording } from "../core/transcript/recording.js";
import { timelineOf } from "./timeline.js";
import { Tape } from "./tty/tape.js";

const cast = (header, ...events) =>
  parseRecording(
    [{ version: 2, width: 80, height: 24, ...header }, ...events]
      .map((line) => JSON.stringify(line))
      .join("\n"),
  );
const screenAt = ({ tape, shownAt }, time, typing = true) =>
  plainText(tape.text.slice(0, shownAt(time, typing)));
const screensAtStops = (timeline) => timeline.stops.map((time) => screenAt(timeline, time));

test("a transcript stops at each prompt, and types in between", () => {
  const timeline = timelineOf(parseRecording("a: [[x😀]]\nb: [[]]\nend\n"));
  expect(screensAtStops(timeline)).toEqual(["a: ", "a: x😀\nb: ", "a: x😀\nb: \nend\n"]);
  const frames = (typing) =>
    new Set(
      Array.from({ length: 100 }, (_, i) =>
        screenAt(timeline, (timeline.stops[1] * i) / 100, typing),
      ),
    );
  expect([...frames(true)]).toEqual(["a: ", "a: x", "a: x😀"]);
  expect([...frames(false)]).toEqual(["a: "]);
});

test("recorded delays are kept, and long ones capped", () => {
  const turns = [2, 3600].map((delay) => ({ output: "", input: "", delay }));
  expect(timelineOf({ transcript: { turns, output: "", ending: 0 } }).stops).toEqual([0, 2, 5.9]);
  const events = [
    [1, "o", "a"],
    [100, "o", "b"],
  ];
  expect(timelineOf(cast({}, ...events)).stops).toEqual([0, 4]);
  expect(timelineOf(cast({ idle_time_limit: 0.5 }, ...events)).stops).toEqual([0, 1]);
});

test("a cast stops at its typed lines, or else at its markers", () => {
  const typed = cast({}, [1, "o", "> "], [1, "i", "a\r"], [1, "o", "a\r\nend"], [2, "m", ""]);
  expect(screensAtStops(timelineOf(typed))).toEqual(["> ", "> a\nend"]);
  const marked = cast({}, [1, "o", "a"], [1, "i", "x\r"], [2, "m", ""], [2, "o", "b"]);
  expect(screensAtStops(timelineOf(marked))).toEqual(["", "a", "ab"]);
});

test("a shortcut keeps the last lines and their colour, unless the cursor has roamed", () => {
  const tape = new Tape();
  tape.write(`\x1b[32m${"old\n".repeat(100_000)}one\ntwo\n> `);
  const { start, styles } = tape.shortcut(tape.text.length, 2);
  expect(styles + tape.text.slice(start)).toBe("\x1b[32mone\ntwo\n> ");
  tape.write("\x1b[5A");
  expect(tape.shortcut(tape.text.length, 2).start).toBe(0);
});

test("a jump past many resizes repeats only the last hundred, and all the text", () => {
  const events = Array.from({ length: 1000 }, (_, n) => [
    [n, "r", `${n + 1}x9`],
    [n, "o", "a"],
  ]);
  const plain = timelineOf(cast({}, ...events.flat())).tape;
  expect(plain.slice(0, plain.text.length).match(/\d+(?=x9)/g)).toEqual(["1000"]);
  const { tape } = timelineOf(cast({}, [0, "o", "\x1b[H"], ...events.flat()));
  const sent = tape.slice(0, tape.text.length);
  expect(sent.match(/\d+(?=x9)/g).map(Number)).toEqual(
    Array.from({ length: 100 }, (_, n) => n + 901),
  );
  expect(plainText(sent)).toBe("a".repeat(1000));
});
