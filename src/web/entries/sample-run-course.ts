// With its index, this is the course.js of a course. Every page loads it, so it only looks for the
// samples' blocks, and loads the rest once there is one.

import { keysOf } from "../course/key.js";
import { PRIMER_BLOCK } from "../course/lines.js";
import type { Index } from "../course/published.js";
import type { Hit, show } from "../course/show.js";
import { HOLDER, textOf } from "../course/text.js";
import { loadPart } from "../parts.js";

declare const INDEX: Index;
declare const SELECTORS: readonly string[];

/** A selected element gives way to a <pre> in it. `:is` passes over a selector that the browser does not know. */
const BLOCKS = `:is(pre,sample-output,.${PRIMER_BLOCK},:is(${SELECTORS}):not(:has(pre))):not(sample-run *,.${HOLDER} *)`;

let part: Promise<{ show: typeof show }> | undefined;
let isDue = false;

function hitsIn(block: HTMLElement): Hit[] {
  const keys = keysOf(textOf(block));
  return Object.entries(INDEX).flatMap(([assignment, own]) =>
    keys.flatMap((key) => (` ${own} `.includes(` ${key} `) ? { block, key, assignment } : [])),
  );
}

function scan(): void {
  isDue = false;
  const hits = [...document.querySelectorAll<HTMLElement>(BLOCKS)].flatMap(hitsIn);
  if (hits[0]) part ??= loadPart("blocks");
  part?.then(({ show }) => show(hits)).catch(console.warn);
}

/** A site that navigates without loading, or draws itself with a script, brings its blocks later. */
function watch(): void {
  const later = (): void => {
    if (!isDue) requestAnimationFrame(scan);
    isDue = true;
  };
  new MutationObserver(later).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  scan();
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", watch);
else watch();
