// A transcript as static HTML. Its text is transcript text: `data-input` marks a typed line,
// and `data-as` holds transcript text that a reader should not see.

import { CONTROL, ESCAPE, inert, plainText } from "../text/controls.js";
import {
  argvMarker,
  directive,
  endingMarker,
  escapeInput,
  escapeOutput,
  fileEndMarker,
  fileMarker,
  inputMarker,
  seedMarker,
} from "./text.js";
import {
  catLineOf,
  commandLineOf,
  isEchoed,
  type Printed,
  piecesOf,
  screenOf,
  type Transcript,
  type Turn,
} from "./transcript.js";

/** Also hides { from Liquid and Jinja, and tabs from Markdown. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"{\t]/g, entityOf);
}

function entityOf(character: string): string {
  return `&#${character.charCodeAt(0)};`;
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

/** Markdown would end the block at a blank line, and drop a space at a line's end. */
export function protectLines(html: string): string {
  return html.replace(/[^\S\n](?=\n)/g, entityOf).replace(/\n(?=\n)/g, entityOf);
}

/**
 * The same with no line break, and nothing that Markdown would take for its own. A list or a
 * quotation adds to the start of each line, and generators differ in how much they take off again.
 */
export function onOneLine(html: string): string {
  return html.replace(
    /(<[^>]*>|&#\d+;)|[\n\\`*_~^$|'[]|([-.])(?=\2)/g,
    (found, kept) => kept ?? entityOf(found),
  );
}

/** What goes inside a snippet's `<pre>`. */
export function formatBody(transcript: Transcript): string {
  return protectLines(
    standIn(seedMarker(transcript)) +
      standIn(argvMarker(transcript), escapeHtml(commandLineOf(transcript))) +
      transcript.turns.map((turn) => printedHtml(turn) + inputHtml(turn)).join("") +
      printedHtml(transcript) +
      standIn(endingMarker(transcript)) +
      filesHtml(transcript),
  );
}

function filesHtml(transcript: Transcript): string {
  const { files = [] } = transcript;
  /** The line break after a marker shows only where the text before it has none. */
  const lineBreakAfter = (text: string): string =>
    /[^\n]$/.test(text.slice(-1)) ? "\n" : standIn("\n");
  const parts = files.map((file) => {
    const end = fileEndMarker(file) && `${standIn(fileEndMarker(file).trim())}\n`;
    return `${standIn(fileMarker(file), escapeHtml(catLineOf(file).trim()))}\n${printedHtml(file)}${end}`;
  });
  return (
    (files[0] && endingMarker(transcript) ? lineBreakAfter(screenOf(transcript)) : "") +
    parts.join("")
  );
}

/** The attribute keeps the Primer Spec theme from rebuilding it. */
function preOf(body: string): string {
  return `<pre data-variant="legacy"><samp>${body}</samp></pre>`;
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
  return `${startTag(program)}\n${preOf(formatBody(transcript))}\n</sample-run>\n`;
}

/** The element on one line, which any Markdown leaves whole, also inside a list or a quotation. */
export function formatLine(transcript: Transcript, program?: string): string {
  return `<div>${startTag(program)}${preOf(onOneLine(formatBody(transcript)))}</sample-run></div>`;
}
