// Typed lines on the terminal and below it, where a click takes over as in the static text.

import type { Terminal } from "@xterm/xterm";
import { plainText } from "../../../core/text/controls.js";
import { TYPED_STYLE } from "../../../core/transcript/typing.js";
import type { Screen } from "../../../player/tty/painter.js";
import { countUpTo } from "../../../player/tty/sorted.js";
import { create } from "../../dom.js";

const RED = 1;
/** More than the tallest terminal has room for. */
const MAX_REST = 30_000;

/** The turn whose input is in the cell at this point of the viewport, if any is. */
export function turnAt(
  xterm: Terminal,
  { tape, end }: Screen,
  x: number,
  y: number,
): number | undefined {
  const { active } = xterm.buffer;
  const drawn = xterm.element?.querySelector(".xterm-screen")?.getBoundingClientRect();
  if (!drawn || tape.size) return undefined;
  const row = active.viewportY + Math.floor(((y - drawn.y) / drawn.height) * xterm.rows);
  const cell = active.getLine(row)?.getCell(Math.floor(((x - drawn.x) / drawn.width) * xterm.cols));
  if (!cell?.isBold() || cell.getFgColor() !== RED) return undefined;

  let lineEnd = end;
  for (let below = active.baseY + active.cursorY; below > row; below--) {
    if (!active.getLine(below)?.isWrapped) lineEnd = tape.text.lastIndexOf("\n", lineEnd - 1);
  }
  const turn = countUpTo(tape.prompts, lineEnd) - 1;
  const isOnLine = tape.text.indexOf("\n", tape.prompts[turn] ?? Infinity) === lineEnd;
  return isOnLine ? turn : undefined;
}

/**
 * The lines that a replay has yet to show. A style sheet draws their text, so that a browser's
 * search, a selection and a screen reader pass them over.
 */
export function restOf({ tape, end }: Screen, canTakeOver: boolean): HTMLElement[] {
  const { text, prompts } = tape;
  let from = text.indexOf("\n", end) + 1;
  if (from === 0 || tape.size) return [];
  const limit = Math.min(text.length, from + MAX_REST);
  const upTo = (tag: "span" | "b", to: number, data?: object): HTMLElement => {
    const piece = create(tag);
    Object.assign(piece.dataset, { text: plainText(text.slice(from, to)) }, data);
    from = Math.max(from, to);
    return piece;
  };
  const pieces: HTMLElement[] = [];
  for (let stop = countUpTo(prompts, from - 1); (prompts[stop] ?? limit) < limit; stop++) {
    pieces.push(upTo("span", prompts[stop] ?? limit));
    if (!text.startsWith(TYPED_STYLE, from)) continue;
    pieces.push(upTo("b", text.indexOf("\n", from), canTakeOver ? { do: "takeOver", stop } : {}));
  }
  return [...pieces, upTo("span", limit)];
}
