import type { Recording } from "../../../core/transcript/recording.js";
import { isBuiltIn, load } from "../../../languages/load.js";
import { Player } from "../../../player/player.js";
import type { Command, PlayerState, Start, Status } from "../../../player/state.js";
import { prefersLessMotion, styleSheet } from "../../dom.js";
import { pagePlatform } from "../../platform.js";
import type { LoadedView, Parts } from "../loader/contract.js";
import type { Action, Frame } from "../loader/frame.js";
import { markStops } from "../marks.js";
import { renderControls } from "./controls.js";
import { Follower } from "./follow.js";
import { addFooter, renderFooter, showArguments } from "./footer.js";
import { changeSpeed, listenToKeys, pressShortcut, takeText } from "./keys.js";
import { listenToPopup, showPopup } from "./popup.js";
import terminalCss from "./terminal.css";
import { Display } from "./terminal.js";

const SHEET = styleSheet(terminalCss);

/** A script may read the page as soon as one of these resolves. */
const DRAWN: readonly Command["type"][] = ["seek", "takeOver", "start", "reset"];
/** After these, the visitor will want to type. */
const FOCUSING: readonly Command["type"][] = ["takeOver", "restart", "resume"];

/** Passes actions to a Player, renders its state into the frame, and is its clock. */
export class View implements LoadedView {
  readonly sample: Recording | undefined;
  readonly #player: Player;
  readonly #life = new AbortController();
  readonly #follower: Follower;
  #terminal: Display | undefined;
  #rendered: PlayerState;
  #frameRequest: number | undefined;
  /** When the Player was last told the time, while it plays. */
  #ticked: number | undefined;
  #isSliderHeld = false;

  constructor(
    readonly frame: Frame,
    readonly parts: Parts,
    status: Status,
  ) {
    const { program, isolate } = frame.host;
    const { signal } = this.#life;
    const platform = { ...pagePlatform(parts, signal), ...(isolate && { importHere: undefined }) };
    this.sample = status.recording;
    this.#rendered = status;
    this.#player = new Player({
      status,
      program: program ? load(program, platform) : undefined,
      showsTyping: () => !prefersLessMotion(),
      loadDivergence: () => parts.load("divergence"),
      onChange: (mayWait) => (mayWait ? this.#requestFrame() : this.#render()),
    });
    frame.shadow.adoptedStyleSheets = [...frame.shadow.adoptedStyleSheets, SHEET];
    this.#follower = new Follower(frame);
    addFooter(frame);
    listenToPopup(frame, signal);
    const hasSelection = (): boolean => !!frame.terminal && !!this.#terminal?.hasSelection;
    listenToKeys(frame, () => !!this.state.isLive, hasSelection);

