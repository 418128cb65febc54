// Drives a <sample-run> element with real keys, and reads its screen back from xterm.js.

import type { JSHandle, Locator, Page } from "@playwright/test";
import type { SampleRunElement } from "../browser/loader/element.js";
import type { Outcome } from "../compare/outcome.js";
import type { Phase as State } from "../player/state.js";
import { Failure, timedOut } from "../run/failure.js";
import type { Input } from "../stdio/stdio.js";
import { SCROLLBACK } from "../text/limits.js";
import { inputsOf, screenOf, type Transcript } from "../transcript/transcript.js";
import { screenOutcome } from "./screen.js";

export interface TerminalOptions {
  /** Which element, as a selector or a locator. By default the first, in the page or an iframe. */
  readonly element?: string | Locator;
  /** Milliseconds to wait for the element, and for each of the program's turns. */
  readonly timeout?: number;
}

const DEFAULT_TIMEOUT = 10_000;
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
      throw (await this.#failure(state)) ?? new Error(`the program ended before ${input}`);
    }
  }

  /** The screen with its scrollback, once the program waits or has ended. */
  async screenText(): Promise<string> {
    this.#handle = undefined;
    await this.settled();
    return this.#call((element) => element.screenText());
  }

  /** @internal Plays a transcript's inputs into a fresh run, and reads the screen. */
  async run(transcript: Transcript): Promise<Outcome> {
    if (screenOf(transcript).split("\n").length > SCROLLBACK) {
      throw new Error(`the transcript is longer than the ${SCROLLBACK} rows that a page keeps`);
    }
    this.#handle = undefined;
    const isBusy = await this.#call(
      async (element, { seed, timeout }) => {
        const late = new Promise<true>((done) => setTimeout(done, timeout, true));
        const isLate = await Promise.race([element.start([], seed), late]);
        element.focus();
        return isLate;
      },
      { seed: transcript.seed, timeout: this.timeout },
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
  settled(): Promise<State> {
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

  async #type(inputs: readonly Input[]): Promise<{ typed: number; state: State }> {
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

  async #failure(state: State): Promise<Failure | undefined> {
    if (state === "running") return timedOut(this.timeout / 1000);
    if (state !== "failed") return undefined;
    return new Failure("crash", await this.element.getByRole("status").innerText());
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

/** Goes to `url`, if one is given, and resolves once the element there is ready. */
export async function openTerminal(
  page: Page,
  url?: string,
  { element = "sample-run", timeout = DEFAULT_TIMEOUT }: TerminalOptions = {},
): Promise<Terminal> {
  const response = url === undefined ? undefined : await page.goto(url);
  if (response && response.status() >= 400) throw new Error(`HTTP ${response.status()}`);
  const locator =
    typeof element === "string" ? await findInFrames(page, element, timeout) : element;
  // A live element starts when it comes into view.
  await locator.evaluate((found) => found.scrollIntoView({ block: "nearest" }), null, { timeout });
  const terminal = new Terminal(locator, timeout);
  if ((await terminal.settled()) === undefined) {
    throw new Error("the element is not defined: does the page load sample-run.js?");
  }
  return terminal;
}

const POLL_MS = 50;

async function findInFrames(page: Page, selector: string, timeout: number): Promise<Locator> {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; ) {
    for (const frame of page.frames()) {
      const locator = frame.locator(selector).first();
      // A frame that is navigating cannot be asked yet.
      if (await locator.count().catch(() => 0)) return locator;
    }
    await new Promise((done) => setTimeout(done, POLL_MS));
  }
  throw new Error(`no element matches "${selector}" in the page or its frames`);
}
