// What the game's assignment gives its students, beside the samples. It holds
// no solution, so a site without the game has it too.

import { stdoutOf, type Transcript } from "../core/transcript/transcript.js";

/** The course's autograder calls rps() itself. A main() beside rps() wins. */
export const PROVIDED_CODE = {
  "call-rps.cpp": "void rps();\n__attribute__((weak)) int main() { rps(); }\n",
};

/** The menu that start.cpp prints first, and the 2 that is typed at it. */
const START_MENU = {
  pattern:
    /^-{31} *\n.*\n-{31} *\n1\) Execute testing functions in test\.cpp *\n2\) Execute rps\(\) function to play game *\nChoice --> (?:2 *\n)?/
      .source,
  advice:
    "If your program starts with the menu of start.cpp, type 2 first. In a file of inputs, make 2 the first line.",
};

const SMORE = {
  sign: "Under Construction",
  message:
    'Optional, and not checked: your program prints "Under Construction" here, as the base project should.',
};

/** Whether this is a run of the game that starts at rps(), with no menu. */
export function isGameRun({ turns: [first] }: Transcript): boolean {
  const { output = "" } = first ?? {};
  return (
    output.endsWith("Player 1, enter your name: ") &&
    !output.includes("Execute rps()")
  );
}

/** For a run of the game, says that the menu of start.cpp may come first. */
export function withStartMenu<Sample extends { transcript: Transcript }>(
  sample: Sample,
): Sample {
  return isGameRun(sample.transcript)
    ? { ...sample, preamble: START_MENU }
    : sample;
}

/** For a run of the S'more, says that a program may leave that out. */
export function withOptionalSmore<Sample extends { transcript: Transcript }>(
  sample: Sample,
): Sample {
  const { transcript } = sample;
  const choosesIt = transcript.turns.some(
    ({ output, input }) => output.endsWith("--> ") && input === "2",
  );
  const playsIt = choosesIt && !stdoutOf(transcript).includes(SMORE.sign);
  return isGameRun(transcript) && playsIt
    ? { ...sample, optional: SMORE }
    : sample;
}
