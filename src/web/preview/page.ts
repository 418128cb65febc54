// Shows what `serve` sends. An element that is still wanted is never moved, so its run goes on.

import type { Point } from "../../player/state.js";
import { create, find, styleSheet } from "../dom.js";
import type { SampleRunElement } from "../element/loader/element.js";
import css from "./preview.css";
import { EVENTS_PATH, type Preview, type PreviewAssignment } from "./state.js";

const STOPPED = "The server has stopped. This page goes on when you start sample-run serve again.";

/** The program that each element was last given. */
const programs = new WeakMap<Element, string>();

const interruptedRuns = new WeakMap<Element, Map<number, Point>>();
/** The run that each element was told to go on with. It knows of that only once it has loaded. */
const handedRuns = new WeakMap<Element, Point>();

export function followServer(): void {
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet(css)];
  const fault = faultBox();
  const building = create("p", { className: "building", ariaLive: "polite" });
  find(document, "header").after(fault, building);
  let last: string | undefined;
  const events = new EventSource(`/${EVENTS_PATH}`);
  events.onerror = () => {
    setText(fault, STOPPED);
    setText(building, "");
  };
  events.onmessage = ({ data }) => {
    const { error, isBuilding, program, assignments }: Preview = JSON.parse(data);
    setText(building, isBuilding ? "Building…" : "");
    if (isBuilding && !assignments[0]) return;
    setText(fault, error);
    const course = document.getElementById("preview");
    if (course) showAll(course, assignments, ({ name }) => name, newSection, showAssignment);
    // The page has only just loaded the program that the first event tells of.
    const isNew = last !== undefined && data !== last;
    last = data;
    if (!isNew || program?.split("?")[0] !== new URLSearchParams(location.search).get("program"))
      return;
    document.querySelector("sample-run")?.send({ type: "changeProgram", url: String(program) });
  };
}

const faultBox = (): HTMLElement => create("pre", { className: "fault", role: "alert" });

/** Setting the same text again would make a screen reader repeat it, and lose a selection. */
function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Makes the parent's children those for the items, and keeps each child whose key is still there. */
function showAll<Item>(
  parent: HTMLElement,
  items: readonly Item[],
  keyOf: (item: Item) => string,
  make: (item: Item) => HTMLElement,
  show: (child: HTMLElement, item: Item) => void,
): void {
  const old = new Set([...parent.children] as HTMLElement[]);
  const shown = items.map((item) => {
    const child = [...old].find(({ dataset }) => dataset.key === keyOf(item)) ?? make(item);
    child.dataset.key = keyOf(item);
    old.delete(child);
    return { child, item };
  });
  for (const child of old) child.remove();
  for (const [index, { child, item }] of shown.entries()) {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
    show(child, item);
  }
}

function newSection({ name }: PreviewAssignment): HTMLElement {
  const link = create(
    "a",
    { href: `compare.html?assignment=${encodeURIComponent(name)}` },
    "Check my program",
  );
  return create(
    "section",
    { id: name },
    create("h2"),
    create("p", { role: "status" }),
    create("p", {}, create("span"), " ", link),
    faultBox(),
    create("p", { className: "warnings" }),
    create("div"),
  );
}

function showAssignment(section: HTMLElement, assignment: PreviewAssignment): void {
  const { title, status, students, error, warnings, program, samples } = assignment;
  const texts = {
    h2: title,
    "[role=status]": status,
    "p > span": students,
    ".fault": error,
    ".warnings": warnings.join("\n"),
  };
  for (const [selector, text] of Object.entries(texts)) setText(find(section, selector), text);
  find(section, "p > a").hidden = !assignment.hasSelfCheck;
  const runs = keepRuns(section, assignment);
  showAll(
    find(section, ":scope > div"),
    samples,
    ({ html }) => html,
    newFigure,
    (figure, { place, report }) => {
      setText(find(figure, "figcaption"), place);
      setText(find(figure, ":scope > .fault"), report);
      const element = figure.querySelector<SampleRunElement>("sample-run");
      if (element) giveProgram(element, program);
    },
  );
  // Until the save has been worked through, the recorded answers are the old ones.
  if (!assignment.isCurrent || !program) return;
  for (const [index, run] of runs) {
    const element = section.querySelectorAll("sample-run")[index];
    if (!element) continue;
    const { inputs, ahead = [], seed, argv } = run;
    element.send({ type: "start", inputs: [...inputs, ...ahead], seed, argv });
    handedRuns.set(element, run);
    runs.delete(index);
  }
}

function newFigure({ html }: { html: string }): HTMLElement {
  const sample = create("div", { innerHTML: html });
  return create("figure", {}, create("figcaption"), sample, create("pre", { className: "fault" }));
}

/** Keeps the run in each sample that a save has changed, by the sample's place in the section. */
function keepRuns(section: HTMLElement, { samples }: PreviewAssignment): Map<number, Point> {
  const runs = interruptedRuns.get(section) ?? new Map();
  interruptedRuns.set(section, runs);
  section.querySelectorAll("figure").forEach((figure, index) => {
    const element = figure.querySelector("sample-run");
    const isGone = !samples.some(({ html }) => html === figure.dataset.key);
    const run = element && (element.place ? element.place.run : handedRuns.get(element));
    if (isGone && run) runs.set(index, run);
  });
  return runs;
}

function giveProgram(element: SampleRunElement, program: string | undefined): void {
  const last = programs.get(element);
  if (program === last) return;
  if (program === undefined) {
    programs.delete(element);
    element.removeAttribute("program");
    return;
  }
  programs.set(element, program);
  if (last) element.send({ type: "changeProgram", url: program });
  else element.setAttribute("program", program);
}
