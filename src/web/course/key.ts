// How a block is known again: in a page's source by `build`, and in the built page by course.js.

/** The classes in which highlighters put line numbers. Those are no part of a block's text. */
export const LINE_NUMBERS = /(?:^| )(?:linenos?|lnt?|line-?num(?:ber)?|gutter)(?: |$)/;

/** The lines as a reader sees them: no spaces at their ends, no common indentation, no blank ones around. */
export function tidyLines(text: string): string[] {
  const lines = text
    .replaceAll("\u00a0", " ")
    .split("\n")
    .map((line) => line.trimEnd());
  const own = lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1);
  const indent = own.reduce(
    (least, line) => (line ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return own.map((line) => line.slice(indent));
}

/** The key of a block in a page's source. Spacing counts, unless it has tabs: generators expand those each in their own way. */
export function keyOf(text: string): string {
  return keysOf(text)[text.includes("\t") ? 1 : 0];
}

/** The keys that a built block with this text may have had in its source. */
export function keysOf(text: string): [exact: string, loose: string] {
  const tidy = tidyLines(text).join("\n");
  return [hashOf(tidy), hashOf(tidy.replace(/^[ \t]*|[ \t]+/gm, "\t"))];
}

/** FNV-1a with two multipliers. At most 12 characters, and 60 bits, so that no two blocks of a site share one. */
function hashOf(text: string): string {
  const half = (multiplier: number): string => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++)
      hash = Math.imul(hash ^ text.charCodeAt(at), multiplier);
    return (hash >>> 2).toString(36);
  };
  return half(0x01000193) + half(0x5bd1e995);
}
