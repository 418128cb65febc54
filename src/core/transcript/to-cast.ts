import { inert, plainText } from "../text/controls.js";
import type { Cast, CastEvent } from "./cast.js";
import { END_OF_INPUT_KEY, LITERAL_KEY } from "./from-cast.js";
import {
  commandLineOf,
  filesTextOf,
  isEchoed,
  type Printed,
  type Transcript,
} from "./transcript.js";
import { keystrokes, naturalDelay, TYPED_STYLE, TYPED_STYLE_END } from "./typing.js";

/** A transcript as a terminal would have recorded it, with a marker at each prompt. */
export function castOfTranscript(transcript: Transcript): Cast {
  const { turns, ending, seed, argv, files } = transcript;
  const events: CastEvent[] = [];
  let clock = 0;
  const print = ({ output, pauses = [] }: Printed): void => {
    let from = 0;
    for (const { at, seconds } of [...pauses, { at: output.length, seconds: 0 }]) {
      if (at > from) events.push([clock, "o", output.slice(from, at).replaceAll("\n", "\r\n")]);
      [from, clock] = [at, clock + seconds];
    }
  };
  print({ output: commandLineOf(transcript) });
  for (const turn of turns) {
    const delay = turn.delay ?? naturalDelay(turn.input);
    const prompt = turn.output.slice(turn.output.lastIndexOf("\n") + 1);
    print(turn);
    events.push([clock, "m", plainText(prompt).trim().slice(0, 80)]);
    for (const { time, text } of keystrokes(turn.input ?? "", delay)) {
      events.push([clock + time, "i", text.replace(/[\0-\x1f\x7f]/g, `${LITERAL_KEY}$&`)]);
      if (!turn.hidden)
        events.push([clock + time, "o", TYPED_STYLE + inert(text) + TYPED_STYLE_END]);
    }
    clock += delay;
    events.push([clock, "i", turn.input === null ? END_OF_INPUT_KEY : "\r"]);
    if (isEchoed(turn)) print({ output: "\n" });
  }
  print(transcript);
  const shownFiles = filesTextOf(transcript);
  print({ output: shownFiles });

  const extras = [...turns, { ...transcript, hidden: undefined }].flatMap(
    ({ holes, pauses, hidden }, index) =>
      holes || pauses || hidden ? [[index, { holes, pauses, hidden }]] : [],
  );
  const own = {
    ending,
    seed,
    argv,
    ...(files && { files, shownFiles }),
    ...(extras[0] && { extras: Object.fromEntries(extras) }),
  };
  const header = { idle_time_limit: 3, sample_run: own };
  return { cols: 80, rows: 24, events, header, ...(ending !== "wait" && { exit: ending }) };
}

export function formatCast({ cols, rows, events, header, exit }: Cast, version: 2 | 3): string {
  const { term, theme = term?.theme, duration: _stale, ...rest } = header;
  // asciinema 3 takes only text there, where older versions wrote null for an unset variable.
  const set = Object.entries(rest.env ?? {}).filter(([, value]) => value !== null);
  const env = rest.env ? Object.fromEntries(set) : undefined;
  const lines: unknown[] = [
    version === 2
      ? { version, width: cols, height: rows, theme, ...rest }
      : { version, term: { ...term, cols, rows, theme }, ...rest, env },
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
