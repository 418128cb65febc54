import { messageOf } from "../core/text/errors.js";
import { find } from "./dom.js";
import type { SampleRunElement } from "./element/loader/element.js";
import { type Link, ownName, readLink } from "./link.js";

const PASSED_ON = ["autoplay", "autofocus", "speed", "rows", "theme", "isolate", "flags"];

export function setSources(element: Element, sources: Link): void {
  if (sources.isolate) element.setAttribute("isolate", "");
  for (const name of ["program", "src"] as const) {
    const value = sources[name];
    if (value) element.setAttribute(name, value);
    else element.removeAttribute(name);
  }
}

/**
 * Makes the element show what the page's link or query names, now and when the link changes.
 * A bad one gets a message, and a fresh game if the site `hasGame`. `prepare` runs once the
 * attributes are set. What was `kept` over a reload comes before the URL.
 */
export function followUrl(
  element: SampleRunElement,
  hasGame: () => boolean | Promise<boolean>,
  prepare: () => void,
  kept?: Link,
): void {
  const query = new URLSearchParams(location.search);
  for (const name of PASSED_ON) {
    const value = query.get(name);
    if (value !== null && !/^(0|false)$/.test(value)) element.setAttribute(name, value);
  }
  document.documentElement.dataset.theme = query.get("theme") ?? "";
  const alert = find(document, "#link-error");

  const follow = async (event?: Event): Promise<void> => {
    let link: Link = {};
    try {
      const shared = (!event && kept) || (await readLink(location.hash));
      if (event && !shared) return;
      const { program, src, ...rest }: Link = shared ?? Object.fromEntries(query);
      const [ownProgram, ownSrc] = [program, src].map(
        (name) => name && ownName(name, location.href),
      );
      link = { ...(shared && rest), program: ownProgram, src: ownSrc };
      alert.textContent = "";
    } catch (error) {
      alert.textContent = `Could not open that: ${messageOf(error)}.`;
      if (event) link = { inputs: [] };
    }
    if (link.program || link.src) setSources(element, link);
    else if (await hasGame()) {
      setSources(element, { program: "rps" });
      if (alert.textContent) alert.append(" Here is a fresh game.");
    } else {
      alert.textContent ||= "There is nothing to show: this address names no program and no src.";
      element.remove();
      return;
    }
    prepare();
    if (link.time !== undefined) element.currentTime = link.time;
    // The element shows its own failures.
    else if (link.inputs) element.start(link.inputs, link.seed, link.argv).catch(() => {});
  };
  addEventListener("hashchange", follow);
  follow();
}
