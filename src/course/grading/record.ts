// All that is kept of one student's marks. It is plain data, from which every report is written.

import { inert } from "../../core/text/controls.js";
import { formatHtml } from "../../core/transcript/html.js";
import { screenOf, type Transcript } from "../../core/transcript/transcript.js";
import { describe, type Result } from "../../judge/result.js";
import { forStudent, type Mark, type Marks } from "../marking/marker.js";
import type { Student } from "./students.js";

export interface MarksSummary {
  /** For each test, or null where it has no mark. */
  readonly scores: readonly (number | null)[];
  readonly passes: readonly boolean[];
  /** The first thing that is wrong, in the same words for all who share it. */
  readonly firstMistake?: string | undefined;
  /** Why there is no mark, or why no test was run. */
  readonly reason?: string | undefined;
}

export interface MarksRecord extends MarksSummary {
  /** Which files were used, and the compiler's messages. */
  readonly details: string;
  /** Of each test that did not pass: its report with colours, and its run as an element. */
  readonly failures: readonly { readonly report: string; readonly replay: string }[];
  /** For the student, so with hidden tests concealed. */
  readonly feedback: string;
}

/** Of one student, as much as a whole class's can be held in memory. */
export interface Graded extends Omit<Student, "entries">, MarksSummary {
  /** Whether the marks were made now, and not by an earlier run. */
  readonly isNew: boolean;
  /** Reads the rest from the disk. */
  record(): MarksRecord;
}

export interface GradedClass {
  readonly title: string;
  readonly tests: readonly { readonly name: string; readonly points: number }[];
  readonly maxScore: number;
  readonly students: readonly Graded[];
  readonly strays: readonly string[];
}

/** Characters of a run that is replayed: many screens, and yet 400 endless loops make no huge page. */
const MAX_REPLAYED = 5000;

export function recordOf(marks: Marks): MarksRecord {
  const results = marks.marks.map(({ result }) => result);
  const wrong = marks.marks.filter(({ result }) => result.status !== "passed");
  const unmarked = results.find(({ score }) => score === null);
  const isRefused = wrong.length === results.length && wrong.every(({ run }) => !run);
  const shown = forStudent(marks).map(({ details: _, ...result }) => result);
  return {
    scores: results.map(({ score }) => score ?? null),
    passes: results.map(({ status }) => status === "passed"),
    firstMistake: wrong[0] && mistakeOf(unmarked ?? wrong[0].result, marks.details),
    reason: (unmarked ?? (isRefused ? results[0] : undefined))?.message,
    details: marks.details,
    failures: wrong.slice(0, isRefused ? 1 : undefined).map(failureOf),
    feedback: [
      `${marks.details.replace(/.+/g, inert)}\n\n`.trimStart(),
      ...shown.map((result) => describe(result)),
    ].join(""),
  };
}

function mistakeOf({ name, status, message, verdict, details }: Result, built: string): string {
  if (status === "error") return `No mark: ${message}`;
  // A compiler's words are shared, but not its file and line.
  const error = /\berror: .*|undefined reference.*/.exec(details ?? built)?.[0];
  if (!verdict) return error ? `${message} (${error})` : message;
  const [first] = verdict.mistakes;
  return `${name}: ${verdict.problem ?? `line ${first?.places[0].line}: ${first?.words}`}`;
}

function failureOf({ result, run }: Mark): MarksRecord["failures"][number] {
  const replay = run && screenOf(run.transcript) && formatHtml(startOf(run.transcript));
  return { report: describe(result, true), replay: replay ?? "" };
}

function startOf(run: Transcript): Transcript {
  let room = MAX_REPLAYED;
  const cut = (output: string): string => {
    const kept = output.slice(0, Math.max(0, room));
    room -= output.length;
    return kept.length < output.length && kept ? `${kept}\n…\n` : kept;
  };
  const turns = run.turns.map(({ output, input }) => ({ output: cut(output), input }));
  return { turns, output: cut(run.output), ending: run.ending, argv: run.argv };
}

/** Null unless every test has a mark. */
export function scoreOf({ scores }: MarksSummary): number | null {
  return scores.includes(null) ? null : sumOf(scores);
}

/** 0.1 + 0.2 is 0.3. */
export const sumOf = (points: readonly (number | null)[]): number =>
  Number(points.reduce<number>((sum, each) => sum + (each ?? 0), 0).toPrecision(12));
