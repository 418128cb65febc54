import { plainText } from "../text/controls.js";
import { quote } from "../text/visible.js";
import { prefixOf, screenOf, type Transcript } from "../transcript/transcript.js";

/** Says where a run first departs from the recording whose inputs it was given, if it does. */
export function divergence(recorded: Transcript, run: Transcript): string | undefined {
  const linesOf = (transcript: Transcript): string[] => plainText(screenOf(transcript)).split("\n");
  const expected = linesOf(recorded);
  const actual = linesOf(prefixOf(run, recorded.turns.length));
  const longer = expected.length > actual.length ? expected : actual;
  const index = longer.findIndex((_, at) => expected[at] !== actual[at]);
  if (index < 0) return undefined;
  const cite = (line?: string): string =>
    line === undefined ? "nothing" : line === "" ? "a blank line" : quote(line, 200);
  return (
    `The program's output differs from the recording at line ${index + 1}: the recording has ` +
    `${cite(expected[index])}, the program printed ${cite(actual[index])}. This screen is the program's.`
  );
}
