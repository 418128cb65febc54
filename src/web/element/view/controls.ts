import type { PlayerState } from "../../../player/state.js";
import { countUpTo } from "../../../player/tty/sorted.js";
import type { Frame } from "../loader/frame.js";

const PLAY_ICON = "M5 3v10l8-5z";
const PAUSE_ICON = "M4.5 3H6v10H4.5zM10 3h1.5v10H10z";

export function renderControls(frame: Frame, state: PlayerState): void {
  const { phase, stops, time, isLive, ending } = state;
  const duration = stops.at(-1) ?? 0;
  const slider = frame.find<HTMLInputElement>(".track input");
  slider.value = String(time);
  slider.ariaValueText = `step ${Math.max(0, countUpTo(stops, time) - 1)} of ${stops.length - 1}`;

  // A button that is really disabled would drop the focus.
  const isIdle = { toggle: !duration, previous: time <= 0, next: time >= duration };
  for (const [type, value] of Object.entries(isIdle)) {
    frame.find(`[data-do=${type}]`).ariaDisabled = value ? "true" : null;
  }
  const toggle = frame.find("[data-do=toggle]");
  toggle.ariaLabel = phase === "playing" ? "Pause" : isLive ? "Play from the start" : "Play";
  toggle.title = isLive ? toggle.ariaLabel : `${toggle.ariaLabel} (Space)`;
  toggle.querySelector("path")?.setAttribute("d", phase === "playing" ? PAUSE_ICON : PLAY_ICON);
  const hint = frame.find(".hint");
  const text = hintOf(frame, state);
  if (hint.textContent !== text) hint.textContent = text;
  // The Playwright driver reads this.
  frame.find(".screen").dataset.failure = state.failure ?? "";
  frame.root.classList.toggle("is-live", !!isLive);
  frame.root.classList.toggle("is-over", !!ending && state.failure !== "start");
}

function hintOf(frame: Frame, { isLive, ending, screen }: PlayerState): string {
  if (isLive) return ending ? "" : "Ctrl+C stops · Ctrl+D ends input";
  if (!screen) return frame.text.querySelector("b")?.title ?? "";
  return `Space plays · ${frame.host.program ? "type to take over" : "← → step"}`;
}
