// When things happen in a replay: as recorded or at a natural pace, with long pauses capped.

import type { Cast } from "../core/transcript/cast.js";
import { foreignCast, type Recording } from "../core/transcript/recording.js";
import { MAX_PAUSE, stopsOf } from "./stops.js";

/** Keeps apart what was recorded at one instant but has a stop in between. */
const INSTANT = 1e-6;

export interface Pacing {
  readonly stops: readonly number[];
  /** For another tool's cast, the seconds of each event. */
  readonly times: readonly number[];
}

export function pacingOf(recording: Recording): Pacing {
  const cast = foreignCast(recording);
  if (cast) return castPacing(cast, recording.answers ?? []);
  return { stops: stopsOf(recording.transcript), times: [] };
}

function castPacing({ events, header }: Cast, answers: readonly number[]): Pacing {
  const limit = Number(header.idle_time_limit) > 0 ? Number(header.idle_time_limit) : MAX_PAUSE;
  const stops = answers.length > 0 ? [] : [0];
  let recorded = 0;
  let skipped = 0;
  let clock = 0;
  let answered = 0;
  const times = events.map(([time, code], index) => {
    for (; answers[answered] === index; answered++) {
      stops.push(clock);
      clock += INSTANT;
    }
    skipped += Math.max(0, time - recorded - limit);
    recorded = time;
    clock = Math.max(clock, time - skipped);
    if (code !== "m" || answers.length > 0) return clock;
    stops.push(clock);
    clock += INSTANT;
    return clock - INSTANT;
  });
  return { stops: [...stops, clock], times };
}
