// A page's source as rows that know their offsets, and a block as the rows that it takes.

export type Range = [start: number, end: number];

/** A line of the source, or a part of one, without its line break. */
export interface SourceRow {
  readonly text: string;
  readonly start: number;
  readonly number: number;
}

export interface RawBlock {
  /** From its fence, tag or indentation to the end of its last line. */
  readonly range: Range;
  readonly line: number;
  /** What it holds, without the prefix. */
  readonly rows: readonly SourceRow[];
  /** What its list, quotation or indentation puts before each row. */
  readonly prefix: string;
  /** How the rows are spelt: as they show, in HTML, or with **bold** and the like. */
  readonly markup: "none" | "html" | "inline";
  /** The language that it names for highlighting. */
  readonly language?: string | undefined;
  /** Why an element cannot be written in its place. */
  readonly obstacle?: string | undefined;
}

/** `start` and `number` are those of the first row. */
export function rowsOf(text: string, start = 0, number = 1): SourceRow[] {
  return Array.from(text.matchAll(/(?<=^|\n|\r(?!\n))[^\r\n]*/g), (found, index) => ({
    text: found[0],
    start: start + found.index,
    number: number + index,
  }));
}

export const endOf = (row: SourceRow | undefined): number =>
  row ? row.start + row.text.length : 0;

export const indentOf = (text: string): number => text.search(/\S|$/);

/** The prefix of the rows below one that starts so: a list's bullet becomes spaces. */
export const continued = (prefix: string): string => prefix.replace(/[^>\s]/g, " ");

/** The row without as much of the prefix as it has. */
export function without(prefix: string, row: SourceRow): SourceRow {
  let length = 0;
  for (const character of prefix) if (row.text[length] === character) length++;
  return { ...row, text: row.text.slice(length), start: row.start + length };
}

/** The text with these ranges, which rise, put through `change`. It must keep their lengths. */
export function masked(
  text: string,
  ranges: readonly Range[],
  change: (part: string) => string,
): string {
  const parts = ranges.map(
    ([start, end], index) =>
      text.slice(ranges[index - 1]?.[1] ?? 0, start) + change(text.slice(start, end)),
  );
  return parts.join("") + text.slice(ranges.at(-1)?.[1]);
}
