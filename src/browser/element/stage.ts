// One showing of an element's program and sample: from when they are set until they change or
// the element leaves the page. It shows the static text, and loads the terminal on demand.

import { pacingOf } from "../../run/pacing.js";
import { messageOf } from "../../text/errors.js";
import type { Recording } from "../../transcript/recording.js";
import { parseText } from "../../transcript/text.js";
import { prefersLessMotion } from "../dom.js";
import { fetchRecording } from "../files.js";
import type { Session } from "../terminal/session.js";
import type { Frame } from "./frame.js";
import { inlineText } from "./inline.js";
import { parts } from "./parts.js";
import { drawPoster } from "./poster.js";

export class Stage {
  #sample: Recording | undefined;
  #failure: unknown;
  #session: Session | undefined;
  #loading: Promise<Session> | undefined;
  #isDisposed = false;
  readonly #observers: { disconnect(): void }[] = [];
  readonly #ready: Promise<void>;

  /** `reload` is called when the transcript inside the element changes. */
  constructor(
    private readonly host: HTMLElement,
    readonly frame: Frame,
    private readonly reload: () => void,
  ) {
    frame.reset();
    if (host.hasAttribute("autofocus")) frame.focus();
    this.#ready = this.#open();
  }

  get recording(): Recording | undefined {
    return this.#session?.recording ?? this.#sample;
  }

  get isInUse(): boolean {
    return !!this.#loading;
  }

  /** Acts on the session, loading it first if need be. Actions keep their order. */
  async use<T>(action: (session: Session) => T | Promise<T>): Promise<T> {
    this.#loading ??= this.#loadSession();
    const session = this.#session ?? (await this.#loading);
    this.#requireCurrent();
    return action(session);
  }

  /** As `use`, but a failure becomes a message in the element. */
  async attempt(action: (session: Session) => unknown): Promise<void> {
    try {
      await this.use(action);
    } catch (error) {
      if (!this.#isDisposed) this.frame.say(messageOf(error), true);
    }
  }

  async screenText(): Promise<string> {
    await this.#ready;
    if (this.frame.state === "loading") await this.#begin();
    await this.#loading?.catch(() => {});
    const text = await this.#session?.screenText();
    this.#requireCurrent();
    return text ?? this.frame.poster.textContent;
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const observer of this.#observers) observer.disconnect();
    this.#session?.dispose();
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
    const children = new MutationObserver(() => inlineText(host) !== inline && this.reload());
    children.observe(host, { childList: true, subtree: true, characterData: true });
    this.#observers.push(children);

    const src = host.getAttribute("src");
    try {
      if (src) this.#sample = await fetchRecording(src);
      else if (inline) this.#sample = { transcript: parseText(inline) };
      else if (!frame.program) throw new Error("Set program or src, or put a transcript inside.");
    } catch (error) {
      this.#failure = error;
      this.#fail(messageOf(error));
      return;
    }
    if (this.#isDisposed) return;

    const sample = this.#sample;
    if (sample) {
      drawPoster(frame.poster, sample.transcript, !src);
      frame.render({ state: "static", stops: pacingOf(sample).stops, time: 0 });
      // With autofocus, Space should play the sample, where the catcher would type it.
      if (frame.shadow.activeElement === frame.catcher && !this.isInUse)
        frame.poster.focus({ preventScroll: true });
      if (sample.cast?.notice) frame.say(`${src}: ${sample.cast.notice}`);
      if (!host.hasAttribute("autoplay") || prefersLessMotion()) return;
    }
    const view = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      view.disconnect();
      this.#begin();
    });
    view.observe(host);
    this.#observers.push(view);
  }

  #requireCurrent(): void {
    if (this.#isDisposed) throw new Error("the element was changed or removed meanwhile");
  }

  #begin(): Promise<void> {
    return this.attempt((session) => session.begin());
  }

  async #loadSession(): Promise<Session> {
    try {
      const [{ Session }] = await Promise.all([parts.terminal(), this.#ready]);
      if (!this.#isDisposed)
        this.#session = new Session(this.frame, parts, this.#sample, this.#failure);
      return this.#session as Session;
    } catch (error) {
      this.#loading = undefined;
      const message = `The terminal could not be loaded: ${messageOf(error)}`;
      this.#fail(message);
      throw new Error(message);
    }
  }

  #fail(message: string): void {
    if (this.#isDisposed) return;
    if (!this.#sample) this.frame.render({ state: "failed", stops: [0], time: 0 });
    this.frame.say(message, true);
  }
}
