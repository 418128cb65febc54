import type { Input } from "../../stdio/stdio.js";
import type { Transcript } from "../../transcript/transcript.js";
import { Frame } from "./frame.js";
import { Stage } from "./stage.js";
import type { State } from "./state.js";

// Server-side rendering imports this file where there is no DOM.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<sample-run>`. docs/element.md is its reference. */
export class SampleRunElement extends Base {
  static observedAttributes = ["program", "src", "speed", "rows", "theme"];

  readonly #frame = new Frame(this, (action) => this.#current.attempt(action));
  #stage: Stage | undefined;

  connectedCallback(): void {
    if (!this.#stage) this.#load();
    this.#stage?.watchTheme();
  }

  disconnectedCallback(): void {
    // An element that is only being moved keeps its run.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#stage?.dispose();
      this.#stage = undefined;
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (!this.#stage || old === value) return;
    if (name === "program" || name === "src") this.#load();
    this.#stage.watchTheme();
    this.#frame.applyAttributes();
  }

  /** A `statechange` event follows each change. */
  get state(): State {
    return this.#frame.state;
  }

  /** The run so far, or the whole recording that is being replayed. */
  get transcript(): Transcript {
    return this.#stage?.recording?.transcript ?? { turns: [], output: "", ending: "wait" };
  }

  get duration(): number {
    return this.#frame.duration;
  }

  get currentTime(): number {
    return this.#frame.time;
  }

  set currentTime(seconds: number) {
    this.#frame.time = seconds;
    this.#current.attempt((session) => session.setTime(seconds));
  }

  play(): Promise<void> {
    return this.#current.attempt((session) => session.play());
  }

  pause(): void {
    if (this.#stage?.isInUse) this.#stage.attempt((session) => session.pause());
  }

  /** Shows the screen with `count` lines typed. Resolves once the visible rows are drawn. */
  async seek(count: number): Promise<void> {
    return this.#current.use((session) => session.seek(count));
  }

  /** Makes the program live at the point shown, and gives it the focus. */
  async takeOver(): Promise<void> {
    this.focus();
    return this.#current.use((session) => session.takeOver());
  }

  /** Goes back to the sample's first prompt or, without a sample, starts a fresh run. */
  restart(): Promise<void> {
    return this.#current.attempt((session) => session.reset());
  }

  /** Starts a fresh live run with these inputs typed ahead. */
  async start(inputs: readonly Input[] = [], seed?: number): Promise<void> {
    return this.#current.use((session) => session.start(inputs, seed));
  }

  async screenText(): Promise<string> {
    return this.#current.screenText();
  }

  async shareUrl(): Promise<string> {
    return this.#current.use((session) => session.shareUrl());
  }

  override focus(): void {
    this.#frame.focus();
  }

  get #current(): Stage {
    if (!this.#stage) throw new Error("this <sample-run> is not in a page");
    return this.#stage;
  }

  #load(): void {
    this.#stage?.dispose();
    this.#stage = new Stage(this, this.#frame, () => this.#load());
  }
}
