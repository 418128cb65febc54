import type { Terminal as Xterm } from "@xterm/xterm";
import { isScreenSize } from "../../../core/transcript/cast.js";
import type { PlayerState } from "../../../player/state.js";
import { bufferText } from "../../../player/tty/emulator.js";
import { Painter, type Screen } from "../../../player/tty/painter.js";
import { RESIZE_OSC, type Tape } from "../../../player/tty/tape.js";
import { create } from "../../dom.js";
import type { LoadPart } from "../loader/contract.js";
import type { Frame } from "../loader/frame.js";
import { Fitter } from "./fit.js";
import type { Follower } from "./follow.js";
import { SingleClick } from "./single-click.js";
import { isTouchScreen, listenToSwipes } from "./touch.js";
import { entersOf, listenToClicks, restOf } from "./typed-lines.js";
import { openXterm } from "./xterm.js";

/** After a jump, the scrollback is filled in once nothing has moved for this long. */
const IDLE_MS = 250;
/** A hidden page draws no frames. */
const FRAME_WAIT_MS = 100;
/** A run that outgrows its sample gets up to this many rows. */
const USUAL_ROWS = 24;
/** Beyond Latin letters, punctuation and box drawing, widths need the Unicode tables. */
const UNUSUAL = /[^\0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2500-\u259f]/;

type Shown = PlayerState & { screen: Screen };

