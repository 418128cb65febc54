// Below the terminal: messages, the ways back, the two fields and the live region.

import { plainText } from "../../../core/text/controls.js";
import { argvOf } from "../../../core/transcript/argv.js";
import type { Recording } from "../../../core/transcript/recording.js";
import type { PlayerState } from "../../../player/state.js";
import { create } from "../../dom.js";
import type { Frame } from "../loader/frame.js";
import { isRecorded } from "../recorded.js";
import markup from "./footer.html" with { type: "text" };
import { isComposing } from "./keys.js";

/** Characters of one turn, which take minutes to hear, and turns that a screen reader can review. */
const [MAX_SPOKEN, MAX_LOG] = [4000, 100];
/** Most waits are over by then, and a visitor has begun to wonder. */
const BUSY_MS = 3000;

export class Footer {
  /** The start of the command line, which the field of arguments leaves as it is. */
  #command = "";
  #wantsArguments: boolean;
  #busyTimer: ReturnType<typeof setTimeout> | undefined;
  /** The program has gone on for a while without waiting or ending, so Stop is offered. */
  #isBusy = false;

  constructor(
    private readonly frame: Frame,
    private readonly sample: Recording | undefined,
    private readonly onBusy: () => void,
  ) {
    this.#wantsArguments = hasArguments(sample?.transcript.argv);
    frame.find("[data-do=retry]").outerHTML = markup;
    frame.find(".foot p").append(create("span", { className: "ending" }));
    // A field that lost the focus could move the button between its press and its release.
    frame.find(".foot").onmousedown = ({ target }) =>
      !(target instanceof HTMLButtonElement && frame.focused instanceof HTMLInputElement);

    const field = frame.find<HTMLInputElement>(".arguments input");
    const run = (): void => {
      frame.send({ type: "start", inputs: [], argv: `${this.#command} ${field.value}`.trim() });
      frame.focus();
    };
    field.onkeydown = (event) => {
      if (event.key !== "Enter" || isComposing(event)) return;
      event.preventDefault();
      run();
    };
    frame.find(".arguments button").onclick = run;
  }

  /** Offers the arguments of a command line for editing. Without one, the program's file names it. */
  showArguments(line: string | undefined): void {
    const { frame } = this;
    const argv =
      line ?? `./${/[\w.-]+?(?=\.\w+([?#].*)?$)/.exec(frame.host.program)?.[0] ?? "program"}`;
    const [name = ""] = argvOf(argv);
    const end = `${argv} `.indexOf(" ", argv.indexOf(name) + name.length);
    this.#command = argv.slice(0, end);
    this.#wantsArguments = true;
    frame.find(".arguments span").textContent = this.#command;
    frame.find<HTMLInputElement>(".arguments input").value = argv.slice(end).trim();
    frame.find(".arguments").hidden = false;
  }

  /** `old` is the state that was rendered last. */
  render(state: PlayerState, old: PlayerState): void {
    const { frame } = this;
    const { shows, isAway, ending, loading, files = [] } = state;
    const wasBusy = this.#isBusy;
    this.#watchBusy(state, old);
    const offers = {
      "[data-do=files]": files.length > 0,
      "[data-do=resume]": state.canResume || frame.host.wayBack,
      "[data-do=reopen]": state.canReopen,
      "[data-do=showText]": isAway,
      ".whole": this.sample && !isAway && shows !== "text",
      "[data-do=stop]": this.#isBusy,
      "[data-do=takeOver]": ending?.canRetry,
      "[data-do=restart]": ending && !ending.canRetry,
    };
    for (const [selector, isOffered] of Object.entries(offers)) {
      frame.find(`.foot ${selector}`).hidden = !isOffered;
    }
    if (state.files !== old.files)
      frame.find("[data-do=files]").textContent = `Files (${files.length})`;
    if (wasBusy || ending !== old.ending) {
      const isRunning = this.#isBusy && loading === undefined;
      frame.find(".ending").textContent =
        ending?.text ?? (isRunning ? "The program is still running." : "");
    }
    if (loading !== old.loading) frame.wait(loading === "" ? "Starting the program…" : loading);
    if (state.notice !== old.notice) frame.say(state.notice?.text ?? "", state.notice?.isError);
    frame.find<HTMLInputElement>(".field input").type = state.isHidden ? "password" : "text";

    if (state.serial !== old.serial) {
      const argv = state.recording?.transcript.argv;
      frame.find(".log").replaceChildren();
      const takesArguments = shows === "run" && !isRecorded(frame.host.program);
      if (takesArguments && (this.#wantsArguments || hasArguments(argv))) this.showArguments(argv);
      else frame.find(".arguments").hidden = true;
    }
    if (state.spoken && state.spoken !== old.spoken) this.#speak(state.spoken.text);
  }

  dispose(): void {
    clearTimeout(this.#busyTimer);
  }

  #watchBusy(state: PlayerState, old: PlayerState): void {
    const isSameTurn = state.phase === old.phase && state.serial === old.serial;
    if (isSameTurn) return;
    this.#isBusy = false;
    clearTimeout(this.#busyTimer);
    if (state.phase !== "running") return;
    this.#busyTimer = setTimeout(() => {
      this.#isBusy = true;
      this.onBusy();
    }, BUSY_MS);
  }

  #speak(output: string): void {
    const log = this.frame.find(".log");
    // A rule of dashes would be read out one by one.
    const text = plainText(output.slice(-MAX_SPOKEN)).replace(/^ *([-=_*~])\1{3,} *$/gm, "");
    if (text.trim()) log.append(create("div", {}, text.trim()));
    if (log.childElementCount > MAX_LOG) log.firstElementChild?.remove();
  }
}

function hasArguments(argv: string | undefined): boolean {
  try {
    return argvOf(argv).length > 1;
  } catch {
    // A run is refused with the reason; a replay needs no arguments.
    return false;
  }
}
