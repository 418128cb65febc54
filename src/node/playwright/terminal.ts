// Drives a <sample-run> element with real keys, and reads its screen back from xterm.js.

import type { JSHandle, Locator } from "@playwright/test";
import { errorOf, type Failure, timedOut } from "../../core/run/failure.js";
import type { Input } from "../../core/stdio/stdio.js";
import { SCROLLBACK } from "../../core/text/limits.js";
import { inputsOf, screenOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Phase } from "../../player/phase.js";
import type { SampleRunElement } from "../../web/element/loader/element.js";
import { screenOutcome } from "./screen.js";

/** Time for the page's own time-out to report first, since that one shows the screen. */
const GRACE_MS = 3000;

export class Terminal {
  #handle: JSHandle<SampleRunElement> | undefined;

  /** @internal */
  constructor(
    readonly element: Locator,
    private readonly timeout: number,
  ) {}

  /** Types each line and Enter once the program waits. Null is Ctrl+D. A replay is taken over. */
  async enter(...inputs: Input[]): Promise<void> {
    this.#handle = undefined;
    await this.#call((element) => element.takeOver());
    const { typed, state } = await this.#type(inputs);
    if (state === "running" || typed < inputs.length) {
      const input = `input ${typed + 1} of ${inputs.length}`;
      const failure = await this.#failure(state);
      throw failure ? errorOf(failure) : new Error(`the program ended before ${input}`);
    }
  }

  /** The screen with its scrollback, once the program waits or has ended. */
  async screenText(): Promise<string> {
    this.#handle = undefined;
    await this.settled();
    return this.#call((element) => element.screenText());
  }

  /** @internal The sample that the element shows, if it has one, and whether it has a program. */
  async shown(): Promise<{ sample: Transcript | undefined; hasProgram: boolean }> {
    this.#handle = undefined;
    const has = await this.#call((element) => ({
      sample: element.hasAttribute("src") || !!element.querySelector("pre"),
      program: !!element.getAttribute("program"),
    }));
    if (!has.sample) return { sample: undefined, hasProgram: has.program };
    if ((await this.settled()) !== "static") await this.#call((element) => element.restart());
    const failure = await this.#failure(await this.settled());
    if (failure) throw errorOf(failure);
    return { sample: await this.#call((element) => element.transcript), hasProgram: has.program };
  }

  /** @internal Plays a transcript's inputs into a fresh run, and reads the screen. */
  async run(transcript: Transcript): Promise<Outcome> {
    if (screenOf(transcript).split("\n").length > SCROLLBACK) {
      throw new Error(`the transcript is longer than the ${SCROLLBACK} rows that a page keeps`);
    }
    this.#handle = undefined;
    const isBusy = await this.#call(
      async (element, { seed, argv, timeout }) => {
        for (
          let box = element.closest("details");
          box;
          box = box.parentElement?.closest("details") ?? null
        )
          box.open = true;
        const late = new Promise<true>((done) => setTimeout(done, timeout, true));
        const isLate = await Promise.race([element.start([], seed, argv, true), late]);
        element.focus();
        return isLate;
      },
      { seed: transcript.seed, argv: transcript.argv, timeout: this.timeout },
    );
    const state = isBusy ? "running" : (await this.#type(inputsOf(transcript))).state;
    const failure = await this.#failure(state);
    const page = await this.#call(async (element) => ({
      text: await element.screenText(),
      run: element.transcript,
      size: { ...element.shadowRoot?.querySelector<HTMLElement>("[part~=screen]")?.dataset },
    }));
    return screenOutcome(transcript, page, failure);
  }

  /** @internal Gives the state once it is neither loading nor running, or when time is up. */
  settled(): Promise<Phase> {
    return this.#call(async (element, timeout) => {
      const timeUp = AbortSignal.timeout(timeout);
      const until = (target: EventTarget, event: string): Promise<unknown> =>
        new Promise((done) => target.addEventListener(event, done, { once: true }));
      const late = until(timeUp, "abort");
      await Promise.race([customElements.whenDefined("sample-run"), late]);
      while (!timeUp.aborted && ["loading", "running"].includes(element.state)) {
        await Promise.race([until(element, "statechange"), late]);
      }
      return element.state;
    }, this.timeout);
  }

  async #type(inputs: readonly Input[]): Promise<{ typed: number; state: Phase }> {
    const { keyboard } = this.element.page();
    let state = await this.settled();
    let typed = 0;
    for (const input of inputs) {
      if (state !== "waiting") break;
      await keyboard.type(input ?? "");
      await this.#inTime(keyboard.press(input === null ? "Control+d" : "Enter"));
      typed++;
      state = await this.settled();
    }
    return { typed, state };
  }

  async #failure(state: Phase): Promise<Failure | undefined> {
    if (state === "running") return timedOut(this.timeout / 1000);
    if (state !== "failed") return undefined;
    const kind = await this.element.locator("[part~=screen]").getAttribute("data-failure");
    const message = await this.element.getByRole("status").innerText();
    return { kind: kind === "start" ? kind : "crash", message };
  }

  /** Finding the element takes several round trips, so it is done once for each public call. */
  async #call<T, Argument = undefined>(
    action: (element: SampleRunElement, argument: Argument) => T | Promise<T>,
    argument?: Argument,
  ): Promise<T> {
    this.#handle ??= await this.#inTime(
      this.element.evaluateHandle((found: SampleRunElement) => found),
    );
    return this.#inTime(this.#handle.evaluate(action as never, argument));
  }

  /** A program can freeze its page, where no timer of the page's own would fire. */
  #inTime<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const error = new Error(`timed out after ${this.timeout / 1000} s: the page does not answer`);
      const timer = setTimeout(reject, this.timeout + GRACE_MS, error);
      work.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
