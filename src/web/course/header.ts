// A theme's header may stay at the top of the window. The controls then stick just below it.

import { HOLDER } from "./text.js";

/** Anything that covers more of the window is a dialog or a sidebar. */
const MAX_SHARE = 1 / 3;

function headerHeight(): number {
  const bottoms = document.elementsFromPoint(innerWidth / 2, 0).flatMap((element) => {
    const isStuck = /fixed|sticky/.test(getComputedStyle(element).position);
    return isStuck ? element.getBoundingClientRect().bottom : [];
  });
  return Math.max(0, ...bottoms.filter((bottom) => bottom < innerHeight * MAX_SHARE));
}

/** Sets the variable that cover.css reads. */
export function stayBelowHeader(): void {
  const height = `${headerHeight()}px`;
  for (const holder of document.querySelectorAll<HTMLElement>(`.${HOLDER}`))
    holder.style.setProperty("--sample-run-header", height);
}
