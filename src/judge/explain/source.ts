// Which line of the program's source is behind a mistake.

import type { SourceLine } from "../../core/stdio/stdio.js";
import type { Outcome } from "../verdict/outcome.js";

/** A line of the program's source, with its text if that is at hand. */
export interface Cited extends SourceLine {
  readonly text?: string | undefined;
}

export function cite(source: SourceLine | undefined, { code }: Outcome): Cited | undefined {
  const bytes = source && code?.get(source.file);
  if (!bytes) return source;
  const lines = new TextDecoder("utf-8").decode(bytes).split(/\r\n?|\n/, source.line);
  return { ...source, text: lines[source.line - 1]?.trim() };
}

/** As "grades.py:14". */
export function nameOf({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}
