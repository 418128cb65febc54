// What a beginner should be told of a run of their source in a page.

const FRAME = /^ {2}File "(.+)", line (\d+)/gm;
/** Python's own files. */
const LIBRARY = /^<|\/lib\/python/;

/** What a page prints for a shell's command, and the note on it. */
const COMMANDS = {
  "Press any key to continue . . . ":
    'If "Press any key to continue" comes from system("pause"), a Linux autograder has no such command and will not see that text. Take the call out to be sure.',
  "\x1b[H\x1b[2J\x1b[3J":
    'If the screen is cleared by system("cls"), a Linux autograder has no such command and will not see these codes; with system("clear") it may. Take the call out to be sure.',
};

/** The last line of a Python traceback, with its place in the student's own files. */
export function pythonError(stderr: string): string | undefined {
  const frame = [...stderr.matchAll(FRAME)].findLast(([, path = ""]) => !LIBRARY.test(path));
  if (!frame) return undefined;
  const [, path = "", line] = frame;
  const error = /^\S.*/m.exec(stderr.slice(frame.index))?.[0];
  return error && `${error} (${path.split("/").at(-1)}, line ${line})`;
}

/** Notes on output that the sample lacks, and that an autograder may never see. */
export function commandNotes(expected: string, output: string): string[] {
  return Object.entries(COMMANDS).flatMap(([text, note]) =>
    output.includes(text) && !expected.includes(text) ? note : [],
  );
}
