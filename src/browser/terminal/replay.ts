import { countUpTo } from "../../run/sorted.js";
import { type Timeline, timelineOf } from "../../run/timeline.js";
import type { Recording } from "../../transcript/recording.js";
import { EMPTY_LINE } from "../../tty/editor.js";
import type { Picture } from "../../tty/painter.js";
import { prefersLessMotion } from "../dom.js";
import type { Frame, Status } from "../element/frame.js";
import type { Audience, Scene } from "./scene.js";

/** A slider rounds its value, which must not put it just short of a stop. */
const ROUNDING = 1e-8;

/** A recording and a clock. */
export class Replay implements Scene {
  readonly #timeline: Timeline;
  #time = 0;
  #announced = -1;
  /** The pending animation frame, while playing. */
  #request: number | undefined;

  constructor(
    readonly recording: Recording,
    private readonly audience: Audience,
    private readonly settings: Pick<Frame, "speed">,
  ) {
    this.#timeline = timelineOf(recording);
  }

  get picture(): Picture {
    const { tape, shownAt } = this.#timeline;
    return { tape, end: shownAt(this.#time, !prefersLessMotion()), line: EMPTY_LINE };
  }

  get status(): Status {
    const state = this.#request === undefined ? "paused" : "playing";
    return { state, stops: this.#timeline.stops, time: this.#time };
  }

  get turnsShown(): number {
    const { length } = this.recording.transcript.turns;
    return Math.max(0, Math.min(length, countUpTo(this.#timeline.stops, this.#time) - 1));
  }

  get #duration(): number {
    return this.#timeline.stops.at(-1) ?? 0;
  }

  setTime(time: number): void {
    const { tape, stops, shownAt } = this.#timeline;
    const near = stops[countUpTo(stops, time + ROUNDING) - 1] ?? 0;
    this.#time = time - near > ROUNDING ? Math.min(time, this.#duration) : near;
    if (this.#time === this.#duration) this.stop();
    this.audience.paint();
    this.audience.report();

    const stop = countUpTo(stops, this.#time) - 1;
    if (stop === this.#announced) return;
    this.#announced = stop;
    const [start, end] = [stops[stop - 1], stops[stop]].map((at) =>
      at === undefined ? 0 : shownAt(at, false),
    );
    this.audience.announce(tape.text.slice(start, end));
  }

  /** From the start, if it is at the end. */
  play(): void {
    if (this.#request !== undefined) return;
    let last = performance.now();
    const tick = (): void => {
      const now = performance.now();
      this.#request = requestAnimationFrame(tick);
      this.setTime(this.#time + ((now - last) / 1000) * this.settings.speed);
      last = now;
    };
    if (this.#time === this.#duration) this.#time = 0;
    tick();
  }

  stop(): void {
    cancelAnimationFrame(this.#request ?? 0);
    this.#request = undefined;
  }
}
