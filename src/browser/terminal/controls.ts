import { countUpTo } from "../../run/sorted.js";
import type { Frame } from "../element/frame.js";
import { PLAY_ICON } from "../element/markup.js";
import type { Scene } from "./scene.js";

const PAUSE_ICON = "M4.5 3H6v10H4.5zM10 3h1.5v10H10z";

/** Makes the controls show a scene's status or, without one, their first look. */
export function renderControls(frame: Frame, status?: Scene["status"]): void {
  const { state, stops = [0], time = 0, isLive, ending } = status ?? {};
  const duration = stops.at(-1) ?? 0;
  const scrubber = frame.find<HTMLInputElement>(".track input");
  scrubber.value = String(time);
  scrubber.ariaValueText = `step ${Math.max(0, countUpTo(stops, time) - 1)} of ${stops.length - 1}`;

  // A button that is really disabled would drop the focus.
  const isIdle = { toggle: !duration, previous: time <= 0, next: time >= duration };
  for (const [command, value] of Object.entries(isIdle)) {
    frame.find(`[data-do=${command}]`).ariaDisabled = status && value ? "true" : null;
  }
  const toggle = frame.find("[data-do=toggle]");
  toggle.ariaLabel = state === "playing" ? "Pause" : "Play";
  toggle.title = `${toggle.ariaLabel} (Space)`;
  toggle.querySelector("path")?.setAttribute("d", state === "playing" ? PAUSE_ICON : PLAY_ICON);
  frame.root.classList.toggle("is-live", !!isLive);
  frame.root.classList.toggle("is-over", !!ending);
}
