// Which files a new run may replace. It serves `record` and `check --update`.

import { statSync } from "node:fs";
import { basename } from "node:path";
import { linesOf } from "../core/text/decode.js";
import { isCast, parseCast } from "../core/transcript/cast.js";
import { stdoutOf, type Transcript } from "../core/transcript/transcript.js";
import { readText } from "../node/files.js";
import { isPage } from "./pages/names.js";

const OTHER_NAMES =
  /\.(?:rst|adoc|org|tex|ipynb|ya?ml|toml|[ch](?:pp|c|xx)?|py|java|m?[jt]s|sh|rs|go|rb)$|^(?:CMakeLists|requirements|README|LICEN[CS]E)\.txt$/i;
const MARKUP = /^\s*<sample-run\b|^ {0,3}```|^#!\//im;
/** A shorter file with the right name is taken for a placeholder. */
const MIN_DOCUMENT_LINES = 3;
/** The part of a file's words that a new run must print too. Unrelated texts share fewer. */
const MIN_SHARED = 0.25;

export const hasContent = (file: string): boolean =>
  !!statSync(file, { throwIfNoEntry: false })?.size;

export class NotATranscript extends Error {}

/**
 * Any text reads as a transcript, so a file is replaced only if it cannot be more than one. Where
 * neither its name nor a typed line shows that, it must have words in common with the new `run`.
 */
export function requireReplaceable(file: string, run?: Transcript): void {
  if (hasContent(file) && !readText(file, (text) => isJustTranscript(file, text, run))) {
    throw new NotATranscript(
      `${file} is not just a transcript, so it is left as it is; to replace it, delete it first`,
    );
  }
}

function isJustTranscript(file: string, text: string, run: Transcript | undefined): boolean {
  // Other JSON has a "version" too.
  if (isCast(text)) return /\.cast$/i.test(file) || hasEvents(text);
  if (isPage(file, text) || OTHER_NAMES.test(basename(file)) || MARKUP.test(text)) return false;
  const [isNamedSo, isTypedInto] = [/\.(?:txt|cast)$/i.test(file), /\[\[/.test(text)];
  if (!isNamedSo && !isTypedInto) return false;
  if (!run || (isNamedSo && isTypedInto)) return true;
  // A text without letters is most likely a program's data, unless the run prints the same.
  const hasLetters = /\p{L}/u.test(text);
  const isShort = linesOf(text.trim()).length < MIN_DOCUMENT_LINES;
  if (isNamedSo && isShort && (hasLetters || !text.trim())) return true;
  const wordsOf = (printed: string): string[] =>
    printed.toLowerCase().match(hasLetters ? /\p{L}+/gu : /\S+/g) ?? [];
  const [old, now] = [wordsOf(text.replace(/\[\[.*\]\]/g, "")), new Set(wordsOf(stdoutOf(run)))];
  return old.filter((word) => now.has(word)).length >= Math.max(1, MIN_SHARED * old.length);
}

function hasEvents(text: string): boolean {
  try {
    return parseCast(text).events.length > 0;
  } catch {
    return false;
  }
}