    const hold = ({ type }: Event): void => {
      this.#isSliderHeld = type === "pointerdown";
    };
    frame.find(".track input").addEventListener("pointerdown", hold);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, hold, { signal });
    // A double click's second half lands where "Try it from here" was, and must not take the focus.
    frame.find(".track").onmousedown = ({ target, currentTarget }) => target !== currentTarget;
    // The browser's search has found something in the hidden static text.
    frame.text.addEventListener("beforematch", () => frame.send({ type: "showText" }));
    this.#render();
  }

  get state(): PlayerState {
    return this.#player.state;
  }

  async dispatch(action: Action): Promise<void> {
    const { frame } = this;
    switch (action.type) {
      case "begin":
        if (this.state.serial) return;
        // Only a built-in program is sure to reach a prompt, which a reset waits for.
        return this.#player.dispatch({
          type: !this.sample && isBuiltIn(frame.host.program) ? "reset" : "play",
        });
      case "retry":
        return this.sample ? undefined : this.dispatch({ type: "begin" });
      case "typed": {
        const text = takeText(frame.catcher);
        return text ? this.#command({ type: "press", key: { text } }) : undefined;
      }
      case "speed":
        return changeSpeed(frame, 1, true);
      case "shortcut":
        return void pressShortcut(frame, action.key);
      case "menu":
      case "files":
        if (frame.find(".menu").dataset.page === action.type) return showPopup(frame);
        return this.#fillPopup(action.type);
      case "arguments":
        showPopup(frame);
        showArguments(frame, this.state.recording?.transcript.argv);
        return frame.find(".arguments input").focus();
      case "openFile": {
        const { openSample } = await this.parts.load("files");
        const recording = await openSample(action.file, this.parts.load);
        return this.#command({ type: "open", name: action.file.name, recording });
      }
      default:
        return this.#command(action);
    }
  }

  reproduce(): Promise<Start> {
    return this.#player.reproduce();
  }

  async screenText(): Promise<string> {
    this.#render();
    return (this.state.screen && this.#terminal?.text()) ?? this.frame.text.textContent;
  }

  async shareUrl(): Promise<string> {
    return (await this.parts.load("menu")).linkTo(this);
  }

  dispose(): void {
    this.#life.abort();
    cancelAnimationFrame(this.#frameRequest ?? 0);
    this.#player.dispose();
    this.#follower.dispose();
    this.#terminal?.dispose();
  }

  async #command(command: Command): Promise<void> {
    const { frame } = this;
    const { serial } = this.state;
    if (!frame.find(".menu").hidden) showPopup(frame);
    if (command.type !== "pause") this.#follower.ask();
    const done = this.#player.dispatch(command);
    if (FOCUSING.includes(command.type) && this.state.isLive) frame.focus();
    const keepsDraft = serial === this.state.serial || command.type === "press";
    if (!keepsDraft) frame.find<HTMLInputElement>(".field input").value = "";
    await done;
    if (DRAWN.includes(command.type)) await this.#terminal?.drawn();
  }

  async #fillPopup(page: "menu" | "files"): Promise<void> {
    const { menuItems } = await this.parts.load("menu");
    showPopup(this.frame, menuItems(this, page), page);
  }

  #requestFrame(): void {
    this.#frameRequest ??= requestAnimationFrame(() => {
      const now = performance.now();
      const passed = this.#isSliderHeld ? 0 : (now - (this.#ticked ?? now)) / 1000;
      this.#frameRequest = undefined;
      this.#ticked = now;
      this.#player.dispatch({ type: "tick", seconds: passed * this.frame.host.speed });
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

    const isSwitch = !state.screen !== !old.screen;
    // A key changes only the screen, and must not cost the page a new layout.
    if (state.screen && !isSwitch && differsOnlyInScreen(state, old)) {
      this.#terminal?.show({ ...state, screen: state.screen });
      return;
    }
    if (isSwitch) this.#switchTo(state.screen ? "terminal" : "text");
    frame.render(state);
    if (state.stops !== old.stops || isSwitch) markStops(frame, state.stops);
    renderControls(frame, state);
    renderFooter(frame, state, old);
    if (state.screen) this.#terminal?.show({ ...state, screen: state.screen });
    if (state.isLive && state.ending !== old.ending && !frame.find(".menu").hidden)
      showPopup(frame);

    // The focus must not be lost with a control or a text that is now hidden.
    if (!focused || (!isSwitch && state.serial === old.serial)) return;
    const isLost = focused.getClientRects().length === 0 || frame.text.contains(focused);
    if (state.phase === "static" && isLost) frame.text.focus({ preventScroll: true });
    else if (isLost || focused === frame.catcher) frame.focus();
  }

  #switchTo(shown: "terminal" | "text"): void {
    const { frame } = this;
    const { box, root, text } = frame;
    const isTerminal = shown === "terminal";
    // A snippet's room is kept already. Any other sample's is as high as its text was.
    if (!isTerminal) box.style.removeProperty("--room");
    else if (
      text.offsetHeight &&
      !frame.host.rows &&
      !getComputedStyle(box).getPropertyValue("--room")
    ) {
      box.style.setProperty("--room", `${box.offsetHeight}px`);
    }
    root.classList.toggle("has-screen", isTerminal);
    // Hidden this way, the static text is still found by the browser's search.
    if (isTerminal) text.setAttribute("hidden", "until-found");
    else text.hidden = false;
    text.tabIndex = isTerminal ? -1 : 0;
    if (isTerminal) this.#terminal ??= new Display(frame, this.#follower, this.parts.load);
    frame.terminal = isTerminal ? this.#terminal : undefined;
  }
}

function differsOnlyInScreen(state: PlayerState, old: PlayerState): boolean {
  const keys = Object.keys(state) as (keyof PlayerState)[];
  return keys.every((key) => key === "screen" || state[key] === old[key]);
}
