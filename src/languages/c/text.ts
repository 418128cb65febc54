// The little that is read from a source itself.

const NOT_CODE =
  /^\xef\xbb\xbf|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|#\s*include\s*["<].*?[">]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g;

const decoder = new TextDecoder("latin1");

/** The text with its comments and literals blanked. Each byte is one character, in its place. */
export function codeOf(source: Uint8Array): string {
  return decoder
    .decode(source)
    .replace(NOT_CODE, (found) => (found.startsWith("#") ? found : found.replace(/./g, " ")));
}

/** Old textbooks write this, and clang refuses it. */
export const VOID_MAIN = /\bvoid\s+main\s*\(/;

export function withIntMain(source: Uint8Array): Uint8Array {
  const at = codeOf(source).search(VOID_MAIN);
  if (at < 0) return source;
  const mended = Uint8Array.from(source);
  mended.set(new TextEncoder().encode("int "), at);
  return mended;
}

/** The lines that include the library's headers, as far as nothing else has come before them. */
export function leadingIncludes(path: string, files: ReadonlyMap<string, Uint8Array>): string {
  const seen = new Set<string>();
  let lines = "";
  /** Whether the file holds nothing else. */
  const follow = (file: string): boolean => {
    const source = files.get(file);
    if (!source || seen.has(file)) return !!source;
    seen.add(file);
    const code = codeOf(source).replace(
      /^\s*#\s*(?:pragma once|ifndef (\w+)\s+#\s*define \1\b)/,
      "",
    );
    return code.split("\n").every((line) => {
      const [, library, own] = /^\s*#\s*include\s*(?:(<.*>)|"(.*)")/.exec(line) ?? [];
      // A header of the program's own may change while the lines stay the same.
      if ([...files.keys()].some((path) => library?.endsWith(`${path.split("/").at(-1)}>`)))
        return false;
      if (library) lines += `#include ${library}\n`;
      return own ? follow(file.replace(/[^/]*$/, () => own)) : !!library || !line.trim();
    });
  };
  follow(path);
  return lines;
}
