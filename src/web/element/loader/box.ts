import { find, styleSheet } from "../../dom.js";
import type { Frame } from "./frame.js";

/** Pixels of a frame that are not text: the controls, the borders and the least padding. */
const CHROME = 36;
const MIN_ROW = 13;
/** A row is at least as high as a terminal needs for its font, and at most as a reader likes. */
const [TIGHT, LOOSE] = [1.17, 1.6];
/** So much of each margin may be used, before the text has to shrink. */
const MARGIN_SHARE = 0.65;

/**
 * Gives the frame the very place that the snippet's <pre> takes without scripts. That stays in the
 * page, unseen, to be measured again whenever a font, a style sheet or the width changes it.
 */
export function keepBox({ host, shadow, text }: Frame): ResizeObserver {
  const pre = find(host, "pre");
  const lines = text.textContent.replace(/\n$/, "").split("\n").length;
  const sheet = styleSheet("");
  shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
  /** A reset such as `* { margin: 0 }` must give way, but not a margin meant for the element. */
  let priority: string | undefined;
  // Samples that load together all read before any of them writes, and so share one layout.
  const measure = async (): Promise<void> => {
    await undefined;
    const height = pre.offsetHeight;
    if (!height) return;
    const { marginTop, marginBottom, fontSize, whiteSpace } = getComputedStyle(pre);
    priority ??= parseFloat(getComputedStyle(host).marginBottom) ? "" : "!important";
    const font = parseFloat(fontSize);
    const lacking = Math.max(0, CHROME + lines * font * TIGHT - height);
    const take = (margin: string): number =>
      Math.min(lacking / 2, parseFloat(margin) * MARGIN_SHARE);
    const [above, below] = [take(marginTop), take(marginBottom)];
    const room = height + above + below;
    const row = Math.max(MIN_ROW, Math.floor(Math.min(font * LOOSE, (room - CHROME) / lines)));
    await undefined;
    sheet.replaceSync(
      `:host{margin-block:${marginTop} ${marginBottom}${priority}}` +
        `.box:not(.rows){margin-block:${-above}px ${-below}px;--room:${room}px;--lines:${lines};` +
        `--row:${row}px;--font:${Math.min(font, row / TIGHT)}px;--wrap:${whiteSpace};--fill:size}`,
    );
  };
  const observer = new ResizeObserver(measure);
  observer.observe(pre);
  measure();
  return observer;
}
