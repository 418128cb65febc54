// The verdict: whether two texts are the same, under GNU diff's flags.

/** Which differences to accept. The names are those of GNU diff's long options. */
export type Flags = { readonly [name in keyof typeof FLAGS]?: boolean };

export const FLAGS = {
  ignoreCase: { letter: "i", meaning: "ignore the case of A to Z" },
  ignoreAllSpace: { letter: "w", meaning: "ignore all white space in a line" },
  ignoreSpaceChange: { letter: "b", meaning: "ignore the amount of white space" },
  ignoreBlankLines: { letter: "B", meaning: "ignore blank lines" },
  ignoreTrailingSpace: { letter: "Z", meaning: "ignore white space at the end of a line" },
} as const;

/** White space is what C's isspace takes it to be. */
export const SPACES = /[ \t-\r]+/g;

export function squeeze(text: string): string {
  return text.replace(SPACES, "");
}

export function trimSpace(text: string): string {
  let end = text.length;
  while (end > 0 && " \t\v\f\r".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Two lines are the same if their keys are. */
export function lineKey(line: string, flags: Flags): string {
  const key = flags.ignoreCase ? line.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : line;
  if (flags.ignoreAllSpace) return key.replace(/[ \t\v\f\r]+/g, "");
  if (flags.ignoreSpaceChange) return trimSpace(key).replace(/[ \t\v\f\r]+/g, " ");
  return flags.ignoreTrailingSpace ? trimSpace(key) : key;
}

function textKey(text: string, flags: Flags): string {
  const lines = text.split("\n");
  const isComplete = lines.at(-1) === "";
  if (isComplete) lines.pop();
  const keys = lines
    .map((line) => lineKey(line, flags))
    .filter((key) => key !== "" || !flags.ignoreBlankLines);
  // To diff, a missing final line break is white space at the end of a line.
  if (isComplete || lineKey(" ", flags) === "") keys.push("");
  return keys.join("\n");
}

export function matches(expected: string, actual: string, flags: Flags): boolean {
  return expected === actual || textKey(expected, flags) === textKey(actual, flags);
}

/** The mildest flags that accept the text, as in "-B -Z", if any do. */
export function acceptingFlags(expected: string, actual: string): string | undefined {
  let flags: Flags = Object.fromEntries(Object.keys(FLAGS).map((name) => [name, true]));
  if (!matches(expected, actual, flags)) return undefined;
  const needed: string[] = [];
  for (const [name, { letter }] of Object.entries(FLAGS)) {
    const without = { ...flags, [name]: false };
    if (matches(expected, actual, without)) flags = without;
    else needed.push(`-${letter}`);
  }
  return needed.join(" ");
}
