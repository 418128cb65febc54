// Lays elements over a block of the host's page. The block keeps its nodes and its room, unseen: React
// or Vue may own those nodes, and the room is all that keeps the page from moving.

import { create, styleSheet } from "../dom.js";
import css from "./cover.css";
import { PRIMER_BLOCK } from "./lines.js";
import { HOLDER, textOf } from "./text.js";

/** A <sample-run> or some text, and how many of the block's lines it stands for. */
export interface Overlay {
  readonly node: HTMLElement;
  readonly lines: number;
}

export interface Cover {
  /** False once the host has taken it out of the page. */
  isInPlace(): boolean;
  remove(): void;
}

/** What generators put around a block, for its background, its line numbers and its buttons. */
const WRAPPER =
  ":is(div,figure):is([class*=highlight],[class*=language-],[class*=codeBlock],[class*=code-block],.codehilite,.sourceCode)";
/** On a covered box. Its value is "clipped" where the host's styles cut off what reaches out of it. */
const COVERED = "data-sample-run";
/**
 * The pixels of margin that a short block's controls need. A caption or a tab's label may be right
 * above a block, so what its own margins lack is taken from the space below.
 */
const MIN_MARGINS = 30;
/** On each holder. A copy that the host makes through innerHTML lacks it. */
const IS_ORIGINAL = Symbol.for(HOLDER);

document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet(css)];

export function isCovered(block: HTMLElement): boolean {
  return !!block.closest(`[${COVERED}]`);
}

export function removeCopies(): void {
  for (const holder of document.querySelectorAll(`.${HOLDER}`)) {
    if (IS_ORIGINAL in holder) continue;
    for (const box of [holder.parentElement, holder.previousElementSibling])
      box?.removeAttribute(COVERED);
    holder.remove();
  }
}

/** The outermost wrapper that shows nothing else, but perhaps the name of the language. */
function boxOf(block: HTMLElement): HTMLElement {
  const text = textOf(block).trim();
  let box = block;
  for (;;) {
    const outer = box.parentElement?.closest<HTMLElement>(WRAPPER);
    const rest = outer && textOf(outer).replace(text, "").trim();
    if (!outer || (rest && !outer.classList.contains(`language-${rest}`))) return box;
    box = outer;
  }
}

export function cover(block: HTMLElement, pieces: readonly Overlay[]): Cover {
  const box = boxOf(block);
  const marginAt = (side: "marginTop" | "marginBottom"): number =>
    Math.max(...[box, block].map((each) => parseFloat(getComputedStyle(each)[side]) || 0));
  const margin = marginAt("marginBottom");
  const above = marginAt("marginTop");
  // A block of plain text has no padding to hold the controls, so the page makes way for them.
  const isListing = block.matches(`pre,.${PRIMER_BLOCK}`);
  const below = isListing ? Math.max(margin, MIN_MARGINS - above) : margin;
  const { marginBottom: ownMargin } = box.style;
  const stack = create("div", {}, ...pieces.map(({ node }) => node));
  const holder = Object.assign(create("div", { className: HOLDER }, stack), {
    [IS_ORIGINAL]: true,
  });
  const allLines = pieces.reduce((sum, { lines }) => sum + lines, 0);

  /** The element takes the size of its own <pre>, so that gets its share of the block's. */
  const fit = (): void => {
    const style = getComputedStyle(block.querySelector("code") ?? block);
    const { fontSize } = style;
    // A paragraph's font and spacing would not keep a terminal's columns.
    const { fontFamily, whiteSpace } = /^(?:pre|pre-wrap|break-spaces)$/.test(style.whiteSpace)
      ? style
      : { fontFamily: "monospace", whiteSpace: "pre-wrap" };
    Object.assign(stack.style, { width: `${box.offsetWidth}px`, fontSize, fontFamily });
    // The host may hide the block itself, and knows nothing of what follows it.
    stack.hidden = box.offsetWidth === 0;
    for (const [index, { node, lines }] of pieces.entries()) {
      const [top, bottom] = [index === 0 ? above : 0, index === pieces.length - 1 ? below : 4];
      const pre = node.querySelector("pre");
      // A paragraph may run its lines together, so its height tells nothing.
      const height = pre && isListing ? `${(box.offsetHeight * lines) / allLines}px` : "";
      Object.assign((pre ?? node).style, { height, margin: `${top}px 0 ${bottom}px`, whiteSpace });
    }
    align();
  };
  /** Where the elements need more room than the block had, as a live run may, the page makes way. */
  const align = (): void => {
    if (!box.offsetWidth) return;
    const extra = stack.offsetHeight - above - below - box.offsetHeight;
    const isGrown = extra > 1 && holder.hasAttribute("data-shown");
    // A <pre> with the holder after it is no :last-child any more, which could change its margin.
    box.style.marginBottom =
      isGrown || box === block ? `${margin + (isGrown ? extra : 0)}px` : ownMargin;
    const [to, from] = [box.getBoundingClientRect(), holder.getBoundingClientRect()];
    // A slide may be scaled.
    const scale = Math.round(to.width) / box.offsetWidth;
    stack.style.left = `${(to.left - from.left) / scale}px`;
    stack.style.top = `${(to.top - from.top) / scale - above}px`;
  };
  let height = 0;
  const boxSize = new ResizeObserver(fit);
  const stackSize = new ResizeObserver(() => {
    if (height === stack.offsetHeight) return;
    height = stack.offsetHeight;
    // The element may change its height again in this frame, which an observer would report as a loop.
    stackSize.disconnect();
    requestAnimationFrame(() => {
      if (!holder.isConnected) return;
      align();
      stackSize.observe(stack);
    });
  });

  box.setAttribute(COVERED, getComputedStyle(box).overflow === "visible" ? "" : "clipped");
  // A wrapper may be a tab, which its siblings are counted beside. Hosts read the text of a <pre>.
  if (box === block) box.after(holder);
  else box.append(holder);
  fit();
  boxSize.observe(box);
  stackSize.observe(stack);
  // Until an element has drawn itself, it shows its transcript's source.
  const drawn = pieces.map(
    ({ node }) =>
      node.localName === "div" || new Promise((done) => node.addEventListener("statechange", done)),
  );
  Promise.all(drawn).then(() => {
    holder.toggleAttribute("data-shown");
    align();
  });
  return {
    isInPlace: () => holder.isConnected && box.hasAttribute(COVERED),
    remove() {
      boxSize.disconnect();
      stackSize.disconnect();
      holder.remove();
      box.removeAttribute(COVERED);
      box.style.marginBottom = ownMargin;
    },
  };
}
