// Below the terminal: messages, the ways back, the Input field and the live region.

import type { PlayerState } from "../../player/state.js";
import { plainText } from "../../text/controls.js";
import { create } from "../dom.js";
import type { Frame } from "../loader/frame.js";
import { listenToField } from "./field.js";
import markup from "./footer.html" with { type: "text" };

const MAX_SPOKEN = 4000;
const MAX_LOG = 100;

export function addFooter(frame: Frame): void {
  frame.find(".foot").insertAdjacentHTML("beforeend", markup);
  listenToField(frame.find(".field input"), (key) => frame.send({ type: "press", key }));
}

/** `old` is the state that was rendered last. */
export function renderFooter(frame: Frame, state: PlayerState, old: PlayerState): void {
  const { isLive, ending = "", spoken } = state;
  const replayHint = `Space plays · ← → step${frame.host.program ? " · type to take over" : ""}`;
  frame.find(".hint").textContent = isLive ? "Ctrl+C stops · Ctrl+D ends input" : replayHint;
  if (state.ending !== old.ending) frame.find(".ending").textContent = ending;
  frame.find(".foot .main").hidden = !ending;
  frame.find(".back").hidden = !state.isAway;

  const log = frame.find(".log");
  if (state.screen?.tape !== old.screen?.tape) log.replaceChildren();
  if (!spoken || spoken === old.spoken) return;
  // A rule of dashes would be read out one by one.
  const text = plainText(spoken.text.slice(-MAX_SPOKEN)).replace(/^ *([-=_*~])\1{3,} *$/gm, "");
  if (text.trim()) log.append(create("div", {}, text.trim()));
  if (log.childElementCount > MAX_LOG) log.firstElementChild?.remove();
}
