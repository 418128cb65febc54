// Opens xterm.js so that it works in a shadow root, under any policy, with any recording.

import { type ITerminalInitOnlyOptions, type ITerminalOptions, Terminal } from "@xterm/xterm";
import { CLEAR } from "../../../core/text/controls.js";
import { SCROLLBACK } from "../../../core/text/limits.js";
import { type Cast, outputOf } from "../../../core/transcript/cast.js";
import { bufferText } from "../../../player/tty/emulator.js";
import { styleSheet } from "../../dom.js";

/** Sequences that repeat their work, and a count that no screen could need. */
const REPEATING = "@ILMPSTXZb";
const MAX_REPEAT = 1000;
const LINK_OSC = 8;
const LEAVE_FULL_SCREEN = "\\x1b\\[\\?1049l";
/** Each screen is drawn and read back, so a long animation would hold up the page. */
const MAX_SCREENS = 200;

function createXterm(options: ITerminalOptions & ITerminalInitOnlyOptions): Terminal {
  const terminal = new Terminal({
    ...options,
    allowProposedApi: true,
    altClickMovesCursor: false,
    logLevel: "off",
    scrollback: SCROLLBACK,
    scrollOnUserInput: false,
  });
  terminal.parser.registerOscHandler(LINK_OSC, () => true);
  for (const final of REPEATING) {
    terminal.parser.registerCsiHandler({ final }, ([count]) => Number(count) > MAX_REPEAT);
  }
  return terminal;
}

/** The text of every screen that a cast draws, with a clearing between each two. */
export async function drawnText(cast: Cast): Promise<string> {
  const terminal = createXterm({ cols: cast.cols, rows: cast.rows });
  const screens: string[] = [];
  const breaks = new RegExp(`(?=${CLEAR.source}|${LEAVE_FULL_SCREEN})`);
  for (const screen of outputOf(cast).split(breaks, MAX_SCREENS)) {
    terminal.input("", true);
    await new Promise<void>((done) => terminal.write(`\x1b[3J${screen}`, done));
    screens.push(bufferText(terminal).trimEnd());
  }
  terminal.dispose();
  return screens.filter((text, index) => text && text !== screens[index - 1]).join("\n\x1bc");
}

export function openXterm(mount: HTMLElement, shadow: ShadowRoot): Terminal {
  // With the font that it is about to get, it need not measure and style its rows twice.
  const { fontFamily, fontSize } = getComputedStyle(mount);
  const terminal = createXterm({ fontFamily, fontSize: parseFloat(fontSize) });
  // Keys are the line editor's or the browser's. Of them it gets only those that scroll.
  terminal.attachCustomKeyEventHandler(({ shiftKey, key }) => shiftKey && key.startsWith("Page"));
  // It refuses a line height under its font's own, which a snippet on an unstyled page needs.
  const { _core } = terminal as unknown as { _core: { optionsService: object } };
  Object.assign(_core.optionsService, {
    _sanitizeAndValidateOption: (_: string, value: unknown) => value,
  });
  withAdoptedStyles(shadow, () => terminal.open(mount));
  // The cursor stays hidden until the first focus, or a visit to the other buffer.
  terminal.input("", true);
  terminal.write("\x1b[?47h\x1b[?47l");
  return terminal;
}

/** A Content-Security-Policy blocks xterm.js's <style> elements, so each feeds an adopted sheet. */
function withAdoptedStyles(shadow: ShadowRoot, action: () => void): void {
  const original = document.createElement;
  document.createElement = (tag: string): HTMLElement => {
    const element = original.call(document, tag === "style" ? "template" : tag);
    if (tag !== "style") return element;
    const adopted = styleSheet("");
    shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, adopted];
    return Object.defineProperty(element, "textContent", {
      set: (text) => adopted.replaceSync(text),
    });
  };
  try {
    action();
  } finally {
    document.createElement = original;
  }
}
