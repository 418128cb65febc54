import { inert, plainText } from "../text/controls.js";
import type { Cast, CastEvent } from "./cast.js";
import { END_OF_INPUT_KEY, LITERAL_KEY } from "./from-cast.js";
import type { Transcript } from "./transcript.js";
import { keystrokes, naturalDelay, TYPED_STYLE, TYPED_STYLE_END } from "./typing.js";

/** A transcript as a terminal would have recorded it, with a marker at each prompt. */
export function castOfTranscript({ turns, output, ending, seed }: Transcript): Cast {
  const events: CastEvent[] = [];
  let clock = 0;
  const print = (text: string): void => {
    if (text) events.push([clock, "o", text.replaceAll("\n", "\r\n")]);
  };
  for (const turn of turns) {
    const delay = turn.delay ?? naturalDelay(turn.input);
    const prompt = turn.output.slice(turn.output.lastIndexOf("\n") + 1);
    print(turn.output);
    events.push([clock, "m", plainText(prompt).trim().slice(0, 80)]);
    for (const { time, text } of keystrokes(turn.input ?? "", delay)) {
      events.push([clock + time, "i", text.replace(/[\0-\x1f\x7f]/g, `${LITERAL_KEY}$&`)]);
      events.push([clock + time, "o", TYPED_STYLE + inert(text) + TYPED_STYLE_END]);
    }
    clock += delay;
    events.push([clock, "i", turn.input === null ? END_OF_INPUT_KEY : "\r"]);
    if (turn.input !== null) print("\n");
  }
  print(output);
  const header = { idle_time_limit: 3, sample_run: { ending, seed } };
  return { cols: 80, rows: 24, events, header, ...(ending !== "wait" && { exit: ending }) };
}

export function formatCast({ cols, rows, events, header, exit }: Cast, version: 2 | 3): string {
  const { term, theme = term?.theme, duration: _stale, ...rest } = header;
  const lines: unknown[] = [
    version === 2
      ? { version, width: cols, height: rows, theme, ...rest }
      : { version, term: { ...term, cols, rows, theme }, ...rest },
  ];
  // Whole microseconds, so that v3's intervals add up to v2's times.
  let previous = 0;
  for (const [time, code, data] of events) {
    const now = Math.round(time * 1e6);
    lines.push([(version === 2 ? now : now - previous) / 1e6, code, data]);
    previous = now;
  }
  if (version === 3 && exit !== undefined) lines.push([0, "x", String(exit)]);
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}
