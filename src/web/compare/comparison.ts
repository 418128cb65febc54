// Draws a verdict: its sentence, its mistakes and notes, and the two sides line by line.

import type { Transcript } from "../../core/transcript/transcript.js";
import { markedStretches, plainStretches } from "../../judge/explain/marks.js";
import type { Mistake } from "../../judge/explain/mistakes.js";
import { headlineOf, sentenceOf } from "../../judge/explain/report.js";
import type { Row } from "../../judge/verdict/align.js";
import { compare, sideBySide, type Verdict } from "../../judge/verdict/compare.js";
import type { Outcome } from "../../judge/verdict/outcome.js";
import { create, find } from "../dom.js";
import { chosenFlags } from "./state.js";

const MAX_MISTAKES = 50;
/** A longer run shows only the rows around its differences, and at most this many. */
const MAX_ROWS = 600;
const CONTEXT_ROWS = 3;
const TAGS = { same: "span", differs: "mark", typed: "b" } as const;

/** The verdict under the chosen flags, with rows to show even where no line differs. */
export function verdictOn(sample: Transcript, outcome: Outcome): Verdict {
  const verdict = compare(sample, outcome, chosenFlags());
  return verdict.rows.length > 0 ? verdict : { ...verdict, rows: sideBySide(sample, outcome) };
}

export function sentenceFor(verdict: Verdict): string {
  const { kind, problem, mistakes, notes } = verdict;
  if (kind !== "differs") return kind === "match" ? "Your output matches." : (notes[0] ?? "");
  const first =
    problem && mistakes[0] ? `\nThe first difference is at ${sentenceOf(mistakes[0])}` : "";
  return `Not a match: ${headlineOf(verdict)}${first}`;
}

/** All but the sentence. */
export function drawComparison({ kind, mistakes, notes, rows }: Verdict): Node {
  const drawn = document.importNode(
    find<HTMLTemplateElement>(document, "#comparison").content,
    true,
  );
  const listed = mistakes.slice(0, MAX_MISTAKES);
  const drawnRows = drawRows(rows, listed);
  const items = listed.map((mistake) => {
    const onclick = (): void =>
      drawnRows.get(mistake.places[0].from)?.scrollIntoView({ block: "center" });
    const className = mistake.isWording ? "wording" : "spacing";
    const link = create("button", { type: "button", onclick }, sentenceOf(mistake));
    return create("li", { className }, create("small", {}, className), link);
  });
  find(drawn, ".mistakes").append(...items);
  const rest = notes.slice(kind === "unsure" ? 1 : 0);
  find(drawn, ".notes").append(...rest.map((note) => create("li", {}, note)));
  find(drawn, "table").hidden = drawnRows.size === 0;
  find(drawn, "tbody").append(...drawnRows.values());
  return drawn;
}

/** By their index, in order. */
function drawRows(rows: readonly Row[], mistakes: readonly Mistake[]): Map<number, HTMLElement> {
  const differing = new Set<number>();
  const shown = new Set<number>(rows.length <= MAX_ROWS ? rows.keys() : []);
  const places = [
    ...mistakes.map(({ places }) => places[0]),
    ...mistakes.flatMap(({ places }) => places),
  ];
  for (const { from, to } of places) {
    for (let index = from; index < to; index++) differing.add(index);
    const end = Math.min(to, from + CONTEXT_ROWS) + CONTEXT_ROWS;
    for (let index = from - CONTEXT_ROWS; index < end && shown.size < MAX_ROWS; index++)
      shown.add(index);
  }
  const drawn = new Map<number, HTMLElement>();
  for (const index of [...shown].sort((left, right) => left - right)) {
    const row = rows[index];
    if (row?.expected || row?.actual) drawn.set(index, drawRow(row, differing.has(index)));
  }
  return drawn;
}

function drawRow(row: Row, differs: boolean): HTMLElement {
  const cells = (["expected", "actual"] as const).map((side) => {
    const line = row[side];
    const stretches = differs ? markedStretches(row, side) : line ? plainStretches(line) : [];
    const parts = stretches.map(({ text, role }) => text && create(TAGS[role], {}, text));
    return create("td", { className: line ? side : "absent" }, ...parts);
  });
  const number = create("td", { className: "number" }, String(row.expected?.number ?? ""));
  return create("tr", { className: differs ? "differs" : "" }, number, ...cells);
}
