// What of a Markdown text is code, and what is HTML.

import markdownIt from "markdown-it";
import { LineError } from "../../core/text/errors.js";

export interface CodeBlock {
  /** From its fence or its indentation to the end of its last line. */
  readonly range: [start: number, end: number];
  readonly line: number;
  /** The line of its first line of text. */
  readonly textLine: number;
  readonly text: string;
  /** The first word after its fence. */
  readonly language: string;
}

export interface Markdown {
  /** The text with a space for each < that starts no HTML, so that all offsets stay. */
  readonly html: string;
  readonly codeBlocks: CodeBlock[];
  /** By line: what lists and quotations put before the lines of an HTML block. */
  readonly prefixes: Map<number, string>;
}

const parser = markdownIt({ html: true });
const FRONT_MATTER = /^---[ \t]*\r?\n(?:.*\r?\n)*?(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/;
/** In a paragraph: an escaped character, a code span, or a < that no whole tag follows. */
const NOT_HTML =
  /\\.|(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)|`+|<(?!sample-run\b|!--[\s\S]*-->|\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>)/gi;

/** Starts an admonition or a tab of MkDocs, whose indented body is no code there. */
const MKDOCS_BOX = /^(?:!!!|\?\?\?\+?|===) /;
const IN_BOX = "a <sample-run> in this MkDocs box cannot be read here; check the built page";
const FENCED = /(```|~~~)[\s\S]*?\1/g;

export function renderInline(line: string): string {
  return parser.renderInline(line);
}

/** Throws an error that names the line of what may hide a sample, such as an open fence. */
export function readMarkdown(source: string): Markdown {
  const text = source.replace(FRONT_MATTER, (matter) => matter.replace(/./g, " "));
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const lines = (from: number, to = from + 1): string => text.slice(starts[from], starts[to]);
  const codeBlocks: CodeBlock[] = [];
  const prefixes = new Map<number, string>();
  let html = "";
  let isInBox = false;

  for (const { type, map, content, markup, info } of parser.parse(text, {})) {
    const [from = 0, to = 0] = map ?? [];
    const start = starts[from] ?? 0;
    if (!map || start < html.length) continue;
    const inner = content.replace(/\n$/, "").split("\n");
    const prefixAt = (row: number): string => {
      const line = lines(from + row).replace(/[\r\n]+$/, "");
      return line.slice(0, Math.max(0, line.length - (inner[row]?.length ?? 0)));
    };
    const hide = (pattern: RegExp): void => {
      html += text.slice(html.length, start);
      html += lines(from, to).replace(pattern, (found) => found.replaceAll("<", " "));
    };

    if (type === "inline") {
      hide(NOT_HTML);
      isInBox = MKDOCS_BOX.test(content);
    }
    if (type === "html_block")
      inner.forEach((_, row) => void prefixes.set(from + row + 1, prefixAt(row)));
    if (type !== "fence" && type !== "code_block") continue;
    hide(/</g);
    const isFenced = type === "fence";
    if (isFenced && to - from - (content === "" ? 0 : inner.length) < 2) {
      throw new LineError(from + 1, `this ${markup} is not closed`);
    }
    if (!isFenced && isInBox && /^ *<sample-run\b/m.test(content.replace(FENCED, ""))) {
      throw new LineError(from + 1, IN_BOX);
    }
    const column = isFenced
      ? lines(from).indexOf(markup)
      : prefixAt(0).replace(/(?: {1,4}|\t)$/, "").length;
    const end = start + lines(from, to).replace(/[\r\n]+$/, "").length;
    codeBlocks.push({
      range: [start + column, end],
      line: from + 1,
      textLine: from + (isFenced ? 2 : 1),
      text: content,
      language: /[\w+]*/.exec(info.trim())?.[0] ?? "",
    });
  }
  return { html: html + text.slice(html.length), codeBlocks, prefixes };
}
