import { inert } from "../core/text/controls.js";
import { visible } from "../core/text/visible.js";
import { headlineOf, report } from "./explain/report.js";
import { nameOf } from "./explain/source.js";
import { compare, type Verdict } from "./explain/verdict.js";
import type { Outcome } from "./outcome.js";
import type { Sample, SamplePlace } from "./sample.js";
import type { Flags } from "./text/flags.js";
import { expectedLines } from "./text/lines.js";

/** What came of one sample. */
export interface Result {
  readonly file: string;
  /** What a report calls the sample: its file, or its page and line. */
  readonly name: string;
  /** The line of the file with the first difference, or the error. */
  readonly line: number | null;
  /** With "error" it could not be checked; with "skipped" there was nothing to check it against. */
  readonly status: "passed" | "updated" | "failed" | "error" | "skipped";
  /** One sentence on what is wrong; empty if nothing is. */
  readonly message: string;
  /** Where the sample passed but an autograder may still fail it: why, as sentences. */
  readonly doubts?: readonly string[];
  /** The line of the program behind `message`, as "grades.py:14", where that is known. */
  readonly source?: string;
  /** @internal In a submission: its points, or null if it has no mark. */
  readonly score?: number | null | undefined;
  /** @internal */
  readonly maxScore?: number | undefined;
  /** @internal */
  readonly isHidden?: boolean | undefined;
  /** @internal In a submission: the files that make the program, by the student's own paths. */
  readonly files?: readonly string[];
  /** How long the sample took to run and judge. */
  readonly seconds?: number;
  /** @internal Lines to show as they are, such as a compiler's. */
  readonly details?: string;
  /** @internal */
  readonly verdict?: Verdict;
  /** What the user should know besides, whatever the status. */
  readonly warnings?: readonly string[];
}

/** @internal Judges what a Target saw of a sample. */
export function resultOf(sample: Sample, outcome: Outcome, flags: Flags): Result {
  const { file, name, transcript, lineOf = (line: number): number => line, notice } = sample;
  const verdict = compare(transcript, outcome, flags, lineOf);
  const { passed, doubts, mistakes } = verdict;
  const judged = { file, name, verdict, warnings: notice ? [notice] : [] };
  if (passed) {
    const unsure = doubts.length > 0 && { doubts };
    return { ...judged, ...unsure, line: null, status: "passed", message: "" };
  }
  // With nothing but its ending wrong, a run differs where the transcript ends.
  const lastLine = (): number =>
    expectedLines(transcript, "stdout").findLast(({ text, typed }) => text || typed !== undefined)
      ?.number ?? 1;
  const source = verdict.source ?? mistakes[0]?.source;
  return {
    ...judged,
    ...(source && { source: nameOf(source) }),
    line: mistakes[0]?.places[0].line ?? lineOf(lastLine()),
    status: "failed",
    message: headlineOf(verdict),
  };
}

/** @internal The Result of a sample that has no verdict. */
export function unjudged(
  { file, name, lineOf }: SamplePlace,
  status: Result["status"],
  message: string,
): Result {
  return { file, name, line: lineOf?.(1) ?? null, status, message };
}

export const isWrong = ({ status }: Result): boolean => status === "failed" || status === "error";

export type Reporter = (results: readonly Result[], options: { color: boolean }) => string;

const WORDS: Readonly<Record<Result["status"], { label: string; counted: string }>> = {
  passed: { label: "ok  ", counted: "passed" },
  updated: { label: "updated", counted: "updated" },
  failed: { label: "FAIL", counted: "failed" },
  skipped: { label: "not checked", counted: "not checked" },
  error: { label: "ERROR", counted: "could not be checked" },
};

/** All that there is to say of one result, as lines of plain text. */
export function describe(result: Result, color = false): string {
  const { name, status, message, verdict, details } = result;
  const text = verdict
    ? report(name, verdict, color)
    : `${WORDS[status].label} ${visible(name)}${message && `: ${visible(message)}`}\n`;
  return details
    ? `${text}${details.trimEnd().replace(/[^\n]+/g, (line) => `  ${inert(line)}`)}\n\n`
    : text;
}

export function countOf(results: readonly Result[], status: Result["status"]): number {
  return results.filter((result) => result.status === status).length;
}

/** As "3 passed, 1 failed", or "3 passed (1 unsure)". */
export function summaryOf(results: readonly Result[]): string {
  const counts = Object.entries(WORDS).flatMap(([status, { counted }]) => {
    const count = countOf(results, status as Result["status"]);
    const unsure = results.filter((each) => each.status === status && each.doubts).length;
    return count > 0 ? `${count} ${counted}${unsure > 0 ? ` (${unsure} unsure)` : ""}` : [];
  });
  return counts.join(", ");
}
