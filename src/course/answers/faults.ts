// What keeps a run out of the published answers: a crash, a traceback, or that it does not repeat.

import { signalIn } from "../../check/sound.js";
import type { Input } from "../../core/stdio/stdio.js";
import { quote } from "../../core/text/visible.js";
import { inputsOf, stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import type { Branch } from "./tree.js";

/** How a traceback names a line of source: `File "bank.py", line 7`, or `Bank.java:7`. */
const SOURCE_LINE = /File ".+", line \d+|[\w-]\.[a-z]{1,5}:\d+/g;

function complaintOf({ transcript: { ending }, stderr = [] }: Outcome): string | undefined {
  if (ending === 0 || ending === "wait" || !(stderr[0] ?? signalIn(ending))) return undefined;
  return [`exit code ${ending}`, ...stderr.map((line) => line.trim())].join("; ");
}

/** How the run failed, if it did. To end as one of the samples' own runs does is no fault. */
export function faultOf(outcome: Outcome, samples: readonly Outcome[]): string | undefined {
  const crash = outcome.failure ?? outcome.uncaught;
  if (crash) return crash.message;
  // To the system, an uncaught Java exception is nothing but an exit code and some stderr.
  const complaint = complaintOf(outcome);
  return samples.some((each) => complaintOf(each) === complaint) ? undefined : complaint;
}

/** Says so if the output names a line of source that no sample shows already. */
export function leakIn(output: string, samples: readonly Sample[]): string | undefined {
  const isShown = (text: string): boolean =>
    samples.some(({ transcript }) => stdoutOf(transcript).includes(text));
  const line = output.match(SOURCE_LINE)?.find((each) => !isShown(each));
  return line && `it prints what looks like a traceback, with ${quote(line)}`;
}

export class Unrepeatable extends Error {}

type Part = Pick<Branch, "output" | "pauses" | "ending">;

/** What was printed before each input and after the last, and whether the program then waited. */
export function partsOf(run: Transcript): Part[] {
  return [...run.turns, run].map((part) => ({
    output: part.output,
    pauses: part.pauses,
    ending: part === run ? run.ending : "wait",
  }));
}

/** Throws unless two runs did the same after the first `index` inputs of `run`. */
export function requireSame(
  one: Part,
  other: Part | undefined,
  run: Transcript,
  index: number,
): void {
  if (one.output === other?.output && one.ending === other.ending) return;
  const [first, second] = [one.output.split("\n"), other?.output.split("\n") ?? []];
  const at = first.findIndex((line, n) => line !== second[n]);
  const how =
    at < 0
      ? "went on in two ways"
      : `printed ${quote(first[at] ?? "")}, and then ${quote(second[at] ?? "")}`;
  throw new Unrepeatable(`Run twice, it ${how}, ${afterInputs(inputsOf(run).slice(0, index))}`);
}

export function afterInputs(inputs: readonly Input[]): string {
  const shown = inputs.map((input) => (input === null ? "Ctrl+D" : quote(input)));
  return shown[0] ? `after the input ${shown.join(", ")}` : "before any input";
}
