import { expect as baseExpect, type Expect, type MatcherReturnType } from "@playwright/test";
import { parseTranscript } from "./core/transcript/recording.js";
import type { Transcript } from "./core/transcript/transcript.js";
import { report } from "./judge/explain/report.js";
import { compare } from "./judge/explain/verdict.js";
import type { Flags } from "./judge/text/flags.js";
import { readText } from "./node/files.js";
import { Terminal } from "./node/playwright/terminal.js";

export { openTerminal, openTerminals, type TerminalOptions } from "./node/playwright/open.js";
export type { Flags, Terminal };

async function match(
  terminal: Terminal,
  name: string,
  expected: Transcript,
  flags?: Flags,
): Promise<MatcherReturnType> {
  const verdict = compare(expected, await terminal.run(expected), flags);
  const message = (): string =>
    verdict.passed ? `the screen matches ${name}, and should not` : report(name, verdict);
  return { pass: verdict.passed, message };
}

function requireTerminal(terminal: unknown): void {
  if (terminal instanceof Terminal) return;
  throw new Error("this matcher needs the result of: await openTerminal(page, url)");
}

const matchers = {
  /** Types the file's inputs into a fresh run as real keys, and compares the whole screen. */
  toMatchTranscript(terminal: Terminal, file: string, flags?: Flags): Promise<MatcherReturnType> {
    requireTerminal(terminal);
    return match(terminal, file, readText(file, parseTranscript), flags);
  },

  /** The same with the sample that the element itself shows. */
  async toMatchItsSample(terminal: Terminal, flags?: Flags): Promise<MatcherReturnType> {
    requireTerminal(terminal);
    const { sample, hasProgram } = await terminal.shown();
    if (!sample || !hasProgram)
      throw new Error(`this element has no ${sample ? "program" : "sample"}`);
    return match(terminal, "its sample", sample, flags);
  },
};

export const expect: Expect<typeof matchers> = baseExpect.extend(matchers);
