import { find, styleSheet } from "../../dom.js";
import type { Frame } from "./frame.js";

/** Pixels of a frame that are not text: the controls, the borders and the least padding. */
const CHROME = 36;
/** Beside a larger font, in pixels, the controls grow too. */
const LARGE_FONT = 18.5;
/** A row's height in em: the least that cuts no letter, the usual, and the most that reads well. */
const [TIGHT, USUAL, LOOSE] = [1.05, 1.35, 1.6];
/** The frame may reach this far into each margin, and still stand apart from the text around it. */
const MARGIN_SHARE = 0.65;

/**
 * Gives the frame the place and the type size that the snippet's <pre> has without scripts. That
 * stays in the page, unseen, to be measured again whenever a font, a style or the width changes it.
 */
export function keepBox({ host, shadow, text }: Frame): ResizeObserver {
  const pre = find(host, "pre");
  const allLines = text.textContent.replace(/\n$/, "").split("\n").length;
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
    const chrome = CHROME * Math.max(1, font / LARGE_FONT);
    // Under a max-height the <pre> shows only some of its lines, and scrolls. So does the frame.
    const lines = allLines * font > height ? (height - chrome) / font / USUAL : allLines;
    const tight = Math.ceil(font * TIGHT);
    const lacking = Math.max(0, chrome + lines * tight - height);
    const above = Math.min(lacking / 2, parseFloat(marginTop) * MARGIN_SHARE);
    const below = Math.min(lacking - above, parseFloat(marginBottom) * MARGIN_SHARE);
    const room = height + above + below;
    const row = Math.max(tight, Math.floor(Math.min(font * LOOSE, (room - chrome) / lines)));
    await undefined;
    // Unless the text is laid out anew, Firefox leaves some of its lines in their first size.
    if (!sheet.cssRules.length) text.replaceWith(text);
    sheet.replaceSync(
      `:host{margin-block:${marginTop} ${marginBottom}${priority}}.box{--font:${font}px}` +
        `.box:not(.rows){margin-block:${-above}px ${-below}px;--room:${room}px;--lines:${lines};` +
        `--row:${row}px;--wrap:${whiteSpace};--fill:size}`,
    );
  };
  const observer = new ResizeObserver(measure);
  observer.observe(pre);
  measure();
  return observer;
}
