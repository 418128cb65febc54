// A character is what a reader sees as one: é however it is encoded, or a whole emoji family.

/** Looking no further than this many code units keeps each step's cost constant. */
const REACH = 128;

let segmenter: Intl.Segmenter | undefined;

function characterAt(text: string, index: number): string {
  if (/^[ -~]*$/.test(text)) return text.charAt(index);
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text).containing(index)?.segment ?? "";
}

export function firstCharacter(text: string): string {
  return characterAt(text.slice(0, REACH), 0);
}

export function lastCharacter(text: string): string {
  const end = text.slice(-REACH);
  return characterAt(end, end.length - 1);
}
