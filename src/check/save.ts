// What may be saved, and over what. It serves `record` and `check --update`.

import { statSync } from "node:fs";
import { constants } from "node:os";
import { extname } from "node:path";
import type { Outcome } from "../compare/outcome.js";
import { readText } from "../node/files.js";
import { isPage } from "../pages/names.js";
import { parseRecording, parseTranscript } from "../transcript/recording.js";
import type { Transcript } from "../transcript/transcript.js";

const DOCUMENT_OR_SOURCE =
  /^\.(?:rst|adoc|tex|ipynb|ya?ml|toml|[ch](?:pp|c|xx)?|py|java|m?[jt]s|sh|rs|go|rb)$/i;
const MARKUP = /^\s*<sample-run\b|^ {0,3}```/im;
/** A shell or a wrapper tells of its child's crash by 128 plus the signal's number. */
const CRASHES = ["SIGILL", "SIGTRAP", "SIGABRT", "SIGBUS", "SIGFPE", "SIGKILL", "SIGSEGV"] as const;

const hasContent = (file: string): boolean => !!statSync(file, { throwIfNoEntry: false })?.size;

/** Any text reads as a transcript, so a file is replaced only if it cannot be more than one. */
export function requireReplaceable(file: string): void {
  if (hasContent(file) && !readText(file, (text) => isJustTranscript(file, text))) {
    throw new Error(`${file} is not just a transcript, so it is left as it is`);
  }
}

function isJustTranscript(file: string, text: string): boolean {
  const isNamedSo = /\.(?:txt|cast)$/i.test(file);
  const isOther = isPage(file, text) || DOCUMENT_OR_SOURCE.test(extname(file)) || MARKUP.test(text);
  try {
    const { transcript, cast } = parseRecording(text);
    return !!cast || (!isOther && (isNamedSo || transcript.turns.length > 0));
  } catch {
    // A transcript with a typo in it.
    return isNamedSo && !isOther;
  }
}

/** Throws unless the run ended well, or as the one that it replaces did. */
export function requireSound({ transcript: { ending }, failure }: Outcome, old = ending): void {
  if (failure) throw failure;
  const signal = CRASHES.find((name) => 128 + constants.signals[name] === ending);
  if (signal)
    throw new Error(`the program crashed: exit code ${ending} is a shell's word for ${signal}`);
  // An uncaught Python exception, for one, is nothing but an exit code.
  if (ending !== 0 && ending !== "wait" && ending !== old) {
    throw new Error(
      `the program ended with exit code ${ending}; if that is right, delete the old sample first`,
    );
  }
}

/** How the run in the file ended, if there is one. */
export function endingIn(file: string): Transcript["ending"] | undefined {
  try {
    return hasContent(file) ? readText(file, parseTranscript).ending : undefined;
  } catch {
    // A file with a typo in it is still worth more than a crash.
    return 0;
  }
}
