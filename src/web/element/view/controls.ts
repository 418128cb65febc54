import { isEchoed } from "../../../core/transcript/transcript.js";
import type { PlayerState } from "../../../player/state.js";
import { countUpTo } from "../../../player/stops.js";
import type { Frame } from "../loader/frame.js";
import { HINT } from "../loader/static-text.js";
import { takesEndOfInput } from "../recorded.js";

const PLAY_ICON = "M5 3v10l8-5z";
const PAUSE_ICON = "M4.5 3H6v10H4.5zM10 3h1.5v10H10z";

export function renderControls(frame: Frame, state: PlayerState, old: PlayerState): void {
  const { phase, stops, time, ending } = state;
  const isLive = state.shows === "run";
  const duration = stops.at(-1) ?? 0;
  const slider = frame.find<HTMLInputElement>(".track input");
  slider.value = String(time);
  slider.ariaValueText = `step ${Math.max(0, countUpTo(stops, time) - 1)} of ${stops.length - 1}`;

  // A button that is really disabled would drop the focus.
  for (const [type, key, isIdle] of [
    ["toggle", "Space", !duration],
    ["previous", "ArrowLeft", time <= 0],
    ["next", "ArrowRight", time >= duration],
  ]) {
    const ariaKeyShortcuts = isLive ? null : key;
    Object.assign(frame.find(`[data-do=${type}]`), {
      ariaDisabled: isIdle || null,
      ariaKeyShortcuts,
    });
  }
  const toggle = frame.find("[data-do=toggle]");
  const label = phase === "playing" ? "Pause" : isLive ? "Play from the start" : "Play";
  toggle.ariaLabel = label;
  toggle.title = isLive ? label : `${label} (Space)`;
  toggle.querySelector("path")?.setAttribute("d", phase === "playing" ? PAUSE_ICON : PLAY_ICON);
  const hint = hintOf(frame, state);
  if (hint !== hintOf(frame, old)) frame.find(".hint").textContent = hint;
  // The Playwright driver reads this.
  frame.find(".screen").dataset.failure = ending?.failure ?? "";
  frame.root.classList.toggle("is-live", isLive);
  frame.root.classList.toggle("is-own", state.isOwn);
  frame.root.classList.toggle("has-ended", !!ending);
  frame.root.classList.toggle("is-over", !!ending && !ending.canRetry);
}

function hintOf({ host }: Frame, state: PlayerState): string {
  const { shows, phase, ending, recording } = state;
  if (shows === "run")
    return ending ? "" : `Ctrl+C stops${takesEndOfInput(state) ? " · Ctrl+D ends input" : ""}`;
  if (shows === "text")
    return host.program && recording?.transcript.turns.some(isEchoed) ? HINT : "";
  const space = phase === "playing" ? "pauses" : "plays";
  return `Space ${space} · ${host.program ? "type to take over" : "← → step"}`;
}
