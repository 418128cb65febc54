import { expect as baseExpect, type Expect, type MatcherReturnType } from "@playwright/test";
import { compare } from "./compare/compare.js";
import type { Flags } from "./compare/flags.js";
import { report } from "./compare/report.js";
import { readText } from "./node/files.js";
import { Terminal } from "./playwright/terminal.js";
import { parseTranscript } from "./transcript/recording.js";

export { openTerminal, type Terminal, type TerminalOptions } from "./playwright/terminal.js";
export type { Flags };

/** Types the file's inputs into a fresh run as real keys, and compares the whole screen. */
async function toMatchTranscript(
  terminal: Terminal,
  file: string,
  flags?: Flags,
): Promise<MatcherReturnType> {
  if (!(terminal instanceof Terminal)) {
    throw new Error("toMatchTranscript needs the result of: await openTerminal(page, url)");
  }
  const expected = readText(file, parseTranscript);
  const verdict = compare(expected, await terminal.run(expected), flags);
  const message = (): string =>
    verdict.passed ? `the screen matches ${file}, and should not` : report(file, verdict);
  return { pass: verdict.passed, message };
}

export const expect: Expect<{ toMatchTranscript: typeof toMatchTranscript }> = baseExpect.extend({
  toMatchTranscript,
});
