// A transcript as static HTML. Its text is transcript text: `data-input` marks a typed line,
// and `data-as` holds transcript text that a reader should not see.
// browser/element/inline.ts reads it.

import { CONTROL, ESCAPE, inert } from "../text/controls.js";
import { endingMarker, escapeInput, escapeOutput, seedMarker } from "./text.js";
import type { Transcript, Turn } from "./transcript.js";

/** Also hides { from Liquid and Jinja, and tabs from Markdown. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"{\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function standIn(transcriptText: string, shown = ""): string {
  const value = escapeHtml(transcriptText).replaceAll("\n", "&#10;");
  return value && `<span data-as="${value}">${shown}</span>`;
}

const UNSEEN = new RegExp(`(${ESCAPE.source}|${CONTROL.source}|[\\ufeff\\ud800-\\udfff])`, "u");

function outputHtml(output: string): string {
  const shown = (text: string): string =>
    escapeHtml(text).replace(/\[(?=\[|$)/g, () => standIn(escapeOutput("["), "["));
  const parts = output.split(UNSEEN);
  return parts
    .map((part, index) => (index % 2 ? standIn(escapeOutput(part)) : shown(part)))
    .join("");
}

function inputHtml(input: Turn["input"]): string {
  if (input === null) return standIn("[[:eof]]");
  // A style attribute would be blocked by a Content-Security-Policy; <font> is not.
  const shown = input && `<b><font color="#e00000">${escapeHtml(inert(input))}</font></b>`;
  const escaped = escapeInput(input);
  return escaped === input
    ? `<span data-input>${shown}</span>\n`
    : `${standIn(`[[${escaped}]]`, shown)}\n`;
}

/** A whole `<sample-run>` element. It has no blank line, which would end it in Markdown. */
export function formatHtml(transcript: Transcript, program?: string): string {
  const body =
    standIn(seedMarker(transcript)) +
    transcript.turns.map((turn) => outputHtml(turn.output) + inputHtml(turn.input)).join("") +
    outputHtml(transcript.output) +
    standIn(endingMarker(transcript));
  const protectedBody = body
    .replace(/[^\S\n](?=\n)/g, (space) => `&#${space.charCodeAt(0)};`)
    .replace(/\n(?=\n)/g, "&#10;");
  return (
    `<sample-run${program ? ` program="${escapeHtml(program)}"` : ""}>\n` +
    `<pre data-variant="legacy"><samp>${protectedBody}</samp></pre>\n</sample-run>\n`
  );
}
