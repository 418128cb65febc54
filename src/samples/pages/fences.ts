// Blocks between two marker lines: Markdown's fences, and the highlight tags of Jekyll and Hugo.
// Dialects indent and nest them in ways that no one parser knows, so they are found line by line.

import { LineError } from "../../core/text/errors.js";
import { continued, endOf, indentOf, type RawBlock, type SourceRow, without } from "./rows.js";

const PREFIX = /^(?:[\s>]|(?:[-+*:]|(?:\d+|#)[.)])(?=\s))*/;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,}|:{3,}(?=\{code))\s*(.*)/;
const TAG = /^\{(?:%-?|\{[<%])\s*(highlight|codeblock)\s(.*)\}\s*$/;
/** Starts lines that hold no block, whatever they look like. */
const OPAQUE = /^(?:<!--|\{%-?\s*comment\b|(?:<[^<>]*>\s*)*?<(pre|script|style|textarea)\b)/i;
/** A fence that holds more Markdown, as a tab does in MyST. */
const CONTAINER = /^(?:\{[\w-]+\}|mdx-code-block)/;
/** From this column on, CommonMark takes a line outside a list for indented code. */
const CODE_INDENT = 4;

/** HTML has only the tags. Throws if a fence is open to the end of the page, since it would hide what follows. */
export function fencesIn(rows: readonly SourceRow[], isMarkdown: boolean): RawBlock[] {
  const blocks: RawBlock[] = [];
  /** The index of the first row from `from` on that passes the test, or -1. */
  const next = (from: number, test: (text: string) => boolean): number => {
    for (let at = from; at < rows.length; at++) if (test(rows[at]?.text ?? "")) return at;
    return -1;
  };
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as SourceRow;
    const lead = PREFIX.exec(row.text)?.[0] ?? "";
    const rest = row.text.slice(lead.length);
    const opaque = OPAQUE.exec(rest);
    if (opaque) {
      const end = opaque[1] ? `</${opaque[1]}` : rest.startsWith("<") ? "-->" : "endcomment";
      at = Math.max(
        at,
        next(at, (text) => text.includes(end)),
      );
      continue;
    }
    const tag = TAG.exec(rest);
    const [, marker, info = ""] = tag ?? ((isMarkdown && FENCE.exec(rest)) || []);
    const isDeep = lead.replaceAll("\t", "    ").length >= CODE_INDENT;
    // In indented code, a long row of tildes is a program's banner.
    if (!marker || (isDeep && marker.startsWith("~~~~~") && !info)) continue;

    const prefix = continued(lead);
    const closer = tag
      ? new RegExp(`^\\s*\\{[%{<\\s-]*(?:end|/\\s*)${marker}\\b`)
      : new RegExp(`^ {0,3}${marker}${marker[0]}*\\s*$`);
    const closes = (text: string): boolean => closer.test(without(prefix, { ...row, text }).text);
    const leavesQuotation = (text: string): boolean =>
      !tag && prefix.includes(">") && !/^\s*>/.test(text);
    const stop = next(
      at + 1,
      (text) => closes(text) || leavesQuotation(text) || (isDeep && !tag && /^[^\s>]/.test(text)),
    );
    const last = rows[stop]?.text ?? "";
    const isClosed = closes(last) && !leavesQuotation(last);
    if (!isClosed && (isDeep || tag)) continue;
    if (stop < 0) throw new LineError(row.number, `this ${marker} is not closed`);
    // A fence also ends with its quotation.
    const end = isClosed ? stop : stop - 1;
    const body = rows.slice(at + 1, isClosed ? end : end + 1);
    const isDirective = CONTAINER.test(info);
    const inner = isDirective ? fencesIn(body, true) : [];
    const own = body.map((each) => without(prefix, each));
    const options = isDirective ? optionRows(own) : 0;
    const block: RawBlock = {
      range: [row.start + lead.length, endOf(rows[end])],
      line: row.number,
      rows: own.slice(options),
      prefix,
      markup: "none",
      language: /^(?:\{code[\w-]*\}\s*|\{\.?|")?([a-z][\w+]*)(?![\w+]*=)/i.exec(info)?.[1],
      obstacle: /title|caption|^\{code|\[/.test(info)
        ? "it has a title or options, which would be lost"
        : undefined,
    };
    blocks.push(...(inner[0] ? inner : [block]));
    at = end;
  }
  return blocks;
}

/** How many rows are a MyST directive's options: each as `:name:`, or all between two `---`. */
function optionRows(rows: readonly SourceRow[]): number {
  const isRule = ({ text }: SourceRow): boolean => text.trimEnd() === "---";
  if (rows[0] && isRule(rows[0])) return rows.findIndex((row, at) => at > 0 && isRule(row)) + 1;
  return rows.findIndex(({ text }) => !/^:[\w-]+:/.test(text));
}

/** The literal blocks of reStructuredText, at any depth. */
export function restBlocksIn(rows: readonly SourceRow[]): RawBlock[] {
  const blocks: RawBlock[] = [];
  for (let at = 0; at < rows.length; at++) {
    const { text, start, number } = rows[at] as SourceRow;
    const [explicit, directive, language] =
      /^\s*\.\.(?: +([\w:-]+):: *(\S*)|\s|$)/.exec(text) ?? [];
    const isLiteral = explicit
      ? /^(?:code|code-block|sourcecode|parsed-literal)$/.test(directive ?? "")
      : /::\s*$/.test(text);
    const isComment = explicit && !directive;
    if (!isLiteral && !isComment) continue;
    const depth = PREFIX.exec(text)?.[0].length ?? 0;
    const body: SourceRow[] = [];
    for (let row = rows[at + 1]; row && (!row.text.trim() || indentOf(row.text) > depth); ) {
      // A directive's options come right below it.
      if (body[0] || !/^\s*:[\w-]+:/.test(row.text)) body.push(row);
      row = rows[++at + 1];
    }
    const filled = body.filter((row) => row.text.trim());
    if (isComment || !filled[0]) continue;
    const indent = filled.reduce((least, row) => Math.min(least, indentOf(row.text)), Infinity);
    const prefix = filled[0].text.slice(0, indent);
    blocks.push({
      range: [start, endOf(filled.at(-1))],
      line: number,
      rows: body.map((row) => without(prefix, row)),
      prefix,
      markup: directive === "parsed-literal" ? "inline" : "none",
      language,
    });
  }
  return blocks;
}
