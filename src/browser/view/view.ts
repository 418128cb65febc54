import { Player } from "../../player/player.js";
import type { Command, PlayerState, Status } from "../../player/state.js";
import { load } from "../../run/load.js";
import { inputsOf } from "../../transcript/transcript.js";
import { prefersLessMotion, styleSheet } from "../dom.js";
import { writeLink } from "../link.js";
import type { LoadedView, Parts } from "../loader/contract.js";
import type { Frame } from "../loader/frame.js";
import { pagePlatform } from "../platform.js";
import { renderControls } from "./controls.js";
import { addFooter, renderFooter } from "./footer.js";
import { toggleMenu } from "./menu.js";
import terminalCss from "./terminal.css";
import { Terminal } from "./terminal.js";

const SHEET = styleSheet(terminalCss);

/** A script may read the page as soon as one of these resolves. */
const DRAWN: readonly Command["type"][] = ["seek", "takeOver", "start", "reset"];

/** Passes actions to a Player, renders its state into the frame, and is its clock. */
export class View implements LoadedView {
  readonly #player: Player;
  #terminal: Terminal | undefined;
  #rendered: PlayerState;
  #frameRequest: number | undefined;
  /** When the Player was last told the time, while it plays. */
  #ticked: number | undefined;
  readonly #life = new AbortController();

  constructor(
    private readonly frame: Frame,
    private readonly parts: Parts,
    status: Status,
    error: unknown,
  ) {
    const { program } = frame.host;
    this.#rendered = status;
    this.#player = new Player({
      status,
      error,
      program: program ? load(program, pagePlatform(parts, this.#life.signal)) : undefined,
      showsTyping: () => !prefersLessMotion(),
      onChange: (mayWait) => (mayWait ? this.#requestFrame() : this.#render()),
    });
    frame.shadow.adoptedStyleSheets = [...frame.shadow.adoptedStyleSheets, SHEET];
  }

  get state(): PlayerState {
    return this.#player.state;
  }

  async dispatch(action: Command | { type: "menu" }): Promise<void> {
    if (action.type === "menu") return toggleMenu(this.frame, this);
    const done = this.#player.dispatch(action);
    const startsTyping = action.type === "takeOver" || action.type === "restart";
    if (startsTyping && this.state.isLive) this.frame.focus();
    await done;
    if (DRAWN.includes(action.type)) await this.#terminal?.drawn();
  }

  async screenText(): Promise<string> {
    this.#render();
    return this.#terminal?.text() ?? this.frame.text.textContent;
  }

  async shareUrl(): Promise<string> {
    const shown = await this.#player.shown();
    const { program, src } = this.frame.host;
    const { isAway, time } = this.state;
    const run = { program, inputs: shown ? inputsOf(shown) : [], seed: shown?.seed };
    return writeLink(!program && src && !isAway ? { src, time } : run, this.parts.home);
  }

  dispose(): void {
    this.#life.abort();
    cancelAnimationFrame(this.#frameRequest ?? 0);
    this.#player.dispose();
    this.#terminal?.dispose();
  }

  #requestFrame(): void {
    this.#frameRequest ??= requestAnimationFrame(() => {
      const now = performance.now();
      const seconds = ((now - (this.#ticked ?? now)) / 1000) * this.frame.host.speed;
      this.#frameRequest = undefined;
      this.#ticked = now;
      this.#player.dispatch({ type: "tick", seconds });
    });
  }

  #render(): void {
    if (this.#life.signal.aborted) return;
    const { frame, state } = this;
    const { focused } = frame;
    const old = this.#rendered;
    this.#rendered = state;
    this.#ticked = state.phase === "playing" ? (this.#ticked ?? performance.now()) : undefined;
    if (state.phase === "playing") this.#requestFrame();
    if (!state.screen) return;

    if (!this.#terminal) {
      addFooter(frame);
      this.#terminal = frame.terminal = new Terminal(frame, frame.find(".field input"));
    }
    this.#terminal.show(state.screen);
    frame.render(state);
    renderControls(frame, state);
    renderFooter(frame, state, old);
    if (state.notice !== old.notice) frame.say(state.notice?.text ?? "", state.notice?.isError);
    if (state.screen.tape === old.screen?.tape) return;
    this.#terminal.fit();
    // The focus must not be lost with a control or a text that is now hidden.
    const isHidden = focused === frame.text || focused?.getClientRects().length === 0;
    if (isHidden || focused === frame.catcher) frame.focus();
  }
}
