// What a beginner should be told of a run of their source in a page.

const FRAME = /^ {2}File "(.+)", line (\d+)/gm;
/** Python's own files. */
const LIBRARY = /^<|\/lib\/python/;

/** The last line of a Python traceback, with its place in the student's own files. */
export function pythonError(stderr: string): string | undefined {
  const frame = [...stderr.matchAll(FRAME)].findLast(([, path = ""]) => !LIBRARY.test(path));
  if (!frame) return undefined;
  const [, path = "", line] = frame;
  const error = /^\S.*/m.exec(stderr.slice(frame.index))?.[0];
  return error && `${error} (${path.split("/").at(-1)}, line ${line})`;
}

/** The doubt about a run that called system("clear"), which says this on pipes. */
export function doubtAboutClear(stderr: string): string | undefined {
  return stderr.includes("TERM environment variable not set.")
    ? 'system("clear") printed nothing here, but with some autograders it prints codes that the sample lacks. Take the call out to be sure.'
    : undefined;
}
