// What the samples of the game's assignment do not show: its start.cpp, and its optional part.
// A site without the game has this too, so it knows the game by a few prompts only.

import { stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/outcome.js";

export const TYPE_2 =
  "If your program starts with the menu of start.cpp, type 2 first. In a file of inputs, make 2 the first line.";

export const NO_SMORE =
  'Optional, and not checked: your program prints "Under Construction" here, as the base project should.';

export function startsTheGame(sample: Transcript): boolean {
  return !!sample.turns[0]?.output.endsWith("Player 1, enter your name: ");
}

/** Whether the output has the menu of start.cpp, and not the game that a 2 would have started. */
export function stopsAtMenu(output: string): boolean {
  return output.includes("2) Execute rps() function") && !/Player|Paper/i.test(output);
}

/** Whether the sample plays the optional S'more, and the program says that it has none. */
export function skipsSmore(sample: Transcript, { transcript }: Outcome): boolean {
  const isUnbuilt = (run: Transcript): boolean => /under construction/i.test(stdoutOf(run));
  const choosesIt = sample.turns.some(
    ({ output, input }) => output.endsWith("--> ") && input === "2",
  );
  return startsTheGame(sample) && choosesIt && !isUnbuilt(sample) && isUnbuilt(transcript);
}
