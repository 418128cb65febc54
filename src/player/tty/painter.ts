import type { Draft } from "../../core/stdio/editor.js";
import { SCROLLBACK } from "../../core/text/limits.js";
import type { Emulator, Marker } from "./emulator.js";
import { styleTyped, type Tape } from "./tape.js";

/** What a terminal shows: a tape up to `end`, then the line being typed. */
export interface Screen {
  readonly tape: Tape;
  readonly end: number;
  readonly line: Draft;
}

/** A cell, wherever scrolling takes it. */
interface Spot {
  readonly marker: Marker | undefined;
  readonly column: number;
}

/** Written at one go; after each, the page gets a turn. */
const CHUNK = 65_536;
/** A jump draws this many lines beyond the visible ones, and leaves the rest to `complete`. */
const MARGIN = 100;

/** Ends any unfinished sequence, resets the terminal, and shows the cursor. */
const RESET = "\x18\x1bc\x1b[?25h";
const WRAP = " \b\x1b[X";
const HOLD_FRAME = "\x1b[?2026h";
const RELEASE_FRAME = "\x1b[?2026l";

/**
 * Makes a terminal show the latest Screen, by the least writing that is safe. It asks the
 * terminal where text went, so it needs no table of character widths.
 */
export class Painter {
  /** Whether the last jump left out scrollback. */
  isPartial = false;

  #wanted: Screen | undefined;
  #shown: Screen | undefined;
  #lineStart: Spot | undefined;
  #stale = false;
  #wantsAll = false;
  #painting: Promise<void> | undefined;

  /** `prepare` is called before the terminal is drawn afresh. */
  constructor(
    private readonly terminal: Emulator,
    private readonly prepare: (tape: Tape) => void = () => {},
  ) {}

  /** Resolves once the buffer holds this screen, or a later one. */
  show(screen: Screen | undefined = this.#wanted): Promise<void> {
    this.#wanted = screen;
    this.#painting ??= this.#catchUp();
    return this.#painting;
  }

  /** Draws afresh, as a change of size needs. */
  redraw(): Promise<void> {
    this.#stale = true;
    return this.show();
  }

  /** Resolves once the scrollback is drawn too. */
  async complete(): Promise<void> {
    await this.show();
    while (this.isPartial) {
      this.#wantsAll = true;
      await this.redraw();
    }
  }

  /** Gives up what is left to draw, before the terminal is disposed of. */
  stop(): void {
    this.#wanted = undefined;
    this.isPartial = false;
  }

  async #catchUp(): Promise<void> {
    // A burst of writes or keys is drawn as one.
    await undefined;
    while (this.#wanted && (this.#stale || this.#wanted !== this.#shown)) {
      await this.#paint(this.#wanted);
    }
    this.#painting = undefined;
  }

  async #paint(screen: Screen): Promise<void> {
    const { tape, end, line } = screen;
    const shown = !this.#stale && this.#shown?.tape === tape ? this.#shown : undefined;
    this.#stale = false;
    this.#shown = screen;
    const added = shown?.end === end ? addedText(shown.line, line) : undefined;
    if (added !== undefined) return this.#type(added, screen);

    const erase = shown && shown.end <= end ? this.#eraser(shown.line) : undefined;
    const isFar = shown && end - shown.end > CHUNK && this.#jump(screen).start > shown.end;
    if (shown && erase !== undefined && !isFar) {
      await this.#writeLong(erase + tape.slice(shown.end, end), screen);
    } else {
      const { start, styles } = this.#jump(screen);
      this.isPartial = start > 0 && !this.#wantsAll;
      this.#wantsAll = false;
      this.prepare(tape);
      await this.#writeLong(RESET + styles + tape.slice(start, end), screen);
    }
    await this.#paintLine(screen);
  }

  #jump({ tape, end }: Screen): { start: number; styles: string } {
    return tape.shortcut(end, this.terminal.rows + (this.#wantsAll ? SCROLLBACK : MARGIN));
  }

  /** What erases the typed line, or undefined if its start is out of the cursor's reach. */
  #eraser(line: Draft): string | undefined {
    if (line.before + line.after === "") return "";
    const start = this.#lineStart;
    const isReachable = start && start.column < this.terminal.cols && this.#rowOf(start) >= 0;
    if (!isReachable) return undefined;
    // A program may have printed below its prompt, which a line of one row must leave alone.
    const isOneRow = !line.after && this.#rowOf(start) === this.terminal.buffer.active.cursorY;
    return `${this.#moveTo(start)}\x1b[${isOneRow ? "K" : "J"}`;
  }

  async #paintLine(screen: Screen): Promise<void> {
    const { before, after } = screen.line;
    this.#lineStart?.marker?.dispose();
    this.#lineStart = this.#here();
    await this.#type(before, screen);
    if (after === "") return;
    const cursor = this.#here();
    await this.#writeLong(styleTyped(after), screen);
    await this.#write(this.#moveTo(cursor));
    cursor.marker?.dispose();
  }

  /** A cursor stays on the last cell of a full row until more is written, so it is moved on. */
  async #type(text: string, screen: Screen): Promise<void> {
    if (text === "") return;
    await this.#writeLong(styleTyped(text), screen);
    if (this.terminal.buffer.active.cursorX >= this.terminal.cols) await this.#write(WRAP);
  }

  #here(): Spot {
    return { marker: this.terminal.registerMarker(), column: this.terminal.buffer.active.cursorX };
  }

  #rowOf({ marker }: Spot): number {
    return (marker?.line ?? -1) - this.terminal.buffer.active.baseY;
  }

  #moveTo(spot: Spot): string {
    const { cols } = this.terminal;
    const row = Math.max(0, this.#rowOf(spot) + Math.floor(spot.column / cols));
    return `\x1b[${row + 1};${(spot.column % cols) + 1}H`;
  }

  /** Writes in chunks, and gives up once the screen can be of no more use. */
  async #writeLong(text: string, { tape, end }: Screen): Promise<void> {
    if (text.length <= CHUNK) return this.#write(text);
    const isReset = text.startsWith(RESET);
    const held = `${isReset ? RESET : ""}${HOLD_FRAME}${text.slice(isReset ? RESET.length : 0)}`;
    for (let start = 0; start < held.length; start += CHUNK) {
      if (this.#wanted?.tape !== tape || this.#wanted.end < end) this.#stale = true;
      if (this.#stale) return;
      await new Promise<void>((done) =>
        this.terminal.write(held.slice(start, start + CHUNK), done),
      );
    }
    await this.#write(RELEASE_FRAME);
  }

  #write(text: string): Promise<void> {
    if (text === "") return Promise.resolve();
    // After input, xterm.js parses the next write at once instead of on a timer. But input
    // also clears the selection.
    if (!this.terminal.hasSelection?.()) this.terminal.input("", true);
    return new Promise((done) => this.terminal.write(text, done));
  }
}

/** The ASCII text typed at the end of the line, if that is the only change. */
function addedText(old: Draft, line: Draft): string | undefined {
  if (old.after + line.after !== "" || !line.before.startsWith(old.before)) return undefined;
  const added = line.before.slice(old.before.length);
  return added.length < CHUNK && /^[ -~]*$/.test(added) ? added : undefined;
}
