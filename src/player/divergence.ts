import { quote } from "../core/text/visible.js";
import type { Transcript } from "../core/transcript/transcript.js";
import { compare } from "../judge/explain/verdict.js";
import type { Line } from "../judge/text/lines.js";

/** Characters: enough for a whole line of any sample that fits a page. */
const MAX_CITED = 200;

/** Says where a run first departs from the recording whose inputs it was given, if it does. */
export function divergence(recorded: Transcript, run: Transcript): string | undefined {
  const transcript = { ...run, ending: recorded.ending };
  const { mistakes, rows } = compare(recorded, { transcript, seen: "screen" });
  const place = mistakes[0]?.places[0];
  if (!place) return undefined;
  const { expected, actual } = rows[place.from] ?? {};
  return (
    `The program's output differs from the recording at line ${place.line}: ` +
    `the recording has ${cite(expected)}, the program printed ${cite(actual)}.`
  );
}

function cite(line: Line | undefined): string {
  const text = line && line.text + (line.typed ?? "");
  return text === undefined ? "nothing" : text === "" ? "a blank line" : quote(text, MAX_CITED);
}
