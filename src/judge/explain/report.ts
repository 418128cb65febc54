// A verdict as text, for the command line and for Playwright's failure message.

import { visible } from "../../core/text/visible.js";
import { widthOf } from "../../core/text/width.js";
import type { Row } from "../text/align.js";
import type { Line } from "../text/lines.js";
import { markedStretches, plainStretches, type Stretch } from "./marks.js";
import type { Mistake } from "./mistakes.js";
import { type Cited, nameOf, ROLES } from "./source.js";
import type { Verdict } from "./verdict.js";

// These keep a report to about two screens, however much is wrong.
const CONTEXT_ROWS = 3;
const CONTEXT_WIDTH = 200;
/** Rows of one mistake. */
const MAX_ROWS = 4;
/** Mistakes with their rows, and in all. */
const [MAX_SHOWN, MAX_LISTED] = [5, 20];
/** Other places of one mistake. */
const MAX_REPEATS = 8;

const STYLES = { bold: 1, dim: 2, inverse: 7, red: 31, green: 32, yellow: 33 };
type Paint = (style: keyof typeof STYLES, text: string) => string;

/** A mistake in one sentence, with its line and its repeats. */
export function sentenceOf({ words, places: [first, ...repeats] }: Mistake): string {
  const lines = repeats.slice(0, MAX_REPEATS).map(({ line }) => line);
  const more = repeats.length > MAX_REPEATS ? ", …" : "";
  const again = ` (${repeats.length + 1} times: also at ${lines.join(", ")}${more})`;
  return `line ${first.line}: ${words}${repeats.length > 0 ? again : ""}`;
}

/** The first thing that is wrong, in one sentence. */
export function headlineOf({ problem, mistakes: [first] }: Verdict): string {
  return problem ? visible(problem) : first ? sentenceOf(first) : "";
}

/** The verdict's line, and for a failure everything that explains it. */
export function report(name: string, verdict: Verdict, color = false): string {
  const paint: Paint = (style, text) =>
    color && text ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const { passed, problem, tail, mistakes, rows } = verdict;
  const closing = [
    ...verdict.stderr.map((line) => `stderr: ${line}`),
    ...verdict.doubts.map((doubt) => `${passed ? "Unsure" : "Also"}: ${visible(doubt)}`),
    ...verdict.advice,
  ].map((line) => `  ${line}`);
  const ok = paint(verdict.kind === "match" ? "green" : "yellow", "ok");
  if (passed) return [`${ok}   ${visible(name)}`, ...closing, ""].join("\n");

  const lines = [`${paint("red", "FAIL")} ${visible(name)}: ${paint("bold", headlineOf(verdict))}`];
  const wording = mistakes.find(({ isWording }) => isWording);
  if (wording && wording !== mistakes[0] && !wording.isLoop) {
    lines.push(`  ${paint("bold", `The wording differs too, at ${sentenceOf(wording)}`)}`);
  }

  lines.push(...sourceLine(verdict.source, paint));
  if (tail.length > 0) {
    const ends = tail.map((text) =>
      text.length > CONTEXT_WIDTH ? `…${text.slice(-CONTEXT_WIDTH)}` : text,
    );
    lines.push("", "  The output so far ends:");
    lines.push(...ends.map((text) => gutter("", "", paint) + visible(text)));
  }
  mistakes.slice(0, MAX_LISTED).forEach((mistake, index) => {
    if (index <= MAX_SHOWN) lines.push("");
    if (index > 0 || problem) lines.push(`  ${paint("bold", sentenceOf(mistake))}`);
    if (index < MAX_SHOWN) lines.push(...excerpt(rows, mistake, paint));
    lines.push(...sourceLine(mistake.source, paint));
  });
  if (mistakes.length > MAX_LISTED) lines.push(`  … and ${mistakes.length - MAX_LISTED} more`);
  if (closing.length > 0) lines.push("", ...closing);
  return `${lines.join("\n")}\n\n`;
}

function sourceLine(source: Cited | undefined, paint: Paint): string[] {
  if (!source) return [];
  const text = source.text ? `: ${visible(source.text.slice(0, CONTEXT_WIDTH))}` : "";
  return [`  ${ROLES[source.role]} ${paint("bold", visible(nameOf(source)))}${text}`];
}

function excerpt(
  rows: readonly Row[],
  { places: [{ from, to }] }: Mistake,
  paint: Paint,
): string[] {
  const context = (start: number, end: number): string[] =>
    rows
      .slice(Math.max(0, start), end)
      .flatMap(({ expected }) => (expected ? contextLine(expected, paint) : []));
  const differing = rows
    .slice(from, Math.min(to, from + MAX_ROWS))
    .flatMap((row) => [
      ...differingLine(row, "expected", paint),
      ...differingLine(row, "actual", paint),
    ]);
  const rest =
    to - from > MAX_ROWS ? [gutter("", "", paint) + paint("dim", "…")] : context(to, to + 1);
  return [...context(from - CONTEXT_ROWS, from), ...differing, ...rest];
}

function gutter(label: string, number: number | string, paint: Paint): string {
  return `  ${label.padEnd(8)}${paint("dim", `${String(number).padStart(5)} │`)} `;
}

function spell({ text, role }: Stretch): string {
  return role === "typed" ? `[[${text}]]` : text;
}

function contextLine(line: Line, paint: Paint): string {
  const text = plainStretches(line).map(spell).join("");
  const shown = text.length > CONTEXT_WIDTH ? `${text.slice(0, CONTEXT_WIDTH)}…` : text;
  return gutter("", line.number, paint) + shown;
}

function differingLine(row: Row, side: keyof Row, paint: Paint): string[] {
  if (!row[side]) return [];
  const isPair = row.expected && row.actual;
  const label = isPair ? side : side === "expected" ? "missing" : "extra";
  const color = side === "expected" ? "green" : "red";
  const stretches = markedStretches(row, side);
  const text = stretches.map((each) =>
    each.role === "differs" ? paint(color, paint("inverse", each.text)) : spell(each),
  );
  const carets = stretches
    .map((each) => (each.role === "differs" ? "^" : " ").repeat(widthOf(each.text)))
    .join("")
    .trimEnd();
  const number = side === "expected" ? (row.expected?.number ?? "") : "";
  const line = gutter(label, number, paint) + text.join("");
  return isPair && carets ? [line, gutter("", "", paint) + paint(color, carets)] : [line];
}
