// What can be told from a program's text, above all where the page will differ from g++.

import type { Files } from "../machine/folder.js";

const NOT_CODE =
  /#\s*include.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/g;

/** The text with its comments, literals and includes blanked. Each byte is one character, in its place. */
export function codeOf(source: Uint8Array): string {
  const text = new TextDecoder("latin1").decode(source);
  return text.replace(NOT_CODE, (found) => found.replace(/./g, " "));
}

export function placeOf(path: string, code: string, offset: number): string {
  return `${path}:${code.slice(0, offset).split("\n").length}`;
}

/** Old textbooks write `void main`, which clang refuses. */
export function withIntMain(source: Uint8Array): Uint8Array {
  const at = codeOf(source).search(/\bvoid\s+main\s*\(/);
  if (at < 0) return source;
  const mended = Uint8Array.from(source);
  mended.set(new TextEncoder().encode("int "), at);
  return mended;
}

/** A guess that saves a compile; only the compiler knows. */
export function seemsToUseExceptions(sources: Files): boolean {
  return [...sources.values()].some((source) => /\btry\s*\{/.test(codeOf(source)));
}

/** Where a number with a fraction is read, and a letter or a word straight after it. */
function numberThenLetter(code: string): number {
  const declared = (type: RegExp): Set<string> =>
    new Set([...code.matchAll(type)].flatMap(([, names]) => names?.match(/\w+/g) ?? []));
  const numbers = declared(/\b(?:double|float)\b([^;(){}]*)/g);
  const letters = declared(/\bchar\b([^;(){}]*)/g);
  const reads = [...code.matchAll(/>>\s*(\w+)\s*(?=>>\s*(\w+))/g)];
  return reads.find(([, one = "", two = ""]) => numbers.has(one) && letters.has(two))?.index ?? -1;
}

const at = (pattern: RegExp) => (code: string) => code.search(pattern);

const DIFFERENCES: readonly (readonly [find: (code: string) => number, warning: string])[] = [
  [
    at(/\blong\b(?<!\blong\s+long)(?!\s+(?:long|double)\b)/),
    "long has 32 bits in the page and 64 on Linux; use long long for numbers past 2,147,483,647",
  ],
  [
    at(
      /\b(?:\w+_distribution\s*[<\w]|default_random_engine\b|(?:random_)?shuffle\s*\(\s*(?:std::|\w+\.)?begin\b|std::shuffle\b)/,
    ),
    "this gives other random numbers than with g++; rand() and mt19937 itself give the same",
  ],
  [
    at(/\bunordered_(?:multi)?(?:map|set)\s*</),
    "a loop over an unordered container goes in another order than with g++",
  ],
  [numberThenLetter, "cin fails on 98.6F here, where g++ reads 98.6 and then F; 98.6 F works"],
  [at(/\bfork\s*\(\s*\)/), "fork() always fails in the page"],
  [
    at(/\b(?:j?thread\s*(?:[({>]|\s\w+\s*[({=[;])|(?:async|pthread_create|thrd_create)\s*\()/),
    "a thread cannot be started in the page",
  ],
];

/** A warning for the first place of each difference, in a compiler's form. */
export function differencesIn(sources: Files, root: string): string {
  const codes = [...sources].map(([path, source]) => ({ path, code: codeOf(source) }));
  const warnings = DIFFERENCES.map(([find, warning]) => {
    const first = codes.find(({ code }) => find(code) >= 0);
    if (!first) return "";
    return `${placeOf(root + first.path, first.code, find(first.code))}: warning: ${warning}\n`;
  });
  return warnings.join("");
}
