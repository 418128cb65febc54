// The element's shadow tree: the controls, the static text, the place for a terminal, the status.

import { create, find, onFileDrop, styleSheet } from "../dom.js";
import type { Screen } from "../terminal/screen.js";
import type { Session } from "../terminal/session.js";
import css from "./frame.css";
import { listenToKeys } from "./keys.js";
import { type Command, MARKUP } from "./markup.js";
import type { State } from "./state.js";

/** What the controls and the status line show. */
export interface Status {
  readonly state: State;
  readonly stops: readonly number[];
  readonly time: number;
  /** A program, rather than a recording, is on screen. */
  readonly isLive?: boolean;
}

const SPEEDS = [0.5, 1, 1.5, 2, 4];
const MAX_ROWS = 500;
const MAX_MARKS = 200;

let sheet: CSSStyleSheet | undefined;

export class Frame {
  readonly shadow: ShadowRoot;
  readonly root: HTMLElement;
  readonly poster: HTMLElement;
  /** Takes the keys until there is a terminal to take them. */
  readonly catcher: HTMLTextAreaElement;
  screen: Screen | undefined;
  state: State = "loading";
  isLive = false;
  time = 0;
  stops: readonly number[] = [];

  /** `act` does something to the session, and shows its error if it fails. */
  constructor(
    readonly host: HTMLElement,
    readonly act: (action: (session: Session) => unknown) => void,
  ) {
    sheet ??= styleSheet(css);
    this.shadow = host.attachShadow({ mode: "open" });
    this.shadow.adoptedStyleSheets = [sheet];
    this.shadow.innerHTML = MARKUP;
    this.root = this.find(".frame");
    this.poster = this.find(".poster");
    this.catcher = this.find(".catcher");

    for (const button of this.root.querySelectorAll<HTMLElement>("[data-do]")) {
      button.onclick = () => this.command(button.dataset.do as Command);
    }
    this.find(".speed").onclick = () => this.changeSpeed(1, true);
    const scrubber = this.find<HTMLInputElement>(".track input");
    scrubber.oninput = () => {
      const time = Number(scrubber.value);
      act((session) => session.setTime(time));
    };
    onFileDrop(this.root, (file) => act((session) => session.open(file)));
    listenToKeys(this);
  }

  get program(): string | undefined {
    return this.host.getAttribute("program") || undefined;
  }

  get speed(): number {
    const speed = Number(this.host.getAttribute("speed"));
    return speed > 0 && speed < Infinity ? speed : 1;
  }

  get rows(): number | undefined {
    const rows = Math.floor(Number(this.host.getAttribute("rows")));
    return rows > 0 ? Math.min(rows, MAX_ROWS) : undefined;
  }

  get duration(): number {
    return this.stops.at(-1) ?? 0;
  }

  find<Found extends Element = HTMLElement>(selector: string): Found {
    return find<Found>(this.shadow, selector);
  }

  command(command: Command): void {
    if (command === "takeOver") this.focus();
    this.act((session) => session[command]());
  }

  changeSpeed(direction: 1 | -1, wraps = false): void {
    const { speed } = this;
    const next =
      direction > 0 ? SPEEDS.find((each) => each > speed) : SPEEDS.findLast((each) => each < speed);
    this.host.setAttribute("speed", String(next ?? (wraps ? SPEEDS[0] : speed)));
  }

  focus(): void {
    if (this.screen) this.screen.focus();
    else this.catcher.focus({ preventScroll: true });
  }

  reset(): void {
    this.poster.replaceChildren();
    this.say("");
    this.applyAttributes();
    this.render({ state: "loading", stops: [0], time: 0 });
  }

  applyAttributes(): void {
    const speed = this.find(".speed");
    speed.textContent = `${this.speed}×`;
    speed.ariaLabel = `Speed: ${this.speed}×`;
    this.root.classList.toggle("runs", !!this.program);
    this.root.classList.toggle("rows", !!this.rows);
    this.root.style.setProperty("--rows", String(this.rows ?? 24));
    this.screen?.fit();
  }

  /** Shows a message until the next one, or until something else is put on screen. */
  say(message: string, isError = false): void {
    const notice = this.find(".notice");
    notice.textContent = message;
    notice.classList.toggle("error", isError);
  }

  render({ state, stops, time, isLive = false }: Status): void {
    const hasChanged = state !== this.state;
    this.state = state;
    this.time = time;
    this.isLive = isLive;
    if (stops !== this.stops) this.#mark(stops);

    this.root.dataset.state = state;
    // Hidden this way, the static text is still found by the browser's search.
    if (state === "static") this.poster.hidden = false;
    else if (hasChanged) this.poster.setAttribute("hidden", "until-found");
    this.poster.tabIndex = state === "static" ? 0 : -1;
    // A listener may call the element, which must be whole again by then.
    if (hasChanged) queueMicrotask(() => this.host.dispatchEvent(new Event("statechange")));
  }

  #mark(stops: readonly number[]): void {
    this.stops = stops;
    this.find<HTMLInputElement>(".track input").max = String(this.duration);
    const every = Math.ceil(stops.length / MAX_MARKS);
    const marks = stops.slice(0, -1).filter((_, index) => index % every === 0);
    this.find("datalist").replaceChildren(
      ...marks.map((time) => create("option", { value: String(time) })),
    );
  }
}