/** xterm.js in the frame: it shows a Player's screen, and keeps its current line in view. */
export class Display {
  readonly xterm: Xterm;
  readonly click: SingleClick;
  readonly #fitter: Fitter;
  readonly #painter: Painter;
  readonly #box: HTMLElement;
  readonly #rest = create("div", { className: "rest", ariaHidden: "true" });
  readonly #enters = create("div", { className: "enters", ariaHidden: "true" });
  readonly #resizes = new ResizeObserver(() => this.fit());
  #shown: Shown | undefined;
  #showing: Promise<unknown> | undefined;
  #unicode: Promise<void> | undefined;
  /** The foot cannot stick to the window in an iframe, nor above a phone's keyboard. */
  readonly #keepsFootNear = isTouchScreen() || parent !== window;
  #neededRows = 0;
  #isSized = false;
  #fittedRows = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly frame: Frame,
    private readonly follower: Follower,
    private readonly load: LoadPart,
    /** Whether the frame keeps the place of a sample's text, which the terminal then fills. */
    private readonly hasRoom: () => boolean,
  ) {
    const mount = frame.find(".mount");
    const xterm = openXterm(mount, frame.shadow);
    this.xterm = xterm;
    this.#box = frame.find(".screen");
    this.click = new SingleClick(this.#box);
    this.#painter = new Painter(xterm, (tape) => this.#prepare(tape));
    this.#fitter = new Fitter(xterm, this.#box);
    mount.append(this.#rest, this.#enters);
    xterm.parser.registerOscHandler(RESIZE_OSC, (size) => {
      const [cols = 0, rows = 0] = size.split("x").map(Number);
      if (this.#isSized && isScreenSize(cols, rows)) xterm.resize(cols, rows);
      return true;
    });
    xterm.onScroll(() => this.#box.classList.toggle("scrolled", xterm.buffer.active.viewportY > 0));
    xterm.onRender(({ start, end }) => end > start && this.#markEnters());
    if (isTouchScreen()) xterm.textarea?.setAttribute("inputmode", "none");
    listenToSwipes(mount, xterm);
    this.#box.onclick = null;
    listenToClicks(
      this.#box,
      xterm,
      () => this.#shown?.screen,
      (stop) => this.#onClick(stop),
    );
    this.#resizes.observe(this.#box);
  }

  show(state: Shown): void {
    const { screen } = state;
    const old = this.#shown?.screen;
    const isSameTape = screen.tape === old?.tape;
    const isSame = isSameTape && screen.end === old.end && screen.line === old.line;
    const wasOver = this.#isOver;
    this.#shown = state;
    if (isSame && wasOver === this.#isOver) {
      // Until the painting is done, the cursor's row is not known.
      this.#showing?.then(() => this.follower.follow());
      return;
    }
    if (!isSameTape) this.#neededRows = 0;
    if (!isSameTape || screen.line !== old.line) {
      const { viewportY, baseY } = this.xterm.buffer.active;
      if (this.xterm.hasSelection()) this.xterm.clearSelection();
      if (viewportY !== baseY) this.xterm.scrollToBottom();
    }
    const added = screen.tape.text.slice(isSameTape ? old.end : 0, screen.end);
    if (!this.#unicode && UNUSUAL.test(added + screen.line.before)) this.#loadUnicode();
    if (!isSameTape) this.fit();
    if (!isSameTape || screen.end < old.end || added.includes("\n")) {
      this.#rest.replaceChildren(...restOf(screen, !!this.frame.host.program));
    }
    this.#showing = this.#painter.show(screen).then(() => this.#settle());
  }

  /** Resolves once the latest screen is on the page. */
  async drawn(): Promise<void> {
    await this.#unicode;
    await this.#showing;
    await this.#painter.show();
    await new Promise((done) => {
      requestAnimationFrame(done);
      setTimeout(done, FRAME_WAIT_MS);
    });
  }

  async text(): Promise<string> {
    await this.#unicode;
    await this.#showing;
    await this.#painter.complete();
    return bufferText(this.xterm);
  }

  /** A phone's keyboard works with the native field, and not with xterm.js. */
  focus(): void {
    const field = this.frame.find(".field input");
    if (this.#shown?.shows === "run" && isTouchScreen()) field.focus({ preventScroll: true });
    if (this.frame.focused !== field) this.xterm.focus();
  }

  fit(): void {
    const xterm = this.xterm;
    const rows = this.#isSized ? xterm.rows : this.hasRoom() ? this.#neededRows : USUAL_ROWS;
    this.#box.style.setProperty("--needed", String(rows));
    if (this.#fitter.fit(this.#isSized, this.frame.rows)) {
      this.#showing = this.#painter.redraw().then(() => this.#settle());
    }
    this.#fittedRows = xterm.rows;
    // The Playwright driver reads these.
    Object.assign(this.#box.dataset, { columns: xterm.cols, rows: xterm.rows });
  }

  dispose(): void {
    this.#shown = undefined;
    this.click.cancel();
    clearTimeout(this.#idle);
    this.#resizes.disconnect();
    this.#painter.stop();
    this.xterm.dispose();
  }

  get #isOver(): boolean {
    const { shows, ending, time, stops } = this.#shown ?? {};
    return shows === "run" ? !!ending : time === stops?.at(-1);
  }

  /** All that depends on where the painting left the cursor. */
  #settle(): void {
    if (!this.#shown) return;
    const { isAway } = this.#shown;
    const xterm = this.xterm;
    const { baseY, cursorX, cursorY, viewportY } = xterm.buffer.active;
    const endsOnBlank = this.#isOver && cursorX === 0 && !this.#isSized;
    const used = Math.min(USUAL_ROWS, baseY + cursorY + (endsOnBlank ? 0 : 1));
    const outgrows = isAway && used > this.#neededRows;
    if (outgrows) this.#neededRows = used;
    if (outgrows || (this.#isSized && this.#fittedRows !== xterm.rows)) this.fit();
    // The empty row after the last line is not worth the first line.
    if (endsOnBlank && baseY === 1 && viewportY === 1) xterm.scrollLines(-1);
    this.#box.classList.toggle("scrolled", xterm.buffer.active.viewportY > 0);

    if (this.#keepsFootNear) this.#raiseFoot();
    this.follower.follow(cursorY);
    clearTimeout(this.#idle);
    if (this.#painter.isPartial) this.#idle = setTimeout(() => this.#painter.complete(), IDLE_MS);
  }

  /** Moves a live run's field and messages up over the empty rows, to just below its text. */
  #raiseFoot(): void {
    const { active } = this.xterm.buffer;
    let row = this.xterm.rows - 1;
    while (row > active.cursorY && !active.getLine(active.baseY + row)?.translateToString(true))
      row--;
    const spare = (this.xterm.rows - 1 - row) * this.#fitter.cell;
    this.frame.root.classList.toggle("is-raised", spare > 0);
    this.frame.root.style.setProperty("--spare", `${spare}px`);
  }

  #markEnters(): void {
    const screen = this.frame.host.program ? this.#shown?.screen : undefined;
    this.#enters.replaceChildren(...(screen ? entersOf(this.xterm, screen) : []));
  }

  #onClick(stop: number | undefined): void {
    const { frame } = this;
    if (stop !== undefined && frame.host.program) this.#takeOver(stop);
    else if (isTouchScreen() && frame.host.program) frame.find(".field input").focus();
    else this.focus();
  }

  /** In the visitor's own run, a double click selects a word, and must not rewind the run. */
  #takeOver(stop: number): void {
    const takeOver = (): void => this.frame.send({ type: "takeOver", stop });
    if (this.#shown?.isOwn && !isTouchScreen()) this.click.hold(takeOver);
    else takeOver();
  }

  /** Until the tables arrive, or if they cannot, a few characters take the wrong width. */
  #loadUnicode(): void {
    const apply = async (): Promise<void> => {
      const { UnicodeGraphemesAddon } = await this.load("unicode");
      if (!this.#shown) return;
      this.xterm.loadAddon(new UnicodeGraphemesAddon());
      await this.#painter.redraw();
    };
    this.#unicode = apply().catch(() => {});
  }

  #prepare({ size }: Tape): void {
    const wasSized = this.#isSized;
    this.#isSized = !!size;
    this.xterm.options.convertEol = !size;
    this.#box.classList.toggle("sized", !!size);
    if (size) this.xterm.resize(size.cols, size.rows);
    if (size || wasSized) this.fit();
  }
}
