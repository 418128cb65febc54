// The terminal on the page: it shows Pictures, fits its place, and passes on typed text.

import { FitAddon } from "@xterm/addon-fit";
import type { Terminal } from "@xterm/xterm";
import { RESIZE_OSC, type Tape } from "../../run/tape.js";
import { isScreenSize } from "../../transcript/cast.js";
import { bufferText } from "../../tty/emulator.js";
import { Painter, type Picture } from "../../tty/painter.js";
import type { Frame } from "../element/frame.js";
import { isTouchScreen, listenToTouch } from "./touch.js";
import { openXterm } from "./xterm.js";

const MIN_FONT = 11;
const SCROLLBAR = 14;
/** After a jump, the scrollback is filled in once nothing has moved for this long. */
const IDLE_MS = 250;
/** A hidden page draws no frames. */
const FRAME_WAIT_MS = 100;

export class Screen {
  readonly #terminal: Terminal;
  readonly #painter: Painter;
  readonly #fitter = new FitAddon();
  readonly #box: HTMLElement;
  readonly #mount: HTMLElement;
  readonly #resizes = new ResizeObserver(() => this.fit());
  #isSized = false;
  /** A fit lays out the page, so a cast's many resizes share one. */
  #isFitDue = false;
  #idle: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly frame: Frame,
    private readonly field: HTMLElement,
    onText: (text: string) => void,
  ) {
    this.#box = frame.find(".screen");
    this.#mount = frame.find(".mount");
    const terminal = openXterm(this.#mount, frame.shadow);
    this.#terminal = terminal;
    this.#painter = new Painter(terminal, (tape) => this.#prepare(tape));
    terminal.loadAddon(this.#fitter);
    // What starts with ESC is the terminal's answer to a query in the output, never a key.
    terminal.onData((text) => text && !text.startsWith("\x1b") && onText(text));
    // xterm.js passes over text that a script inserts, as Playwright does in Firefox.
    this.#mount.oninput = ({ inputType, data }) => inputType || (data && onText(data));
    terminal.parser.registerOscHandler(RESIZE_OSC, (size) => {
      const [cols = 0, rows = 0] = size.split("x").map(Number);
      if (this.#isSized && isScreenSize(cols, rows)) this.#setSize(cols, rows);
      return true;
    });
    listenToTouch(this.#mount, terminal, field);
    this.#resizes.observe(this.#box);
    this.fit();
  }

  get hasSelection(): boolean {
    return this.#terminal.hasSelection();
  }

  async show(picture: Picture): Promise<void> {
    await this.#painter.show(picture);
    if (this.#isFitDue) this.fit();
    this.#completeWhenIdle();
  }

  /** Resolves once the latest picture is on the page. */
  async drawn(): Promise<void> {
    await this.#painter.show();
    await new Promise((done) => {
      requestAnimationFrame(done);
      setTimeout(done, FRAME_WAIT_MS);
    });
  }

  async text(): Promise<string> {
    await this.#painter.complete();
    return bufferText(this.#terminal);
  }

  /** A phone's keyboard works with the native field, and not with xterm.js. */
  focus(): void {
    if (this.frame.isLive && isTouchScreen()) this.field.focus({ preventScroll: true });
    if (this.frame.shadow.activeElement !== this.field) this.#terminal.focus();
  }

  fit(): void {
    this.#isFitDue = false;
    const terminal = this.#terminal;
    const width = this.#mount.clientWidth;
    if (width === 0) return;
    const { fontFamily, fontSize } = getComputedStyle(this.#box);
    const preferred = parseFloat(fontSize);
    // A monospace character is at most about 0.61 em wide.
    const fitting = Math.max(
      MIN_FONT,
      Math.floor((width - SCROLLBAR) / terminal.cols / 0.0061) / 100,
    );
    terminal.options = {
      fontFamily,
      fontSize: this.#isSized ? Math.min(preferred, fitting) : preferred,
    };

    const row = parseFloat(this.frame.find(".xterm-screen").style.height) / terminal.rows;
    this.#box.style.setProperty("--row", `${row}px`);
    const size = this.#isSized ? undefined : this.#fitter.proposeDimensions();
    if (!size?.cols) return;
    const rows = this.frame.rows ?? size.rows;
    if (size.cols === terminal.cols && rows === terminal.rows) return;
    terminal.resize(size.cols, rows);
    this.#painter.redraw().then(() => this.#completeWhenIdle());
  }

  dispose(): void {
    this.#isFitDue = false;
    clearTimeout(this.#idle);
    this.#resizes.disconnect();
    this.#painter.stop();
    this.#terminal.dispose();
    this.#box.classList.remove("sized");
    this.#box.style.cssText = "";
  }

  #completeWhenIdle(): void {
    if (!this.#painter.isPartial) return;
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.#painter.complete(), IDLE_MS);
  }

  #prepare({ size }: Tape): void {
    const wasSized = this.#isSized;
    this.#isSized = !!size;
    this.#terminal.options.convertEol = !size;
    this.#box.classList.toggle("sized", !!size);
    if (size) this.#setSize(size.cols, size.rows);
    else if (wasSized) {
      this.#box.style.removeProperty("--rows");
      this.fit();
    }
  }

  #setSize(cols: number, rows: number): void {
    this.#terminal.resize(cols, rows);
    this.#box.style.setProperty("--rows", String(rows));
    this.#isFitDue = true;
  }
}
