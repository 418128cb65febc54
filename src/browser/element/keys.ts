// Decides what each key and paste means: typing, a player's shortcut, or the browser's own.

import { MAX_PASTE } from "../../text/limits.js";
import type { Key } from "../../tty/editor.js";
import type { Frame } from "./frame.js";
import type { Command } from "./markup.js";

export type Press = Key | "interrupt";

const EDITING: Readonly<Record<string, Press>> = {
  Backspace: "backspace",
  Delete: "delete",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "home",
  End: "end",
  "Ctrl+Backspace": "erase-word",
  "Alt+Backspace": "erase-word",
  "Ctrl+u": "erase-to-start",
  "Ctrl+d": "eof",
  "Ctrl+c": "interrupt",
};

const SHORTCUTS: Readonly<Record<string, Command | 1 | -1>> = {
  " ": "toggle",
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  ArrowUp: 1,
  ArrowDown: -1,
};

/** Whether the key types a character or Enter. AltGr and a Mac's Option key do; Alt does not. */
export function isText({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  const isShortcut = metaKey || (altKey ? /^[a-z\d ]$/i.test(key) : ctrlKey);
  return !isShortcut && /^(.|Enter)$/u.test(key);
}

export function nameOf({ key, code, ctrlKey, altKey, metaKey, shiftKey }: KeyboardEvent): string {
  if (metaKey || (shiftKey && ctrlKey)) return "";
  // On a layout without Latin letters, Ctrl+C is still the key where C would be.
  const letter = /^[^ -~]$/.test(key) ? code.slice(3) : key;
  const name = ctrlKey && letter.length === 1 ? letter.toLowerCase() : key;
  return (ctrlKey ? "Ctrl+" : "") + (altKey ? "Alt+" : "") + name;
}

export function listenToKeys(frame: Frame): void {
  const { root, catcher, poster } = frame;
  const press = (key: Press): void => frame.act((session) => session.press(key));
  const type = (text: string): void => {
    frame.focus();
    press({ text });
  };

  /** Gives the key's effect, or nothing if it is left to the browser or to xterm.js. */
  const effectOf = (event: KeyboardEvent, target: Element): (() => void) | false | undefined => {
    const name = nameOf(event);
    const editing = EDITING[name];
    const isTerminal = target.localName === "textarea";
    const isPressed = target.localName === "button" && /^( |Enter)$/.test(name);
    if (isPressed || target.closest(".copy,.field")) return;

    const isTyping = isTerminal && (frame.isLive || (target === catcher && !!frame.program));
    const scrollsPage = target === poster && /Up|Down|Home|End/.test(name);
    const shortcut = !isTyping && !scrollsPage && SHORTCUTS[name];
    if (typeof shortcut === "string") return () => frame.command(shortcut);
    if (shortcut) return () => frame.changeSpeed(shortcut);

    const isCopy = editing === "interrupt" && frame.screen?.hasSelection;
    if (isTerminal) return editing && !isCopy && (() => press(editing));
    const text = event.key === "Enter" ? "\n" : event.key;
    return !!frame.program && isText(event) && (() => type(text));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const effect =
      !event.isComposing && event.keyCode !== 229 && effectOf(event, event.target as Element);
    if (!effect) return;
    event.preventDefault();
    event.stopPropagation();
    effect();
  };
  root.addEventListener("keydown", onKeyDown, true);

  // A slide deck's shortcuts must not eat what is typed here.
  for (const name of ["keydown", "keypress", "keyup"] as const) {
    root.addEventListener(name, (event) => {
      const isHosts = event.metaKey || event.ctrlKey || /^(Escape|Tab|Page|F\d)/.test(event.key);
      if (!isHosts || isText(event)) event.stopPropagation();
    });
  }

  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTooLong = new Blob([text]).size > MAX_PASTE;
    if (!isTooLong && (event.target as Element).closest(".field")) return;
    event.preventDefault();
    event.stopPropagation();
    if (isTooLong) frame.say("That paste is over the limit of 1 MB, and was not typed.", true);
    else if (frame.program) type(text);
  };
  root.addEventListener("paste", onPaste, true);

  const flushCatcher = (event: Event): void => {
    if ((event as InputEvent).isComposing || !catcher.value) return;
    press({ text: catcher.value });
    catcher.value = "";
  };
  for (const name of ["input", "compositionend"]) catcher.addEventListener(name, flushCatcher);
  frame.find(".screen").onclick = () => frame.screen || frame.focus();
}
