import type { Frame } from "./loader/frame.js";

const MAX_MARKS = 200;

/** Puts a mark on the slider for each prompt, or for some if there are very many. */
export function markStops(frame: Frame, stops: readonly number[]): void {
  const every = Math.ceil(stops.length / MAX_MARKS);
  const marks = stops.slice(0, -1).filter((_, index) => index % every === 0);
  frame.find("datalist").replaceChildren(...marks.map((time) => new Option("", String(time))));
}
