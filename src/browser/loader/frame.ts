import type { Command, Status } from "../../player/state.js";
import { create, find, onFileDrop, styleSheet } from "../dom.js";
import type { WithAttributes } from "./attributes.js";
import css from "./frame.css";
import markup from "./frame.html" with { type: "text" };

export type Action = Command | { type: "menu" } | { type: "openFile"; file: File };

const SPEEDS = [0.5, 1, 1.5, 2, 4];
const MAX_MARKS = 200;

let sheet: CSSStyleSheet | undefined;

/** The element's shadow tree: the controls, the static text, room for a terminal, the status. */
export class Frame {
  readonly shadow: ShadowRoot;
  readonly root: HTMLElement;
  readonly text: HTMLElement;
  /** Takes the keys until there is a terminal to take them. */
  readonly catcher: HTMLTextAreaElement;
  terminal: { readonly hasSelection: boolean; focus(): void; fit(): void } | undefined;
  #marked: Status["stops"] | undefined;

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
    this.root = find(this.shadow, ".frame");
    this.text = this.find(".poster");
    this.catcher = this.find(".catcher");

    this.root.onclick = ({ target }) => {
      const type = (target as Element).closest<HTMLElement>("[data-do]")?.dataset.do;
      if (type) send({ type } as Action);
    };
    this.find(".speed").onclick = () => this.changeSpeed(1, true);
    const slider = this.find<HTMLInputElement>(".track input");
    slider.oninput = () => send({ type: "setTime", time: slider.valueAsNumber });
    onFileDrop(this.root, (file) => send({ type: "openFile", file }));
    this.applyAttributes();
    if (takesFocus) this.focus();
  }

  get focused(): Element | null {
    return this.shadow.activeElement;
  }

  find<Found extends Element = HTMLElement>(selector: string): Found {
    return find<Found>(this.root, selector);
  }

  focus(): void {
    if (this.terminal) this.terminal.focus();
    else this.catcher.focus({ preventScroll: true });
  }

  changeSpeed(direction: 1 | -1, wraps = false): void {
    const { speed } = this.host;
    const next =
      direction > 0 ? SPEEDS.find((each) => each > speed) : SPEEDS.findLast((each) => each < speed);
    this.host.speed = next ?? (wraps ? Math.min(...SPEEDS) : speed);
  }

  applyAttributes(): void {
    const { program, rows, speed } = this.host;
    Object.assign(this.find(".speed"), { textContent: `${speed}×`, ariaLabel: `Speed: ${speed}×` });
    this.root.classList.toggle("runs", !!program);
    this.root.classList.toggle("rows", !!rows);
    this.root.style.setProperty("--rows", String(rows || 24));
    this.terminal?.fit();
  }

  /** Shows a message until the next one. */
  say(message: string, isError = false): void {
    const notice = this.find(".notice");
    notice.textContent = message;
    notice.classList.toggle("error", isError);
  }

  render({ phase, stops }: Status): void {
    if (stops !== this.#marked) this.#mark(stops);
    if (phase === this.root.dataset.state) return;
    this.root.dataset.state = phase;
    // Hidden this way, the static text is still found by the browser's search.
    if (phase === "static") this.text.hidden = false;
    else this.text.setAttribute("hidden", "until-found");
    this.text.tabIndex = phase === "static" ? 0 : -1;
    // A listener may call the element, which must be whole again by then.
    queueMicrotask(() => this.host.dispatchEvent(new Event("statechange")));
  }

  #mark(stops: readonly number[]): void {
    this.#marked = stops;
    this.find<HTMLInputElement>(".track input").max = String(stops.at(-1));
    const every = Math.ceil(stops.length / MAX_MARKS);
    const marks = stops.slice(0, -1).filter((_, index) => index % every === 0);
    this.find("datalist").replaceChildren(
      ...marks.map((time) => create("option", { value: String(time) })),
    );
  }
}
