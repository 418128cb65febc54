// What can be told from a program's text, above all where the page will differ from g++.

const NOT_CODE =
  /#\s*include.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g;

/** The text with its comments, literals and includes blanked. Each byte is one character, in its place. */
export function codeOf(source: Uint8Array): string {
  const text = new TextDecoder("latin1").decode(source);
  return text.replace(NOT_CODE, (found) => found.replace(/./g, " "));
}

/** Old textbooks write `void main`, which clang refuses. */
export function withIntMain(source: Uint8Array): Uint8Array {
  const at = codeOf(source).search(/\bvoid\s+main\s*\(/);
  if (at < 0) return source;
  const mended = Uint8Array.from(source);
  mended.set(new TextEncoder().encode("int "), at);
  return mended;
}
