import type { Input } from "../../../core/stdio/stdio.js";
import type { Transcript } from "../../../core/transcript/transcript.js";
import type { Phase } from "../../../player/phase.js";
import type { Place } from "../../../player/state.js";
import { WithAttributes } from "./attributes.js";
import type { LoadPart } from "./contract.js";
import type { Action } from "./frame.js";
import { Loader } from "./loader.js";
import { watchTheme } from "./theme.js";

/** Whoever has seen a page for longer has begun to read it. */
const GLANCE_MS = 1000;

let loadPart: LoadPart;

let turns: Promise<unknown> = Promise.resolve();

/** Runs each action in a task of its own, one after another, so that the page gets turns too. */
function inTurn(action: () => unknown): void {
  turns = turns.then(() => new Promise((done) => setTimeout(done)));
  turns.then(action);
}

/** @internal Defines <sample-run>, unless another copy of the script already has. */
export function register(load: LoadPart): void {
  loadPart = load;
  const isTooOld = !("adoptedStyleSheets" in document && CSS.supports("selector(:has(a))"));
  const [paint] = performance.getEntriesByType("paint");
  const isLate = paint && performance.now() - paint.startTime > GLANCE_MS;
  for (const host of document.querySelectorAll("sample-run")) {
    if (isTooOld) host.append("This browser is too old to play or run this sample.");
    else host.wasRead = isLate;
  }
  if (!isTooOld && !customElements.get("sample-run")) {
    customElements.define("sample-run", SampleRunElement);
  }
}

/** `<sample-run>`. docs/element.md is its reference. */
export class SampleRunElement extends WithAttributes {
  // A static field would be a syntax error in a browser that is to be told it is too old.
  static get observedAttributes(): string[] {
    return ["program", "src", "isolate", "edit", "speed", "rows", "check"];
  }

  #loader: Loader | undefined;
  #stopTheme: (() => void) | undefined;
  #isDark = false;

  connectedCallback(): void {
    this.adoptEarlyProperties();
    if (!this.firstElementChild || this.autofocus || this.#loader) this.#loaded();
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
    queueMicrotask(() => this.isConnected || this.#unload());
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (/speed|rows|check/.test(name)) this.#loader?.frame.applyAttributes();
    else this.#unload();
  }

  /** A `statechange` event follows each change. */
  get state(): Phase {
    return this.#loaded()?.status.phase ?? "loading";
  }

  /** The run so far, or the whole recording that is being replayed. */
  get transcript(): Transcript {
    const recording = this.#loaded()?.status.recording;
    return recording?.transcript ?? { turns: [], output: "", ending: "wait" };
  }

  get duration(): number {
    return this.#loaded()?.status.stops.at(-1) ?? 0;
  }

  get currentTime(): number {
    return this.#loaded()?.status.time ?? 0;
  }

  set currentTime(time: number) {
    this.send({ type: "setTime", time });
  }

  play(): Promise<void> {
    return this.send({ type: "play" });
  }

  pause(): void {
    if (this.#loader?.isInUse) this.#loader.attempt({ type: "pause" });
  }

  /** Shows the screen with `count` lines typed. Resolves once the visible rows are drawn. */
  async seek(count: number): Promise<void> {
    return this.#current.dispatch({ type: "seek", stop: count });
  }

  /** Makes the program live at the point shown, and gives it the focus. */
  async takeOver(): Promise<void> {
    return this.#current.dispatch({ type: "takeOver" });
  }

  /** Goes back to the sample's first prompt or, without a sample, starts a fresh run. */
  restart(): Promise<void> {
    return this.send({ type: "reset" });
  }

  /** Starts a fresh live run with these inputs typed ahead. `argv` is by default the sample's. */
  start(inputs?: readonly Input[], seed?: number, argv?: string): Promise<void>;
  /** @internal For a check, in which no sleep takes any time. */
  start(
    inputs: Input[],
    seed: number | undefined,
    argv: string | undefined,
    isUnpaced: true,
  ): Promise<void>;
  async start(
    inputs: readonly Input[] = [],
    seed?: number,
    argv?: string,
    isUnpaced?: true,
  ): Promise<void> {
    return this.#current.dispatch({ type: "start", inputs, seed, argv, isUnpaced });
  }

  async screenText(): Promise<string> {
    return this.#current.screenText();
  }

  async shareUrl(): Promise<string> {
    return this.#current.use((view) => view.shareUrl());
  }

  /** @internal What is on screen, once the element has been used, for the action "restore". */
  get place(): Place | undefined {
    return this.#loader?.view?.place;
  }

  /** @internal For our own pages. A failure becomes a message in the element. */
  send(action: Action): Promise<void> {
    return this.#current.attempt(action);
  }

  override focus(): void {
    this.#loaded()?.frame.focus();
  }

  get #current(): Loader {
    const loader = this.#loaded();
    if (!loader) throw new Error("this <sample-run> is not in a page");
    return loader;
  }

  #loaded(): Loader | undefined {
    if (!this.isConnected) return this.#loader;
    this.#watchTheme();
    this.#loader ??= new Loader(this, loadPart, () => this.#unload());
    this.#loader.frame.root.classList.toggle("dark", this.#isDark);
    return this.#loader;
  }

  /** Loads again a moment later, so that changes made together cost one load. */
  #unload(): void {
    if (!this.#loader) return;
    this.#loader.dispose();
    this.#loader = undefined;
    queueMicrotask(() => this.#loaded());
  }

  #watchTheme(): void {
    this.#stopTheme ??= watchTheme(this, (isDark) => {
      this.#isDark = isDark;
      this.#loader?.frame.root.classList.toggle("dark", isDark);
    });
  }
}
