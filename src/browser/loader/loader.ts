import { stopsOf } from "../../player/pacing.js";
import type { Status } from "../../player/state.js";
import { isBuiltIn } from "../../run/load.js";
import { messageOf } from "../../text/errors.js";
import { isCast } from "../../transcript/cast.js";
import type { Recording } from "../../transcript/recording.js";
import { parseText } from "../../transcript/text.js";
import { prefersLessMotion } from "../dom.js";
import type { WithAttributes } from "./attributes.js";
import type { LoadedView, Parts } from "./contract.js";
import { type Action, Frame } from "./frame.js";
import { inlineText } from "./inline.js";
import { listenToKeys } from "./keys.js";
import { drawText } from "./static-text.js";

type Sample = Status & { recording: Recording };

const LOADING: Status = { phase: "loading", stops: [0], time: 0 };

/**
 * Shows an element's sample as static text, and loads the View at the first use. It lasts until
 * the sample or the program changes, or the element leaves the page.
 */
export class Loader {
  readonly frame: Frame;
  #status = LOADING;
  #error: unknown;
  #view: LoadedView | undefined;
  #loading: Promise<LoadedView> | undefined;
  #isDisposed = false;
  readonly #observers: { disconnect(): void }[] = [];
  readonly #ready: Promise<void>;

  /** `onEdit` is called when the transcript inside the element changes. */
  constructor(
    private readonly host: WithAttributes,
    private readonly parts: Parts,
    private readonly onEdit: () => void,
  ) {
    this.frame = new Frame(host, (action) => this.attempt(action));
    listenToKeys(this.frame, () => !!this.status.isLive);
    this.#ready = this.#open();
  }

  get status(): Status {
    return this.#view?.state ?? this.#status;
  }

  get isInUse(): boolean {
    return !!this.#loading;
  }

  /** Acts on the View, loading it first if need be. Calls keep their order. */
  async use<T>(act: (view: LoadedView) => Promise<T>): Promise<T> {
    this.#loading ??= this.#loadView();
    const view = this.#view ?? (await this.#loading);
    this.#requireCurrent();
    return act(view);
  }

  async dispatch(action: Action): Promise<void> {
    if (action.type === "openFile") {
      const { readFile } = await this.parts.load("files");
      const { recording } = await readFile(action.file, (text) => this.#parse(text));
      return this.dispatch({ type: "open", name: action.file.name, recording });
    }
    // Keys that are typed while the View loads must already land here.
    if (action.type === "takeOver") this.frame.focus();
    if (action.type === "setTime") this.#status = { ...this.#status, time: action.time };
    return this.use((view) => view.dispatch(action));
  }

  /** As `dispatch`, but a failure becomes a message in the element. */
  attempt(action: Action): Promise<void> {
    return this.dispatch(action).catch((error) => this.frame.say(messageOf(error), true));
  }

  async screenText(): Promise<string> {
    await this.#ready;
    if (this.status.phase === "loading" && !this.isInUse) {
      // Only a built-in program is sure to reach a prompt, which a reset waits for.
      await this.attempt({ type: isBuiltIn(this.host.program) ? "reset" : "play" });
    }
    await this.#loading?.catch(() => {});
    const text = await this.#view?.screenText();
    this.#requireCurrent();
    return text ?? this.frame.text.textContent;
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const observer of this.#observers) observer.disconnect();
    this.#view?.dispose();
    this.frame.render(LOADING);
  }

  async #open(): Promise<void> {
    const { host, frame } = this;
    // The parser adds the children after it connects the element.
    if (document.readyState === "loading") {
      await new Promise((done) =>
        document.addEventListener("readystatechange", done, { once: true }),
      );
    }
    if (this.#isDisposed) return;
    const inline = inlineText(host);
    const children = new MutationObserver(() => inlineText(host) !== inline && this.onEdit());
    children.observe(host, { childList: true, subtree: true, characterData: true });
    this.#observers.push(children);

    try {
      if (host.src) this.#show(await this.#fetch(host.src));
      else if (inline) this.#show(staticStatus(inline));
      else if (!host.program) throw new Error("Set program or src, or put a transcript inside.");
    } catch (error) {
      this.#error = error;
      this.#show({ ...LOADING, phase: "failed" });
      frame.say(messageOf(error), true);
      return;
    }
    const starts = !this.#status.recording || (host.autoplay && !prefersLessMotion());
    if (this.#isDisposed || !starts) return;
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      sight.disconnect();
      if (!this.isInUse) this.attempt({ type: "play" });
    });
    sight.observe(host);
    this.#observers.push(sight);
  }

  async #fetch(src: string): Promise<Status> {
    const response = fetch(src);
    const [files] = await Promise.all([this.parts.load("files"), response.catch(() => {})]);
    return files.fetchFile(src, (text) => this.#parse(text), response);
  }

  async #parse(text: string): Promise<Sample> {
    if (!isCast(text)) return staticStatus(text);
    const { parseRecording, pacingOf } = await this.parts.load("cast");
    const recording = parseRecording(text);
    return { phase: "static", recording, stops: pacingOf(recording).stops, time: 0 };
  }

  #show(status: Status): void {
    if (this.#isDisposed) return;
    const { host, frame } = this;
    const { recording } = status;
    this.#status = status;
    frame.render(status);
    if (!recording) return;
    drawText(frame.text, recording.transcript, !host.src);
    // With autofocus, Space should play the sample, where the catcher would type it.
    if (frame.focused === frame.catcher && !this.isInUse) frame.text.focus({ preventScroll: true });
    if (recording.cast?.notice) frame.say(`${host.src}: ${recording.cast.notice}`);
  }

  async #loadView(): Promise<LoadedView> {
    const { host, frame, parts } = this;
    try {
      // The game comes along, so that it starts at once. If it cannot, its run will say why.
      const game = isBuiltIn(host.program) && parts.load("game").catch(() => {});
      const [{ View }] = await Promise.all([parts.load("terminal"), game, this.#ready]);
      this.#requireCurrent();
      this.#view = new View(frame, parts, { ...this.#status, time: 0 }, this.#error);
      return this.#view;
    } catch (error) {
      this.#requireCurrent();
      this.#loading = undefined;
      if (!this.#status.recording) this.#show({ ...LOADING, phase: "failed" });
      throw new Error(`The terminal could not be loaded: ${messageOf(error)}`);
    }
  }

  #requireCurrent(): void {
    if (this.#isDisposed) throw new Error("the element was changed or removed meanwhile");
  }
}

function staticStatus(text: string): Sample {
  const transcript = parseText(text);
  return { phase: "static", recording: { transcript }, stops: stopsOf(transcript), time: 0 };
}
