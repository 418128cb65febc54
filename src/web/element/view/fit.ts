import { FitAddon } from "@xterm/addon-fit";
import type { Terminal } from "@xterm/xterm";
import { MAX_ROWS } from "../../../core/text/limits.js";
import { find } from "../../dom.js";

/** Pixels. Smaller text cannot be read on a phone. */
const MIN_FONT = 11;
/** A monospace character is at most about this many em wide, and this many high. */
const [WIDTH, HEIGHT] = [0.61, 1.2];

/** Gives xterm.js the font and the rows of its box, so that its lines fall on the static text's. */
export class Fitter {
  /** The height of a row, in pixels. */
  cell = 0;
  readonly #addon = new FitAddon();
  #font = "";

  constructor(
    private readonly xterm: Terminal,
    private readonly box: HTMLElement,
  ) {
    xterm.loadAddon(this.#addon);
  }

  /**
   * A terminal that `isSized` keeps its columns and rows, and shrinks its font instead. Says
   * whether the columns or rows changed.
   */
  fit(isSized: boolean, fixedRows: number): boolean {
    const { xterm, box } = this;
    const { clientWidth: width, clientHeight: height } = find(box, ".mount");
    if (width === 0) return false;
    const style = getComputedStyle(box);
    let [fontSize, row] = [parseFloat(style.fontSize), parseFloat(style.lineHeight)];
    if (isSized) {
      row = Math.min(row, height / xterm.rows);
      const fitting = Math.min(fontSize, width / xterm.cols / WIDTH, row / HEIGHT);
      fontSize = Math.max(MIN_FONT, Math.floor(fitting * 10) / 10);
      row = Math.max(Math.min(row, fontSize * 1.4), fontSize * HEIGHT);
    }
    const drawn = find(box, ".xterm-screen").style;
    const cellHeight = (): number => parseFloat(drawn.height) / xterm.rows;
    const font = `${fontSize} ${row} ${style.fontFamily} ${devicePixelRatio}`;
    if (this.#font !== font) {
      xterm.options = { fontFamily: style.fontFamily, fontSize, lineHeight: 1 };
      if (!cellHeight()) return false;
      // xterm.js rounds down, to whole pixels of the device.
      xterm.options.lineHeight = (row + 0.01) / cellHeight();
      this.#font = font;
    }
    this.cell = cellHeight();
    box.style.setProperty("--cell", `${this.cell}px`);

    const { cols = xterm.cols, rows: fitting = xterm.rows } = this.#addon.proposeDimensions() ?? {};
    const rows = fixedRows || Math.min(MAX_ROWS, fitting);
    if (isSized || (cols === xterm.cols && rows === xterm.rows)) return false;
    xterm.resize(cols, rows);
    return true;
  }
}
