// Two things about the Rock-Paper-Scissors assignment that its samples do not show.

import { stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/verdict/outcome.js";

export const TYPE_2 =
  "If your program starts with the menu of start.cpp, type 2 first. In a file of inputs, make 2 the first line.";

export const NO_SMORE =
  'Optional, and not checked: your program prints "Under Construction" here, as the base project should.';

export function startsTheGame(sample: Transcript): boolean {
  return /^-+\s+EECS 183\s+Rock-Paper-Scissors/.test(sample.turns[0]?.output ?? "");
}

/** Whether the output has the menu of start.cpp, and not the game that a 2 would have started. */
export function stopsAtMenu(output: string): boolean {
  return /EECS 183 Project 2 Menu Options(?!.*(?:Rock-Paper|Player))/s.test(output.slice(0, 5000));
}

/** Whether the sample plays the optional S'more, and the program says that it has none. */
export function skipsSmore(sample: Transcript, { transcript }: Outcome): boolean {
  return (
    stdoutOf(sample).includes("You won EECS 183 Rock-Paper-Scissors-Lizard-Spock!") &&
    /under construction/i.test(stdoutOf(transcript))
  );
}
