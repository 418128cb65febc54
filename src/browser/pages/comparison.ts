// Draws the verdict, the mistakes and the side-by-side table of compare.html.

import type { Row } from "../../compare/align.js";
import type { Verdict } from "../../compare/compare.js";
import { markedStretches, plainStretches } from "../../compare/marks.js";
import { sentenceOf } from "../../compare/report.js";
import { create, find } from "../dom.js";

const MAX_MISTAKES = 50;
/** A longer run shows only the rows around its differences, and at most this many. */
const MAX_ROWS = 600;
const CONTEXT_ROWS = 3;
const TAGS = { same: "span", differs: "mark", typed: "b" } as const;

export function drawComparison(comparison: Verdict | undefined): void {
  const { passed, problem, mistakes = [], notes = [] } = comparison ?? {};
  const verdict = find(document, "#verdict");
  verdict.className = passed === undefined ? "" : passed ? "pass" : "fail";
  const caveat = comparison?.kind === "unsure" ? ", apart from the lines set aside below" : "";
  const reason = problem ?? (mistakes[0] && sentenceOf(mistakes[0]));
  verdict.textContent = passed
    ? `Your output matches${caveat}.`
    : reason
      ? `Not a match: ${reason}`
      : "";

  const listed = problem ? [] : mistakes.slice(0, MAX_MISTAKES);
  const items = listed.map((mistake) => {
    const link = create("a", { href: `#row-${mistake.places[0].from}` }, sentenceOf(mistake));
    const kind = mistake.isWording ? "wording" : "spacing";
    return create("li", { className: kind }, create("small", {}, kind), " ", link);
  });
  find(document, "#mistakes").replaceChildren(...items);
  find(document, "#notes").replaceChildren(...notes.map((note) => create("li", {}, note)));

  const rows =
    comparison && !problem ? comparison.rows.filter((row) => row.expected || row.actual) : [];
  const differing = new Set<number>();
  const shown = new Set<number>(rows.length <= MAX_ROWS ? rows.keys() : []);
  const places = [
    ...listed.map(({ places }) => places[0]),
    ...listed.flatMap(({ places }) => places),
  ];
  for (const { from, to } of places) {
    for (let index = from; index < to; index++) differing.add(index);
    const end = Math.min(to, from + CONTEXT_ROWS) + CONTEXT_ROWS;
    for (let index = from - CONTEXT_ROWS; index < end && shown.size < MAX_ROWS; index++)
      shown.add(index);
  }
  const tableRows = [...shown]
    .sort((left, right) => left - right)
    .flatMap((index) => (rows[index] ? drawRow(rows[index], index, differing.has(index)) : []));
  find(document, "table").hidden = tableRows.length === 0;
  find(document, "tbody").replaceChildren(...tableRows);
}

function drawRow(row: Row, index: number, differs: boolean): HTMLElement {
  const cells = (["expected", "actual"] as const).map((side) => {
    const line = row[side];
    const stretches = differs ? markedStretches(row, side) : line ? plainStretches(line) : [];
    const parts = stretches.map(({ text, role }) => text && create(TAGS[role], {}, text));
    return create("td", { className: line ? side : "absent" }, ...parts);
  });
  const number = create("td", { className: "number" }, String(row.expected?.number ?? ""));
  return create(
    "tr",
    { id: `row-${index}`, className: differs ? "differs" : "" },
    number,
    ...cells,
  );
}
