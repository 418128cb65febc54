// A transcript as static HTML. Its text is transcript text: `data-input` marks a typed line,
// and `data-as` holds transcript text that a reader should not see.

import { CONTROL, ESCAPE, inert, plainText } from "../text/controls.js";
import {
  argvMarker,
  directive,
  endingMarker,
  escapeInput,
  escapeOutput,
  inputMarker,
  seedMarker,
} from "./text.js";
import {
  commandLineOf,
  isEchoed,
  type Printed,
  piecesOf,
  type Transcript,
  type Turn,
} from "./transcript.js";

/** Also hides { from Liquid and Jinja, and tabs from Markdown. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"{\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function standIn(transcriptText: string, shown = ""): string {
  const value = escapeHtml(transcriptText).replaceAll("\n", "&#10;");
  return value && `<span data-as="${value}">${shown}</span>`;
}

const UNSEEN = new RegExp(`(${ESCAPE.source}|${CONTROL.source}|[\\ufeff\\ud800-\\udfff])`, "u");

function printedHtml(printed: Printed): string {
  const pieces = piecesOf(printed).map(({ text, hole }) => {
    if (hole === "any") return standIn(directive("any", text), escapeHtml(plainText(text)));
    return hole ? `${standIn("[[:skip]]", "...")}\n` : outputHtml(text);
  });
  return pieces.join("");
}

function outputHtml(output: string): string {
  const shown = (text: string): string =>
    escapeHtml(text).replace(/\[(?=\[|$)/g, () => standIn(escapeOutput("["), "["));
  const parts = output.split(UNSEEN);
  return parts
    .map((part, index) => (index % 2 ? standIn(escapeOutput(part)) : shown(part)))
    .join("");
}

function inputHtml(turn: Turn): string {
  if (!isEchoed(turn)) return standIn(inputMarker(turn));
  const { input } = turn;
  // A style attribute would be blocked by a Content-Security-Policy; <font> is not.
  const shown = input && `<b><font color="#e00000">${escapeHtml(inert(input))}</font></b>`;
  const escaped = escapeInput(input);
  return escaped === input
    ? `<span data-input>${shown}</span>\n`
    : `${standIn(`[[${escaped}]]`, shown)}\n`;
}

/** The `<pre>` of a snippet. It has no blank line, which would end it in Markdown. */
export function formatPre(transcript: Transcript): string {
  const body =
    standIn(seedMarker(transcript)) +
    standIn(argvMarker(transcript), escapeHtml(commandLineOf(transcript))) +
    transcript.turns.map((turn) => printedHtml(turn) + inputHtml(turn)).join("") +
    printedHtml(transcript) +
    standIn(endingMarker(transcript));
  const protectedBody = body
    .replace(/[^\S\n](?=\n)/g, (space) => `&#${space.charCodeAt(0)};`)
    .replace(/\n(?=\n)/g, "&#10;");
  return `<pre data-variant="legacy"><samp>${protectedBody}</samp></pre>`;
}

/** A site generator's expression, which it must find as it was written. */
const TEMPLATE = /(\{\{[^<>]*?\}\}|\{%[^<>]*?%\})/;

export function isTemplate(text: string): boolean {
  return TEMPLATE.test(text);
}

/** The element's start tag. JavaScript is isolated, so that a loop in it cannot freeze the page. */
export function startTag(program?: string): string {
  if (!program) return "<sample-run>";
  const parts = program.split(TEMPLATE).map((part, index) => (index % 2 ? part : escapeHtml(part)));
  const isolate = /\.m?js(?:[?#'"]|$)/i.test(program) ? " isolate" : "";
  return `<sample-run program="${parts.join("")}"${isolate}>`;
}

/** A whole `<sample-run>` element. */
export function formatHtml(transcript: Transcript, program?: string): string {
  return `${startTag(program)}\n${formatPre(transcript)}\n</sample-run>\n`;
}
