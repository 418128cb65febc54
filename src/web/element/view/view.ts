import type { Program } from "../../../core/stdio/stdio.js";
import type { Recording } from "../../../core/transcript/recording.js";
import { isBuiltIn } from "../../../languages/load.js";
import { Player } from "../../../player/player.js";
import type { Command, Place, PlayerState, Press, Status } from "../../../player/state.js";
import { prefersLessMotion, styleSheet } from "../../dom.js";
import type { LoadedView, Menu, Parts } from "../loader/contract.js";
import type { Action, Frame } from "../loader/frame.js";
import { markStops } from "../loader/static-text.js";
import { renderControls } from "./controls.js";
import { listenToField } from "./field.js";
import { Follower } from "./follow.js";
import { Footer } from "./footer.js";
import { changeSpeed, listenToKeys, pressShortcut, takeText } from "./keys.js";
import { offerPlainCopy } from "./plain-copy.js";
import { editedProgram, namedProgram } from "./program.js";
import terminalCss from "./terminal.css";
import { Display } from "./terminal.js";

const SHEET = styleSheet(terminalCss);

/** A script may read the page as soon as one of these resolves. */
const DRAWN: readonly Command["type"][] = ["seek", "takeOver", "start", "reset"];
/** After these, the visitor will want to type. */
const FOCUSING: readonly Command["type"][] = ["takeOver", "takeOverSample", "restart", "resume"];
const KEEPS_LINE: readonly Command["type"][] = ["press", "pause", "takeOver"];
/** A worker with Python in it takes some 30 MB, so only so many runs of a page keep theirs. */
const MAX_AWAKE = 3;

/** The players of this page whose runs may hold a worker, the latest used last. */
const awake = new Set<Player>();

/** Passes actions to a Player, renders its state into the frame, and is its clock. */
export class View implements LoadedView {
  readonly sample: Recording | undefined;
  readonly parts: Parts;
  readonly #player: Player;
  readonly #life = new AbortController();
  readonly #follower: Follower;
  readonly #footer: Footer;
  readonly #field: HTMLInputElement;
  #program: Program;
  #hasWorker = false;
  #terminal: Display | undefined;
  #menu: Menu | undefined;
  #answers: Promise<(state: PlayerState) => void> | undefined;
  #hasRoom: boolean;
  #rendered: PlayerState;
  #frameRequest: number | undefined;
  /** When the Player was last told the time, while it plays. */
  #ticked: number | undefined;
  #isSliderHeld = false;

