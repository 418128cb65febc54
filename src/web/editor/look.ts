// The editor's colours. They follow the `color-scheme` of what holds it.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const MUTED = "light-dark(#575e68, #a3abb6)";
const PANEL = "light-dark(#f5f5f2, #1a1e24)";
const tint = (color: string): string => `color-mix(in srgb, ${color} 14%, transparent)`;

const theme = EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
    lineHeight: "1.5",
  },
  ".cm-content.cm-content": { caretColor: "currentColor" },
  ".cm-gutters.cm-gutters": { border: "none", background: PANEL, color: MUTED },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px" },
  "&.cm-focused .cm-activeLine": { background: tint("gray") },
  "&:not(.cm-focused) .cm-activeLine": { background: "none" },
  ".cm-line:has(.cm-lintRange-warning, .cm-lintPoint-warning)": {
    background: `${tint("orange")} !important`,
  },
  ".cm-line:has(.cm-lintRange-error, .cm-lintPoint-error)": {
    background: `${tint("red")} !important`,
  },
  ".cm-tooltip.cm-tooltip": { maxWidth: "min(60ch, 90vw)", background: PANEL },
});

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], color: "light-dark(#7a2ea8, #d2a8ff)" },
  { tag: [tags.string, tags.character], color: "light-dark(#14632a, #7fdc96)" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: "light-dark(#8a4600, #ffb870)" },
  { tag: [tags.typeName, tags.function(tags.variableName)], color: "light-dark(#1b55b3, #8db9ff)" },
  { tag: tags.comment, color: MUTED, fontStyle: "italic" },
]);

export const look: Extension = [theme, syntaxHighlighting(colours)];
