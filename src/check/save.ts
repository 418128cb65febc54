// Saves an Outcome as a transcript file, for `record` and `check --update`.

import { statSync } from "node:fs";
import { extname } from "node:path";
import { compare } from "../compare/compare.js";
import type { Outcome } from "../compare/outcome.js";
import { headlineOf } from "../compare/report.js";
import { readText, writeAtomically } from "../node/files.js";
import { messageOf } from "../text/errors.js";
import { FORMATS } from "../transcript/formats.js";
import { parseRecording, parseTranscript } from "../transcript/recording.js";
import type { Transcript } from "../transcript/transcript.js";

const STDERR = "stderr is no part of the transcript; to take it in, use -- sh -c 'COMMAND 2>&1'";
const BUFFERED =
  "nothing was printed before the last input. If the program has prompts, it holds them in " +
  "a buffer when it writes to a pipe: call fflush(stdout) after each, or setvbuf() at the start";

const DOCUMENT_OR_SOURCE =
  /^\.(?:md|markdown|mdx|[qr]md|x?html?|rst|adoc|tex|ipynb|ya?ml|toml|[ch](?:pp|c|xx)?|py|java|m?[jt]s|sh|rs|go|rb)$/i;
const MARKUP = /^\s*<(?:sample-run\b|!doctype html|html\b)|^ {0,3}```/im;

/** Any text reads as a transcript, so a file is replaced only if it cannot be more than one. */
export function requireReplaceable(file: string): void {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return;
  if (!readText(file, (text) => isJustTranscript(text, extname(file)))) {
    throw new Error(`${file} is not just a transcript, so it is left as it is`);
  }
}

function isJustTranscript(text: string, extension: string): boolean {
  const isNamedSo = /^\.(?:txt|cast)$/i.test(extension);
  try {
    const { transcript, cast } = parseRecording(text);
    if (cast) return true;
    if (DOCUMENT_OR_SOURCE.test(extension) || MARKUP.test(text)) return false;
    return isNamedSo || transcript.turns.length > 0;
  } catch {
    // A transcript with a typo in it.
    return isNamedSo && !MARKUP.test(text);
  }
}

/** Gives the warnings of `vet`, or throws an error that says why the file is left as it was. */
export function save(
  file: string,
  { transcript, failure }: Outcome,
  format: "transcript" | "cast" | "cast3",
  vet: () => string[],
): string[] {
  try {
    if (failure) throw failure;
    const { ending } = transcript;
    // An uncaught Python exception, for one, is nothing but an exit code.
    if (ending !== 0 && ending !== "wait" && ending !== (endingOf(file) ?? ending)) {
      throw new Error(
        `the program ended with exit code ${ending}; if that is right, delete the file first`,
      );
    }
    const warnings = vet();
    writeAtomically(file, FORMATS[format]({ transcript }));
    return warnings;
  } catch (error) {
    throw new Error(`${file} was not written: ${messageOf(error)}`);
  }
}

/** Throws unless a piped run printed the same as the one that was typed into. Gives warnings. */
export function confirm(typed: Transcript, piped: Outcome): string[] {
  const verdict = compare(typed, piped);
  if (!verdict.passed) {
    const question = "does the program use random numbers or a clock?";
    throw new Error(`a second, piped run differs (${headlineOf(verdict)}); ${question}`);
  }
  const isBuffered = typed.output && typed.turns[0] && typed.turns.every(({ output }) => !output);
  return [...(piped.stderr?.length ? [STDERR] : []), ...(isBuffered ? [BUFFERED] : [])];
}

function endingOf(file: string): Transcript["ending"] | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return undefined;
  try {
    return readText(file, parseTranscript).ending;
  } catch {
    // A file with a typo in it is still worth more than a crash.
    return 0;
  }
}
