// Opens xterm.js so that it works in a shadow root, under any policy, with any recording.

import { UnicodeGraphemesAddon } from "@xterm/addon-unicode-graphemes";
import { Terminal } from "@xterm/xterm";
import { SCROLLBACK } from "../../text/limits.js";
import { styleSheet } from "../dom.js";

/** Sequences that repeat their work, and a count that no screen could need. */
const REPEATING = "@ILMPSTXZb";
const MAX_REPEAT = 1000;
const LINK_OSC = 8;

export function openXterm(mount: HTMLElement, shadow: ShadowRoot): Terminal {
  const terminal = new Terminal({
    allowProposedApi: true,
    altClickMovesCursor: false,
    lineHeight: 1.2,
    logLevel: "off",
    scrollback: SCROLLBACK,
  });
  terminal.loadAddon(new UnicodeGraphemesAddon());
  terminal.parser.registerOscHandler(LINK_OSC, () => true);
  for (const final of REPEATING) {
    terminal.parser.registerCsiHandler({ final }, ([count]) => Number(count) > MAX_REPEAT);
  }
  // Keys are the line editor's or the browser's. Of them it gets only those that scroll.
  terminal.attachCustomKeyEventHandler(({ shiftKey, key }) => shiftKey && key.startsWith("Page"));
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
