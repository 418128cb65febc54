import type { Cast } from "../transcript/cast.js";
import { foreignCast, type Recording } from "../transcript/recording.js";
import type { Transcript } from "../transcript/transcript.js";
import { keystrokes, TYPED_STYLE } from "../transcript/typing.js";
import { countUpTo } from "../tty/sorted.js";
import { RESIZE_OSC, Tape } from "../tty/tape.js";
import { type Pacing, pacingOf } from "./pacing.js";

/** A recording laid out in time. */
export interface Timeline {
  readonly tape: Tape;
  /** Rising seconds: one for each prompt or marker, and the end. */
  readonly stops: readonly number[];
  /** How much of the tape shows at a time. Without `typing`, a line appears with its Enter. */
  shownAt(time: number, typing: boolean): number;
}

export function timelineOf(recording: Recording): Timeline {
  const cast = foreignCast(recording);
  const pacing = pacingOf(recording);
  return cast ? castTimeline(cast, pacing) : transcriptTimeline(recording.transcript, pacing);
}

function transcriptTimeline({ turns, output }: Transcript, { stops }: Pacing): Timeline {
  const tape = new Tape();
  const promptEnds = turns.map((turn) => {
    tape.write(turn.output);
    const end = tape.text.length;
    tape.echo(turn.input);
    return end;
  });
  tape.write(output);

  const shownAt = (time: number, typing: boolean): number => {
    const index = countUpTo(stops, time) - 1;
    const [start = 0, end = 0] = stops.slice(index, index + 2);
    const typed = keystrokes((typing && turns[index]?.input) || "", end - start)
      .filter((key) => key.time <= time - start)
      .reduce((length, key) => length + key.text.length, 0);
    return (promptEnds[index] ?? tape.text.length) + (typed && TYPED_STYLE.length + typed);
  };
  return { tape, stops, shownAt };
}

function castTimeline({ cols, rows, events }: Cast, { stops, times }: Pacing): Timeline {
  const tape = new Tape({ cols, rows });
  const ends = events.map(([, code, data]) => {
    if (code === "o") tape.write(data);
    if (code === "r") tape.write(`\x1b]${RESIZE_OSC};${data}\x07`);
    return tape.text.length;
  });
  return { tape, stops, shownAt: (time) => ends[countUpTo(times, time) - 1] ?? 0 };
}
