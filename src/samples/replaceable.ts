// Which files a new run may replace. Any text reads as a transcript, so a file must say that it is one.

import { statSync } from "node:fs";
import { isCast, parseCast } from "../core/transcript/cast.js";
import { formatTranscript } from "../core/transcript/text.js";
import type { Transcript } from "../core/transcript/transcript.js";
import { readText } from "../node/files.js";
import { isPage } from "./pages/names.js";

/** In code and settings, [[ has a meaning of its own. */
const OTHER_NAMES =
  /\.(?:adoc|org|tex|ipynb|ya?ml|toml|[ch](?:pp|c|xx)?|py|java|[cm]?[jt]s|sh|rs|go|rb)$/i;
/** A script, or a page that quotes a run. */
const MARKUP = /^\s*<sample-run\b|^ {0,3}```|^#!\//im;
/** A typed line, or a directive. */
const MARK = /\[\[:[a-z].*\]\]|\[\[(?!.*\], *\[).*\]\]\s*$/im;

export const hasContent = (file: string): boolean =>
  !!statSync(file, { throwIfNoEntry: false })?.size;

export class NotATranscript extends Error {}

export function requireReplaceable(file: string): void {
  const refusal = hasContent(file) && readText(file, (text) => refusalOf(file, text));
  if (refusal) throw new NotATranscript(`${file} ${refusal}`);
}

function refusalOf(file: string, text: string): string | undefined {
  const isOther = isCast(text)
    ? !hasEvents(text) && !/\.cast$/i.test(file)
    : isPage(file, text) || OTHER_NAMES.test(file) || MARKUP.test(text);
  if (isOther)
    return "is not just a transcript, so it is left as it is; to replace it, delete it first";
  if (isCast(text) || MARK.test(text)) return undefined;
  return "has no typed line and no directive, so it may be data, and is left as it is. If it is a transcript, add the last line [[:exit 0]]";
}

/** Other JSON has a "version" too. */
function hasEvents(text: string): boolean {
  try {
    return parseCast(text).events.length > 0;
  } catch {
    return false;
  }
}

/** The text of a transcript file that can be replaced later. */
export function markedText(run: Transcript): string {
  const text = formatTranscript(run);
  return MARK.test(text) ? text : `${text}[[:exit 0]]\n`;
}
