// A sample that is fetched gets its height after the browser has scrolled to an anchor, or to where
// the visitor was before a reload. Unless they have moved on since, the page goes there again.

import { isReturn, recall, remember } from "../../visit.js";

const key = `scroll ${location.pathname}${location.search}`;
const top = isReturn() ? recall<number>(key) : undefined;
addEventListener("pagehide", () => remember(key, scrollY));
let hasMoved = false;
for (const type of ["wheel", "pointerdown", "keydown"]) {
  const note = (): void => {
    hasMoved = true;
  };
  addEventListener(type, note, { capture: true, passive: true, once: true });
}

/** Call this as a sample is about to be drawn. */
export function landSoon(): void {
  requestAnimationFrame(() => {
    if (hasMoved || history.scrollRestoration === "manual") return;
    if (top !== undefined) scrollTo({ top, behavior: "instant" });
    else document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  });
}