  constructor(
    readonly frame: Frame,
    parts: Parts,
    status: Status,
  ) {
    const { host } = frame;
    const { signal } = this.#life;
    const hadFocus = frame.focused;
    this.sample = status.recording;
    this.#hasRoom = !!this.sample && !host.src;
    const worker = (): Worker => {
      this.#hasWorker = true;
      return parts.worker();
    };
    this.parts = { ...parts, worker };
    this.#program = host.edit
      ? editedProgram(frame, this.parts, signal)
      : this.#named(host.program, !this.sample);
    this.#player = new Player({
      status,
      program: host.program ? async (io) => (await this.#program(io)) ?? 0 : undefined,
      showsTyping: () => !prefersLessMotion(),
      loadDivergence: () => parts.load("divergence"),
      onChange: (mayWait) => (mayWait ? this.#requestFrame() : this.#render()),
    });
    this.#rendered = this.state;
    frame.shadow.adoptedStyleSheets = [...frame.shadow.adoptedStyleSheets, SHEET];
    frame
      .find(".bar")
      .insertAdjacentHTML("beforeend", '<div class="menu" part="menu" hidden></div>');
    this.#follower = new Follower(frame);
    this.#footer = new Footer(frame, this.sample, () => this.#render(true));
    this.#field = frame.find(".field input");
    const press = (key: Press): void => frame.send({ type: "press", key });
    listenToField(this.#field, press, () => this.#render(true));
    const terminal = () => frame.terminal && this.#terminal?.xterm;
    listenToKeys(frame, () => this.#rendered, terminal);
    offerPlainCopy(frame, () => this.state, signal);

    const hold = ({ type }: Event): void => {
      this.#isSliderHeld = type === "pointerdown";
    };
    frame.find(".track input").addEventListener("pointerdown", hold);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, hold, { signal });
    // A double click's second half lands where "Try it from here" was, and must not take the focus.
    frame.find(".track").onmousedown = ({ target, currentTarget }) => target !== currentTarget;
    // The browser's search has found something in the hidden static text.
    frame.text.addEventListener("beforematch", () => frame.send({ type: "showText" }));
    this.#render(true);
    // If an earlier load failed, its message and its "Try again" are gone now.
    frame.say(this.sample?.cast?.notice ?? "");
    if (hadFocus && !frame.focused) frame.focus();
  }

  get state(): PlayerState {
    return this.#player.state;
  }

  get place(): Place {
    return this.#player.place;
  }

  async dispatch(action: Action): Promise<void> {
    const { frame, sample } = this;
    const { host } = frame;
    this.#terminal?.click.flush();
    switch (action.type) {
      case "begin":
        if (this.state.serial || (sample && (!host.autoplay || prefersLessMotion()))) return;
        // Only a built-in program is sure to reach a prompt, which a reset waits for.
        return this.#player.dispatch({
          type: !sample && isBuiltIn(host.program) ? "reset" : "play",
        });
      case "retry": {
        // The catcher's text is for the last of the actions that waited for this View.
        await undefined;
        const text = takeText(frame.catcher);
        frame.draft.remove();
        return text ? this.#command({ type: "press", key: { text } }) : undefined;
      }
      case "speed":
        return changeSpeed(frame, 1, true);
      case "shortcut":
        return void pressShortcut(frame, action.key);
      case "menu":
      case "files": {
        const { createMenu } = await this.parts.load("menu");
        this.#menu ??= createMenu(this, this.#life.signal);
        return this.#menu.toggle(action.type);
      }
      case "arguments":
        this.#menu?.close();
        this.#footer.showArguments(this.state.recording?.transcript.argv);
        return frame.find(".arguments input").focus();
      case "stop":
        return this.#command({ type: "press", key: "interrupt" });
      case "answer": {
        const { input } = action;
        this.#player.takeDraft();
        this.#field.value = "";
        return this.#command({
          type: "press",
          key: input === null ? "eof" : { text: `${input}\n` },
        });
      }
      case "changeProgram":
        this.#program = this.#named(action.url);
        return this.state.isOwn ? this.#player.dispatch({ type: "rerun" }) : undefined;
      case "resume":
        return host.wayBack && this.state.hasResumedEveryRun
          ? host.wayBack()
          : this.#command(action);
      case "openFile": {
        const { openSample } = await this.parts.load("files");
        const recording = await openSample(action.file, this.parts.load);
        return this.#command({ type: "open", name: action.file.name, recording });
      }
      default:
        return this.#command(action);
    }
  }

  reproduce(): ReturnType<LoadedView["reproduce"]> {
    const { shows, stops } = this.state;
    // The static text shows the whole sample.
    return this.#player.reproduce(shows === "text" ? stops.length - 1 : undefined);
  }

  async screenText(): Promise<string> {
    this.#terminal?.click.flush();
    this.#render();
    return (this.state.screen && this.#terminal?.text()) ?? this.frame.text.textContent;
  }

  async shareUrl(): Promise<string> {
    return (await this.parts.load("menu")).linkTo(this);
  }

  dispose(): void {
    this.#life.abort();
    cancelAnimationFrame(this.#frameRequest ?? 0);
    awake.delete(this.#player);
    this.#player.dispose();
    this.#footer.dispose();
    this.#follower.dispose();
    this.#terminal?.dispose();
  }

  #named(name: string, isDue = false): Program {
    return namedProgram(name, this.frame, this.parts, this.#life.signal, isDue);
  }

  async #command(command: Command): Promise<void> {
    const { frame } = this;
    const { text = "", isError } = this.#rendered.notice ?? {};
    this.#menu?.close();
    // A message that is not the Player's was about the action before this one.
    if (frame.find(".notice").textContent !== text) frame.say(text, isError);
    if (command.type !== "pause") this.#follower.ask();
    // The line in the field was for the prompt that is being left.
    if (!KEEPS_LINE.includes(command.type) || "stop" in command) this.#field.value = "";
    const done = this.#player.dispatch(command);
    if (FOCUSING.includes(command.type) && this.#rendered.shows === "run") frame.focus();
    await done;
    if (DRAWN.includes(command.type)) await this.#terminal?.drawn();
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

  #render(isWhole = false): void {
    if (this.#life.signal.aborted) return;
    const { frame } = this;
    const { focused } = frame;
    const draft = focused === this.#field && this.#player.takeDraft();
    if (draft) this.#field.value = draft + this.#field.value;
    const [state, old] = [this.state, this.#rendered];
    this.#rendered = state;
    this.#ticked = state.phase === "playing" ? (this.#ticked ?? performance.now()) : undefined;
    if (state.phase === "playing") this.#requestFrame();

    // A key changes only the line, and must not cost the page a new layout.
    if (!isWhole && state.screen && differsOnlyInLine(state, old)) {
      this.#terminal?.show(state);
      return;
    }
    const isSwitch = !state.screen !== !old.screen;
    if (isSwitch) this.#switchTo(state.screen ? "terminal" : "text");
    frame.render(state);
    if (state.stops !== old.stops || isSwitch) markStops(frame, state.stops);
    renderControls(frame, state, old);
    this.#footer.render(state, old);
    this.#renderAnswers(state);
    if (state.screen) this.#terminal?.show(state);
    if (state.shows === "run" && state.ending !== old.ending) this.#menu?.close();
    if (state.phase === "waiting" && this.#hasWorker) keepAwake(this.#player);

    // The focus must not be lost with a control or a text that is now hidden.
    if (!focused || (state.serial === old.serial && state.ending === old.ending)) return;
    const isLost = focused.getClientRects().length === 0 || frame.text.contains(focused);
    if (frame.focused && frame.focused !== focused) return;
    if (state.phase === "static" && isLost) frame.text.focus({ preventScroll: true });
    else if (isLost || focused === frame.catcher) frame.focus();
  }

  /** If the buttons cannot be loaded, the next change tries again, and typing works meanwhile. */
  #renderAnswers({ answers }: PlayerState): void {
    if (answers)
      this.#answers ??= this.parts.load("answers").then((part) => part.addAnswers(this.frame));
    this.#answers?.then(
      (render) => render(this.#rendered),
      () => (this.#answers = undefined),
    );
  }

  #switchTo(shown: "terminal" | "text"): void {
    const { frame } = this;
    const { box, root, text, host } = frame;
    const isTerminal = shown === "terminal";
    // A snippet's room is kept already. That of a file's text is in em, to follow the width.
    if (host.src) {
      this.#hasRoom = isTerminal && !host.rows && text.offsetHeight > 0;
      const height = box.offsetHeight / parseFloat(getComputedStyle(text).fontSize);
      box.style.setProperty("--room", this.#hasRoom ? `${height}em` : "");
    }
    frame.draft.remove();
    root.classList.toggle("has-screen", isTerminal);
    // Hidden this way, the static text is still found by the browser's search.
    if (isTerminal) text.setAttribute("hidden", "until-found");
    else text.hidden = false;
    text.tabIndex = isTerminal ? -1 : 0;
    const hasRoom = (): boolean => this.#hasRoom;
    if (isTerminal) this.#terminal ??= new Display(frame, this.#follower, this.parts.load, hasRoom);
    frame.terminal = isTerminal ? this.#terminal : undefined;
  }
}

/** Puts to rest the runs that were used longest ago. */
function keepAwake(player: Player): void {
  awake.delete(player);
  awake.add(player);
  for (const idle of [...awake].slice(0, -MAX_AWAKE)) {
    awake.delete(idle);
    idle.dispatch({ type: "rest" });
  }
}

function differsOnlyInLine(state: PlayerState, old: PlayerState): boolean {
  const keys = Object.keys({ ...old, ...state }) as (keyof PlayerState)[];
  return keys.every((key) => key === "screen" || state[key] === old[key]);
}
