// The element of the demo page and of embed.html: it shows what the address names, and each entry
// of the browser's history keeps what became of that, for a reload and for Back.

import { messageOf } from "../core/text/errors.js";
import type { Place } from "../player/state.js";
import { assignmentOf } from "./course/linked.js";
import { find } from "./dom.js";
import type { SampleRunElement } from "./element/loader/element.js";
import { type Link, ownName, printedBy, readLink } from "./link.js";
import { besideScript } from "./parts.js";
import { isReturn, recall, remember } from "./visit.js";

type Sources = Pick<Link, "program" | "src" | "isolate" | "page">;

/** What the element shows, and how far the visitor has come in it. */
interface Visit extends Sources {
  readonly place?: Place | undefined;
}

const HAS_CHANGED =
  "The program has changed since this link was made. These are the same answers, but it printed something else then.";
const PASSED_ON = ["autoplay", "autofocus", "speed", "rows", "theme", "isolate", "flags"];

/**
 * A bad address gets a message, and a fresh game if the site `hasGame`. `prepare` runs whenever
 * the attributes have been set. Gives a function that switches to another program or sample, with
 * a way back to the visitor's run.
 */
export function followUrl(
  element: SampleRunElement,
  hasGame: () => boolean | Promise<boolean>,
  prepare: () => void,
): (sources: Sources) => void {
  const query = new URLSearchParams(location.search);
  for (const name of PASSED_ON) {
    const value = query.get(name);
    if (value !== null && !/^(0|false)$/.test(value)) element.setAttribute(name, value);
  }
  document.documentElement.dataset.theme = query.get("theme") ?? "";
  const alert = find(document, "#link-error");
  let entry = "";
  let current: Visit | undefined;
  /** The visits that were left with a run in them. */
  let earlier: Visit[] = [];

  // Until the element has loaded, it still stands where it was sent.
  const now = (): Visit => ({ ...current, place: element.place ?? current?.place });
  const save = (): unknown => current && remember(entry, [...earlier, now()]);
  const show = (visit: Visit): void => {
    current = visit;
    if (visit.isolate) element.isolate = true;
    for (const name of ["program", "src"] as const) {
      const value = visit[name];
      if (value) element.setAttribute(name, value);
      else element.removeAttribute(name);
    }
    if (visit.page) element.dataset.page = visit.page;
    else delete element.dataset.page;
    element.wayBack = earlier[0] && goBack;
    prepare();
    if (visit.place) element.send({ type: "restore", place: visit.place });
  };
  const goBack = (): void => {
    const [left, { place, ...sources } = {}] = [now(), earlier.pop()];
    if (runIn(left.place)) earlier.unshift(left);
    show({ ...sources, place: { ...place, run: runIn(place), time: undefined } });
    element.focus();
  };

  const follow = async (event?: Event): Promise<void> => {
    save();
    entry = entryName();
    alert.textContent = "";
    const kept = event || isReturn() ? recall<Visit[]>(entry) : undefined;
    let visit = kept?.pop();
    try {
      const link = visit ? undefined : await readLink(location.hash);
      // A link to a heading leaves the run alone.
      if (event && !visit && !link) return;
      visit = await withCurrentProgram(
        visit ?? (link ? visitOf(link) : ownSources(Object.fromEntries(query))),
      );
      if (link?.printed) whenChanged(element, link, () => alert.append(HAS_CHANGED));
    } catch (error) {
      alert.textContent = `Could not open that: ${messageOf(error)}.`;
      visit = event ? { place: { run: { inputs: [] } } } : {};
    }
    earlier = kept ?? [];
    if (visit.program || visit.src) show(visit);
    else if (await hasGame()) {
      if (alert.textContent) alert.append(" Here is a fresh game.");
      show({ ...visit, program: "rps" });
    } else {
      alert.textContent ||= "There is nothing to show: this address names no program and no src.";
      element.remove();
    }
  };
  addEventListener("hashchange", follow);
  addEventListener("pagehide", save);
  // A phone may close a tab in the background without a pagehide.
  document.addEventListener("visibilitychange", save);
  follow();

  return ({ program, src }) => {
    const left = now();
    // With the same sources, the element keeps the way back itself.
    if ((left.program !== program || left.src !== src) && runIn(left.place)) earlier.push(left);
    alert.textContent = "";
    history.replaceState(history.state, "", location.pathname);
    show({ program, src });
  };
}

/** A course's program gets the address that it has now, whatever was built since. */
async function withCurrentProgram(visit: Visit): Promise<Visit> {
  const assignment = visit.program && (await assignmentOf(visit.program));
  if (!assignment) return visit;
  if (!assignment.program)
    throw new Error("this assignment has changed, and its program can no longer be run");
  return { ...visit, program: ownName(besideScript(assignment.program).href, location.href) };
}

/** Calls `onChange` if the link's run, once it has caught up, printed other text than it once did. */
function whenChanged(element: SampleRunElement, link: Link, onChange: () => void): void {
  const done = new AbortController();
  const look = (): void => {
    if (element.state !== "waiting" && element.state !== "ended") return;
    done.abort();
    if (printedBy(element.transcript, link) !== link.printed) onChange();
  };
  element.addEventListener("statechange", look, done);
  addEventListener("hashchange", () => done.abort(), done);
}

/** The latest run at this place in which the visitor has typed. */
function runIn({ run, left = [] }: Place = {}): Place["run"] {
  return [...left, run].findLast((each) => each?.inputs.length || each?.ahead?.length);
}

function ownSources({ program, src }: Sources): Sources {
  const own = (name?: string): string | undefined => name && ownName(name, location.href);
  return { program: own(program), src: own(src) };
}

function visitOf(link: Link): Visit {
  const { inputs, seed, argv, stoppedAt, time, isolate, page } = link;
  const run = inputs && { inputs, seed, argv, stoppedAt };
  const place = time === undefined ? run && { run } : { time };
  return { ...ownSources(link), isolate, place, page: page && ownPage(page) };
}

/** A link leads back only to a page of this site. */
function ownPage(page: string): string | undefined {
  try {
    return ownName(new URL(page, location.href).href, location.href);
  } catch {
    return undefined;
  }
}

/** Names this entry of the history, so that opening the same link again starts at the link. */
function entryName(): string {
  if (!history.state?.visit) history.replaceState({ visit: Math.random() }, "");
  return `visit v1 ${history.state?.visit}`;
}
