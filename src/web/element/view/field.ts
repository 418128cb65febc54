// The Input field: the way in for screen readers and phone keyboards, which xterm.js serves badly.

import type { Press } from "../../../player/state.js";
import { isComposing, nameOf } from "./keys.js";

const SIGNALS: Readonly<Record<string, Press>> = { "Ctrl+d": "eof", "Ctrl+c": "interrupt" };

/**
 * There is one line being typed. While the field has the focus it holds that line, where a phone's
 * keyboard can erase it; otherwise the run does. `onFocus` should move it into the field.
 */
export function listenToField(
  field: HTMLInputElement,
  press: (key: Press) => void,
  onFocus: () => void,
): void {
  /** Sends the text up to `end`, and leaves the rest in the field. */
  const send = (text: string, end = text.length): void => {
    field.value = text.slice(end);
    press({ text: text.slice(0, end) });
  };
  field.onfocus = onFocus;
  field.onblur = () => field.value && send(field.value);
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
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = field;
    const text = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
    send(text, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
  };
}
