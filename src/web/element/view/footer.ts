// Below the terminal: messages, the ways back, the two fields and the live region.

import { plainText } from "../../../core/text/controls.js";
import { argvOf } from "../../../core/transcript/argv.js";
import type { PlayerState } from "../../../player/state.js";
import { create } from "../../dom.js";
import type { Frame } from "../loader/frame.js";
import { listenToField } from "./field.js";
import markup from "./footer.html" with { type: "text" };
import { isComposing } from "./keys.js";

const MAX_SPOKEN = 4000;
const MAX_LOG = 100;

export function addFooter(frame: Frame): void {
  frame.find("[data-do=retry]").outerHTML = markup;
  frame.find(".foot p").append(create("span", { className: "ending" }));
  listenToField(frame.find(".field input"), (key) => frame.send({ type: "press", key }));

  const field = frame.find<HTMLInputElement>(".arguments input");
  const run = (): void => {
    const argv = `${frame.find(".arguments span").dataset.name} ${field.value}`.trim();
    frame.send({ type: "start", inputs: [], argv });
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
export function showArguments(frame: Frame, line: string | undefined): void {
  const argv =
    line ?? `./${/[\w.-]+?(?=\.\w+([?#].*)?$)/.exec(frame.host.program)?.[0] ?? "program"}`;
  const nameEnd = argv.indexOf(argvOf(argv)[0] ?? "") + (argvOf(argv)[0]?.length ?? 0);
  const end = `${argv} `.indexOf(" ", nameEnd);
  const label = frame.find(".arguments span");
  label.dataset.name = argv.slice(0, end);
  label.textContent = `$ ${label.dataset.name}`;
  frame.find<HTMLInputElement>(".arguments input").value = argv.slice(end).trim();
  frame.find(".arguments").hidden = false;
}

/** `old` is the state that was rendered last. */
export function renderFooter(frame: Frame, state: PlayerState, old: PlayerState): void {
  const { isLive, isAway, screen, ending = "", files = [], spoken } = state;
  const offer = (type: string, label: string | false | undefined): HTMLElement => {
    const button = frame.find(`.foot [data-do=${type}]`);
    button.hidden = !label;
    if (label && button.textContent !== label) button.textContent = label;
    return button;
  };
  const hasText = frame.text.hasChildNodes();
  offer("restart", ending && (state.failure === "start" ? "Try again" : "Restart"));
  offer("files", files.length > 0 && `Files (${files.length})`);
  offer("resume", state.canResume && "Back to your run");
  // In a replay, the keyboard reaches this in the menu.
  const back = offer("showText", isAway ? "Back to the sample" : hasText && screen && "Whole text");
  back.tabIndex = isAway ? 0 : -1;

  if (state.ending !== old.ending) frame.find(".ending").textContent = ending;
  if (state.loading !== old.loading) frame.wait(state.loading);
  if (state.notice !== old.notice) frame.say(state.notice?.text ?? "", state.notice?.isError);
  frame.find<HTMLInputElement>(".field input").type = state.isHidden ? "password" : "text";

  const argv = isLive ? state.recording?.transcript.argv : undefined;
  const log = frame.find(".log");
  if (state.serial !== old.serial) {
    log.replaceChildren();
    if (argv === undefined) frame.find(".arguments").hidden = true;
    else showArguments(frame, argv);
  }
  if (!spoken || spoken === old.spoken) return;
  // A rule of dashes would be read out one by one.
  const text = plainText(spoken.text.slice(-MAX_SPOKEN)).replace(/^ *([-=_*~])\1{3,} *$/gm, "");
  if (text.trim()) log.append(create("div", {}, text.trim()));
  if (log.childElementCount > MAX_LOG) log.firstElementChild?.remove();
}
