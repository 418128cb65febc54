import { visible } from "../core/text/visible.js";
import { report } from "./explain/report.js";
import type { Sample } from "./sample.js";
import type { Verdict } from "./verdict/compare.js";
import type { Outcome } from "./verdict/outcome.js";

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
  /** @internal */
  readonly verdict?: Verdict;
  /** What the user should know besides, whatever the status. */
  readonly warnings?: readonly string[];
}

/** @internal A sample that differs, and the run that it differs from. */
export interface Stale {
  readonly sample: Sample;
  readonly outcome: Outcome;
}

/** @internal */
export interface Checked {
  readonly result: Result;
  readonly stale?: Stale;
}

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
  const { name, status, message, verdict } = result;
  if (verdict) return report(name, verdict, color);
  return `${WORDS[status].label} ${visible(name)}${message && `: ${visible(message)}`}\n`;
}

export function countOf(results: readonly Result[], status: Result["status"]): number {
  return results.filter((result) => result.status === status).length;
}

/** As "3 passed, 1 failed". */
export function summaryOf(results: readonly Result[]): string {
  const counts = Object.entries(WORDS).flatMap(([status, { counted }]) => {
    const count = countOf(results, status as Result["status"]);
    return count > 0 ? `${count} ${counted}` : [];
  });
  return counts.join(", ");
}
