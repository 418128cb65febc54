import { messageOf } from "../../../core/text/errors.js";
import { ScanError, scanText } from "../../../core/transcript/scan.js";
import { isBuiltIn } from "../../../languages/load.js";
import type { Status } from "../../../player/state.js";
import { stopsOf } from "../../../player/stops.js";
import { prefersLessMotion } from "../../dom.js";
import type { WithAttributes } from "./attributes.js";
import { keepBox } from "./box.js";
import type { LoadedView, LoadPart } from "./contract.js";
import { catchKeys, leavePrompt } from "./early-keys.js";
import { type Action, Frame } from "./frame.js";
import { drawText, inlineText } from "./static-text.js";

const LOADING: Status = { phase: "loading", stops: [0], time: 0 };

/**
 * Shows an element's sample as static text, and loads the View at the first use. It lasts until
 * the sample or the program changes, or the element leaves the page.
 */
export class Loader {
  readonly frame: Frame;
  view: LoadedView | undefined;
  #status = LOADING;
  /** Why there is no sample, if there should be one. */
  #error: unknown;
  #loading: Promise<LoadedView> | undefined;
  /** What could not be done since the View did not load. The next action does it first. */
  readonly #missed: Action[] = [];
  #isDisposed = false;
  readonly #observers: { disconnect(): void }[] = [];
  readonly #ready: Promise<void>;

  /** `onEdit` is called when the transcript inside the element changes. */
  constructor(
    private readonly host: WithAttributes,
    private readonly load: LoadPart,
    private readonly onEdit: () => void,
  ) {
    this.frame = new Frame(host, (action) => {
      if (!this.view) leavePrompt(this.frame, action);
      this.attempt(action);
    });
    catchKeys(this.frame);
    this.#ready = this.#open();
  }

  get status(): Status {
    return this.view?.state ?? this.#status;
  }

  get isInUse(): boolean {
    return !!this.#loading;
  }

  /** Acts on the View, loading it first if need be. Calls keep their order. */
  async use<T>(act: (view: LoadedView) => Promise<T>, needsSample = true): Promise<T> {
    this.#loading ??= this.#loadView(needsSample);
    const view = this.view ?? (await this.#loading);
    this.#requireCurrent();
    return act(view);
  }

  dispatch(action: Action): Promise<void> {
    for (const missed of this.#missed.splice(0)) this.attempt(missed);
    // Keys that are typed while the View loads must already land here.
    if (action.type.startsWith("takeOver")) this.frame.focus();
    if (action.type === "setTime") this.#status = { ...this.#status, time: action.time };
    const needsSample = action.type !== "start" && action.type !== "openFile";
    return this.use((view) => view.dispatch(action), needsSample).catch((error) => {
      if (!this.view && !this.#error) this.#missed.push(action);
      throw error;
    });
  }

  /** As `dispatch`, but a failure becomes a message in the element. */
  attempt(action: Action): Promise<void> {
    return this.dispatch(action).catch((error) => this.frame.say(messageOf(error), true));
  }

  async screenText(): Promise<string> {
    await this.#ready;
    if (this.status.phase === "loading") await this.attempt({ type: "begin" });
    await this.#loading?.catch(() => {});
    const text = await this.view?.screenText();
    this.#requireCurrent();
    return text ?? this.frame.text.textContent;
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const observer of this.#observers) observer.disconnect();
    this.view?.dispose();
    this.frame.render(LOADING);
  }

  async #open(): Promise<void> {
    const { host } = this;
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

    await this.#read();
    const starts = !this.#status.recording || host.edit || (host.autoplay && !prefersLessMotion());
    if (this.#isDisposed || this.#error || !starts) return;
    const sight = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting) && !this.isInUse) {
        sight.disconnect();
        this.attempt({ type: "begin" });
      }
    });
    sight.observe(host);
    this.#observers.push(sight);
  }

  async #read(): Promise<void> {
    const { host, frame } = this;
    const inline = inlineText(host) ?? "";
    this.#error = undefined;
    frame.say("");
    try {
      if (host.src) {
        const response = fetch(host.src);
        response.catch(() => {});
        frame.wait(`Loading ${host.src}…`);
        const { fetchSample } = await this.load("files");
        this.#show(await fetchSample(frame, this.load, response));
      } else if (
        inline ||
        !host.program ||
        host.querySelector("div,table,code") ||
        /\[\[/.test(host.textContent)
      ) {
        this.#readInline(inline);
      }
    } catch (error) {
      this.#error =
        error instanceof ScanError
          ? await this.load("files").then(
              (part) => part.errorIn(inline),
              (failure) => failure,
            )
          : error;
      this.#fail(this.#error);
    }
    frame.wait();
  }

  #readInline(inline: string): void {
    const { host, frame } = this;
    if (!inline)
      throw new Error('Set program or src, or put a transcript in a <pre data-variant="legacy">.');
    const transcript = scanText(inline);
    drawText(frame, transcript);
    this.#observers.push(keepBox(frame));
    frame.box.classList.remove("blank");
    if (host.wasRead) frame.deferredRows = host.rows;
    host.wasRead = false;
    frame.applyAttributes();
    // Without that part, the sample only stays as high as it was.
    if (frame.deferredRows)
      this.load("files").then(
        (part) => part.applyRowsUnseen(frame),
        () => {},
      );
    this.#show({ phase: "static", recording: { transcript }, stops: stopsOf(transcript), time: 0 });
  }

  #show(sample: Status): void {
    this.#requireCurrent();
    const { frame } = this;
    this.#status = sample;
    frame.render(sample);
    // With autofocus, Space should play the sample, where the catcher would type it.
    if (frame.focused === frame.catcher && !this.isInUse)
      frame.find("button").focus({ preventScroll: true });
  }

  #fail(error: unknown): void {
    this.frame.say(messageOf(error), true);
    if (this.#isDisposed || this.#status.recording) return;
    this.#status = { ...LOADING, phase: "failed" };
    this.frame.render(this.#status);
  }

  /** A sample that could not be read gets another try first. */
  async #loadView(needsSample: boolean): Promise<LoadedView> {
    const { frame, host, load } = this;
    try {
      const reading = this.#error ? this.#read() : this.#ready;
      frame.wait("Loading…");
      const terminal = load("terminal");
      // Fetched now, so that the run starts sooner. If this fails, the run tries again and says why.
      if (host.program) load(isBuiltIn(host.program) ? "game" : "programs").catch(() => {});
      const [{ createView }] = await Promise.all([terminal, reading]);
      this.#requireCurrent();
      if (this.#error && needsSample) throw this.#error;
      this.view = createView(frame, load, { ...this.#status, time: 0 });
      return this.view;
    } catch (error) {
      this.#loading = undefined;
      this.#fail(error);
      throw error;
    } finally {
      frame.wait();
    }
  }

  #requireCurrent(): void {
    if (this.#isDisposed) throw new Error("the element was changed or removed");
  }
}
