// Below the terminal: how the program ended, the ways back, the native field and the live region.

import { plainText } from "../../text/controls.js";
import { create, find } from "../dom.js";
import type { Frame } from "../element/frame.js";
import { nameOf, type Press } from "../element/keys.js";
import { VERBATIM } from "../element/markup.js";
import type { Scene } from "./scene.js";

const MAX_ANNOUNCED = 4000;
const MAX_LOG = 100;

const SIGNALS: Readonly<Record<string, Press>> = { "Ctrl+d": "eof", "Ctrl+c": "interrupt" };

const MARKUP =
  '<span class="hint" aria-hidden="true"></span>' +
  `<label class="field">Input<input part="field" enterkeyhint="send" ${VERBATIM}></label>` +
  '<button class="main">Restart</button><button class="back">Back to the sample</button>' +
  '<div class="log" role="log" aria-live="polite" aria-label="Program output"></div>';

export class Footer {
  /** The way in for screen readers and phone keyboards, which xterm.js serves badly. */
  readonly field: HTMLInputElement;
  readonly #foot: HTMLElement;
  readonly #log: HTMLElement;
  readonly #ending = create("span", { className: "ending" });

  constructor(private readonly frame: Frame) {
    this.#foot = frame.find(".foot");
    this.#foot.insertAdjacentHTML("beforeend", MARKUP);
    find(this.#foot, "p").append(this.#ending);
    this.#log = find(this.#foot, ".log");
    this.field = find(this.#foot, "input");
    find(this.#foot, ".main").onclick = () => frame.command("restart");
    find(this.#foot, ".back").onclick = () => frame.act((session) => session.reset());
    this.field.onkeydown = (event) => this.#onKey(event);
    this.field.onpaste = (event) => this.#onPaste(event);
  }

  /** `isAway`: there is a sample, and something else is on screen. */
  render({ isLive, ending = "" }: Scene["status"], isAway: boolean): void {
    const { program } = this.frame;
    const replayHint = `Space plays · ← → step${program ? " · type to take over" : ""}`;
    find(this.#foot, ".hint").textContent = isLive
      ? "Ctrl+C stops · Ctrl+D ends input"
      : replayHint;
    if (this.#ending.textContent !== ending) this.#ending.textContent = ending;
    find(this.#foot, ".main").hidden = !ending;
    find(this.#foot, ".back").hidden = !isAway;
  }

  announce(output: string): void {
    // A rule of dashes would be read out one by one.
    const text = plainText(output.slice(-MAX_ANNOUNCED)).replace(/^ *([-=_*~])\1{3,} *$/gm, "");
    if (text.trim()) this.#log.append(create("div", {}, text.trim()));
    if (this.#log.childElementCount > MAX_LOG) this.#log.firstElementChild?.remove();
  }

  clearLog(): void {
    this.#log.replaceChildren();
  }

  dispose(): void {
    this.#ending.remove();
    for (const added of this.#foot.querySelectorAll(":scope > :not(p)")) added.remove();
  }

  #onKey(event: KeyboardEvent): void {
    const name = event.isComposing ? "" : nameOf(event);
    const key = this.field.value ? undefined : SIGNALS[name];
    if (name === "Enter") this.#send(`${this.field.value}\n`);
    else if (key) this.frame.act((session) => session.press(key));
    else return;
    event.preventDefault();
  }

  /** The field itself would turn pasted line breaks into spaces. */
  #onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\r\n]/.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.field;
    this.#send(value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? 0));
  }

  /** Sends the whole lines, and leaves the rest in the field. */
  #send(text: string): void {
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    this.field.value = text.slice(end);
    this.frame.act((session) => session.press({ text: text.slice(0, end) }));
  }
}
