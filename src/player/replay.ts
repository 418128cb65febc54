import { EMPTY_DRAFT } from "../core/stdio/editor.js";
import type { Recording } from "../core/transcript/recording.js";
import type { Message, ReplayScene } from "./state.js";
import { countUpTo } from "./stops.js";
import { type Timeline, timelineOf } from "./timeline.js";

/** A slider rounds its value, which must not put it just short of a stop. */
const ROUNDING = 1e-8;

/** A recording, and a time in it. */
export class Replay {
  isPlaying = false;
  readonly #timeline: Timeline;
  #time = 0;
  #spoken: (Message & { stop: number }) | undefined;

  constructor(
    readonly recording: Recording,
    private readonly showsTyping: () => boolean,
  ) {
    this.#timeline = timelineOf(recording);
  }

  get scene(): ReplayScene {
    const { tape, stops, shownAt } = this.#timeline;
    return {
      shows: "replay",
      phase: this.isPlaying ? "playing" : "paused",
      recording: this.recording,
      stops,
      time: this.#time,
      screen: { tape, end: shownAt(this.#time, this.showsTyping()), line: EMPTY_DRAFT },
      spoken: this.#spoken,
    };
  }

  setTime(time: number): void {
    const { tape, stops, shownAt } = this.#timeline;
    const duration = stops.at(-1) ?? 0;
    const near = stops[countUpTo(stops, time + ROUNDING) - 1] ?? 0;
    this.#time = time - near > ROUNDING ? Math.min(time, duration) : near;
    if (this.#time === duration) this.isPlaying = false;

    const stop = countUpTo(stops, this.#time) - 1;
    if (stop < 0 || stop === this.#spoken?.stop) return;
    const [start, end] = [stops[stop - 1], stops[stop]].map((at) =>
      at === undefined ? 0 : shownAt(at, false),
    );
    this.#spoken = { stop, text: tape.text.slice(start, end) };
  }

  /** From the start, if it is at the end. */
  play(): void {
    this.isPlaying = true;
    this.setTime(this.#time === this.#timeline.stops.at(-1) ? 0 : this.#time);
  }
}
