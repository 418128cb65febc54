import type { Input } from "../../../core/stdio/stdio.js";
import type { Phase } from "../../../player/phase.js";
import type { Command, Status } from "../../../player/state.js";
import { create, find, onFileDrop, styleSheet } from "../../dom.js";
import type { WithAttributes } from "./attributes.js";
import css from "./frame.css";
import markup from "./frame.html" with { type: "text" };

/** What a visitor asks for: a Player's Command, or what takes a page to do. */
export type Action =
  | Command
  /** What an element does by itself on coming into view, unless it has been used already. */
  | { type: "begin" }
  /** Loads what is missing, does what could not be done without it, and takes the text typed. */
  | { type: "retry" }
  | { type: "speed" | "menu" | "files" | "arguments" | "stop" }
  /** Takes the place of the line being typed, and is entered. */
  | { type: "answer"; input: Input }
  /** Takes the program from another URL. A live run starts again, with its inputs. */
  | { type: "changeProgram"; url: string }
  | { type: "shortcut"; key: string }
  | { type: "openFile"; file: File };

/** A shorter wait is not worth a message. */
const PATIENCE_MS = 500;

let sheet: CSSStyleSheet | undefined;

/** The element's shadow tree: the controls, the static text, room for a terminal, the status. */
export class Frame {
  readonly shadow: ShadowRoot;
  /** Holds the element's place in the page. */
  readonly box: HTMLElement;
  readonly root: HTMLElement;
  readonly text: HTMLElement;
  /** Takes the keys while there is no terminal to take them. */
  readonly catcher: HTMLTextAreaElement;
  /** Shows what the catcher holds. */
  readonly draft = create("b", { className: "draft" });
  terminal: { focus(): void; fit(): void } | undefined;
  /** A value of `rows` that is not applied yet, since that would move what is being read. */
  deferredRows = 0;
  #waiting = "";
  #phase: Phase = "loading";

  /** Replaces whatever the host's shadow tree holds. */
  constructor(
    readonly host: WithAttributes,
    readonly send: (action: Action) => void,
  ) {
    sheet ??= styleSheet(css);
    this.shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    const takesFocus = host.autofocus || !!this.focused;
    this.shadow.adoptedStyleSheets = [sheet];
    this.shadow.innerHTML = markup;
    this.box = find(this.shadow, ".box");
    this.root = this.find(".frame");
    this.text = this.find(".poster");
    this.catcher = this.find(".catcher");

    this.root.onclick = ({ target }) => {
      const type = (target as Element).closest<HTMLElement>("[data-do]")?.dataset.do;
      if (type) send({ type } as Action);
    };
    const slider = this.find<HTMLInputElement>(".track input");
    slider.oninput = () => send({ type: "setTime", time: slider.valueAsNumber });
    onFileDrop(this.root, (file) => send({ type: "openFile", file }));
    this.applyAttributes();
    if (takesFocus) this.focus();
  }

  get focused(): Element | null {
    return this.shadow.activeElement;
  }

  /** 0 if the height is not set that way. */
  get rows(): number {
    return this.host.rows === this.deferredRows ? 0 : this.host.rows;
  }

  find<Found extends Element = HTMLElement>(selector: string): Found {
    return find<Found>(this.box, selector);
  }

  focus(): void {
    if (this.terminal) this.terminal.focus();
    else this.catcher.focus({ preventScroll: true });
  }

  applyAttributes(): void {
    const { program, speed, check } = this.host;
    const { rows } = this;
    Object.assign(this.find(".speed"), { textContent: `${speed}×`, ariaLabel: `Speed: ${speed}×` });
    this.find<HTMLAnchorElement>("a").href = check;
    this.box.classList.toggle("checks", !!check);
    this.box.classList.toggle("runs", !!program);
    this.box.classList.toggle("rows", !!rows);
    this.box.style.setProperty("--rows", String(rows || ""));
    this.terminal?.fit();
  }

  /** Shows a message until the next one. */
  say(message: string, isError = false): void {
    const notice = this.find(".notice");
    notice.textContent = message;
    notice.classList.toggle("error", isError);
  }

  /** Says what is being waited for or, without a message, that the wait is over. */
  wait(message = ""): void {
    const show = (): void => {
      this.find(".waiting").textContent = this.#waiting;
    };
    this.#waiting = message;
    if (message) setTimeout(show, PATIENCE_MS);
    else show();
  }

  render({ phase, stops, recording }: Status): void {
    this.box.classList.toggle("blank", !recording);
    this.find<HTMLInputElement>(".track input").max = String(stops.at(-1));
    if (phase === this.#phase) return;
    this.#phase = phase;
    // A listener may call the element, which must be whole again by then.
    queueMicrotask(() => this.host.dispatchEvent(new Event("statechange")));
  }
}
