// A visitor who comes Back to a course's page finds each run as they left it.

import type { Place } from "../../player/state.js";
import type { SampleRunElement } from "../element/loader/element.js";
import { isReturn, recall, remember } from "../visit.js";

const savers = new WeakMap<Element, () => void>();
let hasReturned = isReturn();

function saveAll(): void {
  for (const element of document.querySelectorAll("sample-run")) savers.get(element)?.();
}

addEventListener("pagehide", saveAll);
// A site that navigates without loading has no pagehide. It leaves on a click, or through the history.
addEventListener("click", saveAll, true);
addEventListener("popstate", () => {
  saveAll();
  hasReturned = true;
});

/** `name` tells the element's sample from the others of this page. */
export function keepRun(element: SampleRunElement, name: string): void {
  const key = `run v1 ${location.pathname} ${name}`;
  const place = hasReturned ? recall<Place>(key) : undefined;
  savers.set(element, () => remember(key, element.place ?? {}));
  if (!place?.run) return;
  element.addEventListener("statechange", () => element.send({ type: "restore", place }), {
    once: true,
  });
}
