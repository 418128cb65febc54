import type { Terminal as Xterm } from "@xterm/xterm";
import { isScreenSize } from "../../transcript/cast.js";
import { bufferText } from "../../tty/emulator.js";
import { Painter, type Screen } from "../../tty/painter.js";
import { RESIZE_OSC, type Tape } from "../../tty/tape.js";
import type { Frame } from "../loader/frame.js";
import { isTouchScreen, listenToTouch } from "./touch.js";
import { openXterm } from "./xterm.js";

const MIN_FONT = 11;
const SCROLLBAR = 14;
/** After a jump, the scrollback is filled in once nothing has moved for this long. */
const IDLE_MS = 250;
/** A hidden page draws no frames. */
const FRAME_WAIT_MS = 100;

/** xterm.js in the frame: it shows Screens, fits its place, and passes on typed text. */
export class Terminal {
  readonly #xterm: Xterm;
  readonly #painter: Painter;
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
  ) {
    this.#box = frame.find(".screen");
    this.#mount = frame.find(".mount");
    const xterm = openXterm(this.#mount, frame.shadow);
    this.#xterm = xterm;
    this.#painter = new Painter(xterm, (tape) => this.#prepare(tape));
    xterm.parser.registerOscHandler(RESIZE_OSC, (size) => {
      const [cols = 0, rows = 0] = size.split("x").map(Number);
      if (this.#isSized && isScreenSize(cols, rows)) this.#setSize(cols, rows);
      return true;
    });
    listenToTouch(this.#mount, xterm, field);
    this.#resize(xterm.cols, xterm.rows);
    this.#resizes.observe(this.#box);
    this.fit();
  }

  get hasSelection(): boolean {
    return this.#xterm.hasSelection();
  }

  async show(screen: Screen): Promise<void> {
    await this.#painter.show(screen);
    if (this.#isFitDue) this.fit();
    this.#completeWhenIdle();
  }

  /** Resolves once the latest screen is on the page. */
  async drawn(): Promise<void> {
    await this.#painter.show();
    await new Promise((done) => {
      requestAnimationFrame(done);
      setTimeout(done, FRAME_WAIT_MS);
    });
  }

  async text(): Promise<string> {
    await this.#painter.complete();
    return bufferText(this.#xterm);
  }

  /** A phone's keyboard works with the native field, and not with xterm.js. */
  focus(): void {
    const isLive = this.frame.root.classList.contains("is-live");
    if (isLive && isTouchScreen()) this.field.focus({ preventScroll: true });
    if (this.frame.focused !== this.field) this.#xterm.focus();
  }

  fit(): void {
    this.#isFitDue = false;
    const xterm = this.#xterm;
    const width = this.#mount.clientWidth;
    if (width === 0) return;
    const { fontFamily, fontSize } = getComputedStyle(this.#box);
    const preferred = parseFloat(fontSize);
    // A monospace character is at most about 0.61 em wide.
    const fitting = Math.max(MIN_FONT, Math.floor((width - SCROLLBAR) / xterm.cols / 0.0061) / 100);
    xterm.options = {
      fontFamily,
      fontSize: this.#isSized ? Math.min(preferred, fitting) : preferred,
    };

    const drawn = this.frame.find(".xterm-screen").style;
    const row = parseFloat(drawn.height) / xterm.rows;
    this.#box.style.setProperty("--row", `${row}px`);
    const cols = Math.floor(((width - SCROLLBAR) * xterm.cols) / parseFloat(drawn.width));
    const rows = this.frame.host.rows || Math.floor(this.#mount.clientHeight / row);
    if (this.#isSized || !row || (cols === xterm.cols && rows === xterm.rows)) return;
    this.#resize(Math.max(2, cols), Math.max(1, rows));
    this.#painter.redraw().then(() => this.#completeWhenIdle());
  }

  dispose(): void {
    this.#isFitDue = false;
    clearTimeout(this.#idle);
    this.#resizes.disconnect();
    this.#painter.stop();
    this.#xterm.dispose();
  }

  #completeWhenIdle(): void {
    if (!this.#painter.isPartial) return;
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.#painter.complete(), IDLE_MS);
  }

  #prepare({ size }: Tape): void {
    const wasSized = this.#isSized;
    this.#isSized = !!size;
    this.#xterm.options.convertEol = !size;
    this.#box.classList.toggle("sized", !!size);
    if (size) this.#setSize(size.cols, size.rows);
    else if (wasSized) {
      this.#box.style.removeProperty("--rows");
      this.fit();
    }
  }

  #setSize(cols: number, rows: number): void {
    this.#resize(cols, rows);
    this.#box.style.setProperty("--rows", String(rows));
    this.#isFitDue = true;
  }

  /** The Playwright driver reads the size from these attributes. */
  #resize(columns: number, rows: number): void {
    this.#xterm.resize(columns, rows);
    Object.assign(this.#box.dataset, { columns, rows });
  }
}
