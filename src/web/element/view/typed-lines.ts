// Typed lines on the terminal and below it, where a click takes over as in the static text.

import type { Terminal } from "@xterm/xterm";
import { plainText } from "../../../core/text/controls.js";
import { TYPED_STYLE } from "../../../core/transcript/typing.js";
import { countUpTo } from "../../../player/stops.js";
import type { Screen } from "../../../player/tty/painter.js";
import { create } from "../../dom.js";

/** The colour of typed text, in the terminal's palette. */
const RED = 1;
/** Characters: more than the tallest terminal has room for. */
const MAX_REST = 30_000;
/** Pixels that a hand may move in a click. */
const WOBBLE = 5;

/**
 * Calls back with the prompt of the typed line that was clicked, or without one. xterm.js replaces
 * a row's elements while the button is down, and the browser then sends no click of its own.
 */
export function listenToClicks(
  box: HTMLElement,
  xterm: Terminal,
  screen: () => Screen | undefined,
  onClick: (stop: number | undefined) => void,
): void {
  let press: { x: number; y: number; stop: number | undefined } | undefined;
  let hasTyped = false;
  const onDown = ({ x, y, target, button, detail }: MouseEvent): void => {
    const [{ dataset, className }, shown] = [target as HTMLElement, screen()];
    const stop = dataset.stop ? Number(dataset.stop) : shown && turnAt(xterm, shown, x, y);
    // The second click of two selects a word, or lands on whatever the first one brought there.
    // A phone counts taps that are close together as two, even with a key between them.
    const isClick = button === 0 && !/slider/.test(className);
    press = isClick ? { x, y, stop: detail < 2 || hasTyped ? stop : undefined } : undefined;
    hasTyped = false;
  };
  box.addEventListener("mousedown", onDown, true);
  box.getRootNode().addEventListener("keydown", () => (hasTyped = true), true);
  box.onmouseup = ({ x, y }) => {
    if (press && Math.hypot(x - press.x, y - press.y) < WOBBLE) onClick(press.stop);
    press = undefined;
  };
}

/** The rows in view that end a typed line or are part of one, each with its turn. */
function* typedRows({ buffer: { active } }: Terminal, { tape, end }: Screen) {
  let lineEnd = end;
  for (let row = active.baseY + active.cursorY; row >= active.viewportY && !tape.size; row--) {
    const turn = countUpTo(tape.prompts, lineEnd) - 1;
    const prompt = tape.prompts[turn] ?? Infinity;
    const isTyped = lineEnd < end && tape.text.indexOf("\n", prompt) === lineEnd;
    if (isTyped) yield { row, turn, isEmpty: prompt === lineEnd };
    if (!active.getLine(row)?.isWrapped) lineEnd = tape.text.lastIndexOf("\n", lineEnd - 1);
  }
}

/** The turn whose input is in the cell at this point of the viewport, if any is. */
function turnAt(xterm: Terminal, screen: Screen, x: number, y: number): number | undefined {
  const { active } = xterm.buffer;
  const drawn = xterm.element?.querySelector(".xterm-screen")?.getBoundingClientRect();
  if (!drawn) return undefined;
  const row = active.viewportY + Math.floor(((y - drawn.y) / drawn.height) * xterm.rows);
  const cell = active.getLine(row)?.getCell(Math.floor(((x - drawn.x) / drawn.width) * xterm.cols));
  if (!cell?.isBold() || cell.getFgColor() !== RED) return undefined;
  return [...typedRows(xterm, screen)].find((typed) => typed.row === row)?.turn;
}

/** A ↵ to click on for each answer in view that was Enter alone. */
export function entersOf(xterm: Terminal, screen: Screen): HTMLElement[] {
  const { active } = xterm.buffer;
  return [...typedRows(xterm, screen)].flatMap(({ row, turn, isEmpty }) => {
    const top = row - active.viewportY;
    if (!isEmpty || top >= xterm.rows || active.getLine(row + 1)?.isWrapped) return [];
    const mark = create("b");
    mark.dataset.stop = String(turn);
    mark.style.left = `${active.getLine(row)?.translateToString(true).length}ch`;
    mark.style.top = `calc(${top} * var(--cell))`;
    return [mark];
  });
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
    if (to > from) piece.dataset.text = plainText(text.slice(from, to));
    Object.assign(piece.dataset, data);
    from = Math.max(from, to);
    return piece;
  };
  const pieces: HTMLElement[] = [];
  for (let stop = countUpTo(prompts, from - 1); (prompts[stop] ?? limit) < limit; stop++) {
    pieces.push(upTo("span", prompts[stop] ?? limit));
    if (text[from] !== "\n" && !text.startsWith(TYPED_STYLE, from)) continue;
    pieces.push(upTo("b", text.indexOf("\n", from), canTakeOver ? { stop } : {}));
  }
  return [...pieces, upTo("span", limit)];
}
