import type { Input } from "../../stdio/stdio.js";
import type { Transcript } from "../../transcript/transcript.js";
import { Frame } from "./frame.js";
import { Stage } from "./stage.js";
import type { State } from "./state.js";
import { watchTheme } from "./theme.js";
import { inTurn } from "./turns.js";

// Server-side rendering imports this file where there is no DOM.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<sample-run>`. docs/element.md is its reference. */
export class SampleRunElement extends Base {
  static observedAttributes = ["program", "src", "speed", "rows"];

  #frame: Frame | undefined;
  #stage: Stage | undefined;
  #stopTheme: (() => void) | undefined;
  #isDark = false;

  connectedCallback(): void {
    if (!this.firstElementChild || this.autofocus || this.#stage) this.#loaded();
    else {
      // The children show meanwhile. Reading the theme lays out the sample before this one.
      inTurn(() => this.isConnected && this.#watchTheme());
      inTurn(() => this.#loaded());
    }
  }

  disconnectedCallback(): void {
    this.#stopTheme?.();
    this.#stopTheme = undefined;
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
    this.#stage.frame.applyAttributes();
  }

  /** A `statechange` event follows each change. */
  get state(): State {
    return this.#loaded()?.frame.state ?? "loading";
  }

  /** The run so far, or the whole recording that is being replayed. */
  get transcript(): Transcript {
    return this.#loaded()?.recording?.transcript ?? { turns: [], output: "", ending: "wait" };
  }

  get duration(): number {
    return this.#loaded()?.frame.duration ?? 0;
  }

  get currentTime(): number {
    return this.#loaded()?.frame.time ?? 0;
  }

  set currentTime(seconds: number) {
    this.#current.frame.time = seconds;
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
    this.#loaded()?.frame.focus();
  }

  get #current(): Stage {
    const stage = this.#loaded();
    if (!stage) throw new Error("this <sample-run> is not in a page");
    return stage;
  }

  #loaded(): Stage | undefined {
    if (!this.isConnected) return this.#stage;
    this.#watchTheme();
    if (!this.#stage) this.#load();
    return this.#stage;
  }

  #watchTheme(): void {
    this.#stopTheme ??= watchTheme(this, (isDark) => {
      this.#isDark = isDark;
      this.#frame?.root.classList.toggle("dark", isDark);
    });
  }

  #load(): void {
    this.#stage?.dispose();
    this.#frame ??= new Frame(this, (action) => this.#current.attempt(action));
    this.#frame.root.classList.toggle("dark", this.#isDark);
    this.#stage = new Stage(this, this.#frame, () => this.#load());
  }
}
