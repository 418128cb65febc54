// The Input field: the way in for screen readers and phone keyboards, which xterm.js serves badly.

import type { Press } from "../../../player/state.js";
import { isComposing, nameOf } from "./keys.js";

const SIGNALS: Readonly<Record<string, Press>> = { "Ctrl+d": "eof", "Ctrl+c": "interrupt" };

export function listenToField(field: HTMLInputElement, press: (key: Press) => void): void {
  /** Sends the whole lines, and leaves the rest in the field. */
  const send = (text: string): void => {
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    field.value = text.slice(end);
    press({ text: text.slice(0, end) });
  };
  field.onkeydown = (event) => {
    const name = isComposing(event) ? "" : nameOf(event);
    const signal = field.value ? undefined : SIGNALS[name];
    if (name === "Enter") send(`${field.value}\n`);
    else if (signal) press(signal);
    else return;
    event.preventDefault();
  };
  // The field itself would turn pasted line breaks into spaces.
  field.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = field;
    send(value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? 0));
  };
}
