import { gunzipSync } from "node:zlib";
import { expect } from "vitest";
import { runThrough } from "../../core/run/run.js";
import { parseTranscript } from "../../core/transcript/recording.js";
import runtime from "../../languages/answers/runtime.js";

export const samplesOf = (...texts) =>
  texts.map((text) => ({ file: "t", name: "t", transcript: parseTranscript(text) }));
export const textOf = (bytes) => String(gunzipSync(bytes));
export const played = (bytes) => runtime({ main: "a", files: new Map([["a", bytes]]) });

/** Every way through the recorded program, as a student would find them: by its answers. */
export async function pathsOf(program, start = {}, inputs = []) {
  const run = await runThrough(program, { ...start, inputs });
  expect(run.failure).toBeUndefined();
  const next = run.transcript.ending === "wait" ? run.answers : [];
  if (next.length === 0) return [run.transcript];
  const below = next.map((input) => pathsOf(program, start, [...inputs, input]));
  return (await Promise.all(below)).flat();
}

/** All that a student sees of a run. */
export const seen = ({ turns, output, ending }) => [
  turns.map((turn) => [turn.output, turn.input]),
  output,
  ending,
];
