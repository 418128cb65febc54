// Draws a verdict: its sentence, each mistake with its line of source, and the two sides line by line.

import { markedStretches, plainStretches } from "../../judge/explain/marks.js";
import type { Mistake } from "../../judge/explain/mistakes.js";
import { headlineOf, sentenceOf } from "../../judge/explain/report.js";
import { type Cited, nameOf, ROLES } from "../../judge/explain/source.js";
import { sideBySide, type Verdict } from "../../judge/explain/verdict.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import type { Row } from "../../judge/text/align.js";
import { create, find } from "../dom.js";
import type { Mark } from "../editor/marks.js";
import { goToLine } from "./desk.js";

/** Nobody reads further, and later mistakes mostly follow from earlier ones. */
const MAX_MISTAKES = 50;
/** A longer run shows only the rows around its differences, and at most this many. */
const MAX_ROWS = 600;
const CONTEXT_ROWS = 3;
const TAGS = { same: "span", differs: "mark", typed: "b" } as const;

export function sentenceFor(verdict: Verdict): string {
  const { kind, doubts } = verdict;
  if (kind === "differs") return `Not a match: ${headlineOf(verdict)}`;
  return kind === "match" ? "Your output matches." : `Unsure: ${doubts[0]}`;
}

/** The lines of source that the verdict blames, the first cause first. */
export function marksOf({ problem = "", source, mistakes }: Verdict): Mark[] {
  const blamed = [
    { source, message: problem },
    ...mistakes.slice(0, MAX_MISTAKES).map(({ source, words }) => ({ source, message: words })),
  ];
  return blamed.flatMap(({ source, message }) =>
    source ? { ...source, severity: source.role === "last" ? "warning" : "error", message } : [],
  );
}

/** A line of the student's source with what it has to do with the mistake. A click opens it in the editor. */
export function drawLine(source: Cited, lead = ROLES[source.role]): HTMLElement {
  const line = create(
    "button",
    { type: "button", className: "line", onclick: () => goToLine(source) },
    create("span", {}, `${lead} ${source.file}, line ${source.line}`),
    " ",
    create("code", {}, source.text ?? ""),
  );
  line.dataset.source = nameOf(source);
  return line;
}

/** All but the sentence. Both sides are shown even where no line differs. */
export function drawComparison(verdict: Verdict, sample: Sample, outcome: Outcome): Node {
  const { kind, problem, source, mistakes, doubts, advice, stderr } = verdict;
  const rows = verdict.rows.length > 0 ? verdict.rows : sideBySide(sample.transcript, outcome);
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
    const link = create("button", { type: "button", onclick }, `output ${sentenceOf(mistake)}`);
    const line = mistake.source ? drawLine(mistake.source) : "";
    return create("li", { className }, create("small", {}, className), link, line);
  });
  if (problem && source) items.unshift(create("li", {}, drawLine(source)));
  find(drawn, ".mistakes").append(...items);
  const notes = [
    ...advice,
    ...doubts.slice(kind === "unsure" ? 1 : 0).map((doubt) => `Also: ${doubt}`),
  ];
  find(drawn, ".notes").append(...notes.map((note) => create("li", {}, note)));
  find(drawn, ".stderr").hidden = stderr.length === 0;
  find(drawn, ".stderr pre").textContent = stderr.join("\n");
  const table = find(drawn, "table");
  table.hidden = drawnRows.size === 0;
  const far = [...drawnRows.values()].filter(({ classList }) => classList.contains("far"));
  table.classList.toggle("folded", mistakes.length > 0 && far.length > 2 * CONTEXT_ROWS);
  find(drawn, ".unfold").onclick = () => table.classList.remove("folded");
  find(drawn, "tbody").append(...drawnRows.values());
  return drawn;
}

/** By their index, in order. */
function drawRows(rows: readonly Row[], mistakes: readonly Mistake[]): Map<number, HTMLElement> {
  const differing = new Set<number>();
  const near = new Set<number>();
  const places = [
    ...mistakes.map(({ places }) => places[0]),
    ...mistakes.flatMap(({ places }) => places),
  ];
  for (const { from, to } of places) {
    for (let index = from; index < to; index++) differing.add(index);
    const end = Math.min(to, from + CONTEXT_ROWS) + CONTEXT_ROWS;
    for (let index = from - CONTEXT_ROWS; index < end && near.size < MAX_ROWS; index++)
      near.add(index);
  }
  const shown = rows.length <= MAX_ROWS ? rows.keys() : near;
  const drawn = new Map<number, HTMLElement>();
  for (const index of [...shown].sort((left, right) => left - right)) {
    const row = rows[index];
    if (!row?.expected && !row?.actual) continue;
    const element = drawRow(row, differing.has(index));
    element.classList.toggle("far", !near.has(index));
    drawn.set(index, element);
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
