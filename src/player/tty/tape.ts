import type { Input } from "../../core/stdio/stdio.js";
import { ESCAPE, inert } from "../../core/text/controls.js";
import { TYPED_STYLE, TYPED_STYLE_END } from "../../core/transcript/typing.js";
import { countUpTo } from "../stops.js";

/** The number of the private OSC sequence that carries a cast's resize on a tape. */
export const RESIZE_OSC = 7183;

/** Sets a colour, a style, or whether the cursor shows, until further notice. */
const STYLE = /^\x1b\[(?:[\d;:]*m|\?25[hl])$/;
/** Has no effect beyond its line: erasing in it, a title, a link, bracketed paste. */
const LOCAL = /^\x1b(?:\[\d?K|\](?:[0-8]|133);|\[\?2004[hl])/;
/** Styles set longer ago than this many changes are taken to be overridden. */
const STYLE_MEMORY = 200;
/** A jump looks back so many characters for each line, which is more than a row of any terminal. */
const MAX_LINE = 2000;
const RESIZE = new RegExp(`\\x1b\\]${RESIZE_OSC};[^\\x07]*\\x07`, "g");
/**
 * Each resize costs a terminal milliseconds, so a jump repeats only the last so many. Plain lines
 * wrap anew at any size, and need only the last one.
 */
const MAX_RESIZES = 100;

export function styleTyped(line: string): string {
  return line && TYPED_STYLE + inert(line) + TYPED_STYLE_END;
}

/** All that a terminal is sent during a run. Every screen of the run is a prefix of it. */
export class Tape {
  text = "";
  /** For each turn, the place where its input was typed. */
  readonly prompts: number[] = [];
  #indexed = 0;
  /** Up to here the text is plain lines, so drawing can start at any of them. */
  #plainUntil = Infinity;
  readonly #styleEnds: number[] = [];

  /** `size` is the terminal size that the text depends on, if it does. */
  constructor(readonly size?: { cols: number; rows: number }) {}

  write(text: string): void {
    this.text += text;
  }

  echo(input: Input, isHidden = false): void {
    this.prompts.push(this.text.length);
    if (input !== null && !isHidden) this.write(`${styleTyped(input)}\n`);
  }

  /** What to send a terminal to bring it from `start` to `end`. */
  slice(start: number, end: number): string {
    const text = this.text.slice(start, end);
    if (!this.size) return text;
    this.#index();
    let surplus = (text.match(RESIZE)?.length ?? 0) - (end > this.#plainUntil ? MAX_RESIZES : 1);
    return surplus > 0 ? text.replace(RESIZE, (resize) => (surplus-- > 0 ? "" : resize)) : text;
  }

  /**
   * A shortcut to the screen at `end` that keeps its last `lines` lines: send `styles` to a
   * fresh terminal, then the text from `start`. Its cost does not depend on what lies before.
   */
  shortcut(end: number, lines: number): { start: number; styles: string } {
    this.#index();
    if (end > this.#plainUntil) return { start: 0, styles: "" };
    // A line that rewrites itself, as a progress bar does, takes one row however long it is.
    const reach = Math.max(0, end - lines * MAX_LINE);
    const floor = /\r[^\n]|\x08/.test(this.text.slice(reach, end)) ? 0 : reach;
    const tail = this.text.slice(floor, end);
    let lineBreak = tail.length;
    for (let line = 0; line <= lines && lineBreak >= 0; line++) {
      lineBreak = lineBreak > 0 ? tail.lastIndexOf("\n", lineBreak - 1) : -1;
    }
    const start = floor + lineBreak + 1;
    const count = countUpTo(this.#styleEnds, start);
    const styles = this.#styleEnds
      .slice(Math.max(0, count - STYLE_MEMORY), count)
      .map((styleEnd) => this.text.slice(this.text.lastIndexOf("\x1b", styleEnd - 1), styleEnd));
    const resize = this.size && this.text.slice(0, start).match(RESIZE)?.at(-1);
    return { start, styles: (resize ?? "") + styles.join("") };
  }

  #index(): void {
    if (this.#plainUntil < Infinity) return;
    // A lone ESC matches too: it may be the start of anything.
    const sequences = new RegExp(`${ESCAPE.source}|[\\x1b\\x0e\\x80-\\x9f]`, "g");
    sequences.lastIndex = this.#indexed;
    for (const { 0: sequence, index } of this.text.matchAll(sequences)) {
      if (STYLE.test(sequence)) this.#styleEnds.push(index + sequence.length);
      else if (!LOCAL.test(sequence) && !sequence.match(RESIZE)) {
        this.#plainUntil = index;
        break;
      }
    }
    this.#indexed = this.text.length;
  }
}
