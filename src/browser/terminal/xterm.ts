// Opens xterm.js so that it works in a shadow root, under any policy, with any recording.

import { UnicodeGraphemesAddon } from "@xterm/addon-unicode-graphemes";
import { Terminal } from "@xterm/xterm";
import { SCROLLBACK } from "../../text/limits.js";
import { styleSheet } from "../dom.js";
import { isText } from "../element/keys.js";
import controlsCss from "./controls.css";
import screenCss from "./screen.css";

/** ANSI colours 0 to 7, each readable as text on the theme's background. Red is the input's. */
const PALETTE = {
  ".frame": "#1f2328 var(--typed) #1a7331 #855d00 #1b55b3 #9234b5 #0b6f7a #636a73",
  ".frame.dark": "#8b939e var(--typed) #72d68a #e8c55f #8db9ff #dba3f7 #62d0dc #e4e7eb",
};
/** Sequences that repeat their work, and a count that no screen could need. */
const REPEATING = "@ILMPSTXZb";
const MAX_REPEAT = 1000;
const LINK_OSC = 8;

let sheet: CSSStyleSheet | undefined;

export function terminalSheet(): CSSStyleSheet {
  const colors = Object.entries(PALETTE).flatMap(([theme, palette]) =>
    palette
      .split(" ")
      .map(
        (color, n) => `${theme} :is(.xterm-fg-${n},.xterm-fg-${n + 8}){color:${color}!important}`,
      ),
  );
  // On a coloured background, text keeps the colours that were chosen to go with it.
  const onColor = '.frame .xterm :is(.xterm-fg-0)[class*="xterm-bg-"]{color:#000!important}';
  const onDark =
    '.frame .xterm :is(.xterm-fg-7,.xterm-fg-15)[class*="xterm-bg-"]{color:#fff!important}';
  sheet ??= styleSheet(screenCss + controlsCss + colors.join("") + onColor + onDark);
  return sheet;
}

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
  // It gets text, composition and scrolling. Other keys are the line editor's or the browser's.
  terminal.attachCustomKeyEventHandler(
    (event) =>
      isText(event) ||
      event.keyCode === 229 ||
      event.type === "keyup" ||
      event.key === "Dead" ||
      (event.shiftKey && event.key.startsWith("Page")),
  );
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
