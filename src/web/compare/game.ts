// Two things about the Rock-Paper-Scissors assignment that its samples do not show.

import { stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Outcome } from "../../judge/verdict/outcome.js";

const LAUNCHER_TITLE = "EECS 183 Project 2 Menu Options";
/** The menu that start.cpp prints before it calls rps(), and on a screen the 2 that was typed. */
const LAUNCHER = new RegExp(
  String.raw`-{31}\s+${LAUNCHER_TITLE}\s+-{31}\s+1\) .*\s+2\) .*\s+Choice --> ?(?:2 *\r?\n)?`,
);

export const TYPE_2 =
  "If your program starts with the menu of start.cpp, type 2 first. In a file of inputs, make 2 the first line.";

export const NO_SMORE =
  'Optional, and not checked: your program prints "Under Construction" here, as the base project should.';

export function startsTheGame(sample: Transcript): boolean {
  return /^-+\s+EECS 183\s+Rock-Paper-Scissors/.test(sample.turns[0]?.output ?? "");
}

/** The autograder calls rps() itself, so it never sees that menu. Undefined if nothing else ran. */
export function withoutLauncher(sample: Transcript, output: string): string | undefined {
  const menu = startsTheGame(sample) && LAUNCHER.exec(output);
  if (!menu) return output;
  const rest = output.slice(menu.index + menu[0].length);
  return /EECS|Player/.test(rest) || rest.trim().includes("\n")
    ? output.slice(0, menu.index) + rest
    : undefined;
}

/** Whether the sample plays the optional S'more, and the program says that it has none. */
export function skipsSmore(sample: Transcript, { transcript }: Outcome): boolean {
  return (
    stdoutOf(sample).includes("You won EECS 183 Rock-Paper-Scissors-Lizard-Spock!") &&
    /under construction/i.test(stdoutOf(transcript))
  );
}
