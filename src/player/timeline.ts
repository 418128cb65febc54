import type { Cast } from "../core/transcript/cast.js";
import { foreignCast, type Recording } from "../core/transcript/recording.js";
import {
  commandLineOf,
  filesTextOf,
  isEchoed,
  type Transcript,
  type Turn,
} from "../core/transcript/transcript.js";
import { keystrokes, TYPED_STYLE } from "../core/transcript/typing.js";
import { type Pacing, pacingOf } from "./pacing.js";
import { countUpTo, holdsOf, typingTime } from "./stops.js";
import { RESIZE_OSC, Tape } from "./tty/tape.js";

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

function transcriptTimeline(transcript: Transcript, { stops }: Pacing): Timeline {
  const tape = new Tape();
  /** From each of `times` on, the tape shows up to `end`, and then the turn is typed. */
  const times: number[] = [];
  const beats: { end: number; turn?: Turn | undefined }[] = [];
  let clock = 0;
  tape.write(commandLineOf(transcript));
  [...transcript.turns, transcript].forEach((printed, index) => {
    const turn = transcript.turns[index];
    for (const { at, seconds } of holdsOf(printed)) {
      times.push(clock);
      beats.push({ end: tape.text.length + at });
      clock += seconds;
    }
    tape.write(printed.output + (turn ? "" : filesTextOf(transcript)));
    times.push(clock);
    beats.push({ end: tape.text.length, turn });
    if (!turn) return;
    tape.echo(turn.input, turn.hidden);
    clock += typingTime(turn);
  });

  const shownAt = (time: number, typing: boolean): number => {
    const index = countUpTo(times, time) - 1;
    const [start = 0, enter = 0] = times.slice(index, index + 2);
    const { end = 0, turn } = beats[index] ?? {};
    const typed = keystrokes(typing && turn && isEchoed(turn) ? turn.input : "", enter - start)
      .filter((key) => key.time <= time - start)
      .reduce((length, key) => length + key.text.length, 0);
    return end + (typed && TYPED_STYLE.length + typed);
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
