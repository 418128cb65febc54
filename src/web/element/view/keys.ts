// Decides what each key and paste means: typing, a player's shortcut, or the browser's own.

import type { Terminal } from "@xterm/xterm";
import { MAX_PASTE } from "../../../core/text/limits.js";
import type { Command, PlayerState, Press } from "../../../player/state.js";
import { SCROLLING } from "../loader/early-keys.js";
import type { Frame } from "../loader/frame.js";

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

const SHORTCUTS: Readonly<Record<string, Command>> = {
  " ": { type: "toggle" },
  ArrowLeft: { type: "previous" },
  ArrowRight: { type: "next" },
  Home: { type: "seek", stop: 0 },
  End: { type: "seek", stop: Infinity },
};

const SPEEDS = [0.5, 1, 1.5, 2, 4];
const SPEED_STEPS: Readonly<Record<string, 1 | -1>> = { ArrowUp: 1, ArrowDown: -1 };

/** Whether the key types a character or Enter. AltGr and a Mac's Option key do; Alt does not. */
function isText({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  const isShortcut = metaKey || (altKey ? /^[a-z\d ]$/i.test(key) : ctrlKey);
  return !isShortcut && /^(.|Enter)$/u.test(key);
}

/** Whether the key is an input method's. Safari ends a composition before its last key comes. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

export function nameOf({ key, code, ctrlKey, altKey, metaKey, shiftKey }: KeyboardEvent): string {
  if (metaKey || (shiftKey && ctrlKey)) return "";
  // On a layout without Latin letters, Ctrl+C is still the key where C would be.
  const letter = /^[^ -~]$/.test(key) ? code.slice(3) : key;
  const name = ctrlKey && letter.length === 1 ? letter.toLowerCase() : key;
  return (ctrlKey ? "Ctrl+" : "") + (altKey ? "Alt+" : "") + name;
}

/** Goes to the next speed up or down. */
export function changeSpeed({ host }: Frame, direction: 1 | -1, wraps = false): void {
  const { speed } = host;
  const next =
    direction > 0 ? SPEEDS.find((each) => each > speed) : SPEEDS.findLast((each) => each < speed);
  host.speed = next ?? (wraps ? Math.min(...SPEEDS) : speed);
}

/** Does what the key of that name does in a replay, and says whether it does anything. */
export function pressShortcut(frame: Frame, name: string): boolean {
  const [command, speedStep] = [SHORTCUTS[name], SPEED_STEPS[name]];
  if (command) frame.send(command);
  if (speedStep) changeSpeed(frame, speedStep);
  return !!(command ?? speedStep);
}

/** Empties a text area that takes the program's keys. */
export function takeText(target: EventTarget | null): string {
  if (!(target instanceof HTMLTextAreaElement) || target.readOnly) return "";
  const text = target.value;
  target.value = "";
  return text;
}

/** `terminal` gives the one on screen, if there is one. */
export function listenToKeys(
  frame: Frame,
  state: () => PlayerState,
  terminal: () => Terminal | undefined,
): void {
  const { host, root, catcher } = frame;
  const press = (key: Press): void => frame.send({ type: "press", key });
  const pressInTerminal = (key: Press): void => {
    // Focusing what has the focus would be a quarter of a key's work.
    if (!frame.focused?.matches(".xterm textarea")) frame.focus();
    press(key);
  };
  const type = (text: string): void => pressInTerminal({ text });
  root.onkeydown = null;
  // A click leaves the focus on a control, but the keys that follow are not meant for that one.
  let isClicked = !frame.focused?.matches(":focus-visible");
  root.addEventListener("pointerdown", () => (isClicked = true));
  root.addEventListener("keyup", ({ key }) => (isClicked &&= key !== "Tab"));

  /** Acts on the key, unless it is left to the browser. Says whether it did. */
  const handle = (event: KeyboardEvent, target: Element): boolean => {
    const name = nameOf(event);
    const { shows, showsOwnLine } = state();
    const isStray = isClicked && (name === " " || showsOwnLine) && target.matches(".bar > button");
    const isTerminal = isStray || target.localName === "textarea";
    // An empty Input field has nothing to select, and the Ctrl+C that follows would stop the run.
    const isEmptyField = target.matches(".field input") && !(target as HTMLInputElement).value;
    const shown = terminal();
    if (name === "Ctrl+a" && shown && (isTerminal || isEmptyField)) {
      shown.focus();
      shown.selectAll();
      return true;
    }
    const isButton = !isStray && target.matches("button, summary, a, b");
    const pressesButton = isButton && /^( |Enter)$/.test(name);
    const scrollsPage = frame.text.contains(target) && SCROLLING.test(name);
    if (pressesButton || scrollsPage || target.closest(".copy, label")) return false;

    const isTyping = isTerminal && (shows === "run" || (target === catcher && !!host.program));
    const editing = EDITING[name];
    if (!isTyping && !target.closest(".menu") && pressShortcut(frame, name)) return true;
    if (editing === "interrupt" && shown?.hasSelection()) {
      // The browser copies it. With the selection gone, the next Ctrl+C stops the program.
      root.addEventListener("copy", () => shown.clearSelection(), { once: true });
      return false;
    }
    if (editing && showsOwnLine && target.closest(".bar > button, .track"))
      pressInTerminal(editing);
    else if (editing && isTerminal) press(editing);
    else if (host.program && isText(event)) type(event.key === "Enter" ? "\n" : event.key);
    else return false;
    return true;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    // xterm.js leaves a selection in its text area, for the browser to copy.
    if (!event.isComposing && !event.ctrlKey && !event.metaKey) takeText(event.target);
    if (isComposing(event) || !handle(event, event.target as Element)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("keydown", onKeyDown, true);

  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTooLong = new Blob([text]).size > MAX_PASTE;
    if (!isTooLong && (event.target as Element).closest("label")) return;
    event.preventDefault();
    event.stopPropagation();
    if (isTooLong) frame.say("That paste is over the limit of 1 MB, and was not typed.", true);
    else if (host.program) type(text);
  };
  root.addEventListener("paste", onPaste, true);

  // Text that comes without a key: an input method's, dictation, an emoji picker.
  const onInput = (event: Event): void => {
    const text = (event as InputEvent).isComposing ? "" : takeText(event.target);
    if (text) press({ text });
  };
  for (const name of ["input", "compositionend"]) root.addEventListener(name, onInput, true);
}
