const WIDE = /[\p{sc=Han}\p{sc=Hang}\u3000-\u30ff\uff01-\uff60\p{EPres}]/gu;

/** How many columns a terminal gives the text, near enough for a caret or a tab stop. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const spacing = text.replace(/\p{M}|\p{EMod}|\u200d./gu, "");
  return spacing.replace(WIDE, "xx").replace(/[\u{10000}-\u{10ffff}]/gu, "x").length;
}
