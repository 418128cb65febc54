// What a solution's source names. It is read with patterns that fit any language, and may be wrong:
// it only proposes what to type.

import { encodingOf } from "../../core/text/decode.js";

export interface Vocabulary {
  readonly numbers: readonly number[];
  /** The numbers after a %. */
  readonly divisors: readonly number[];
  /** Its short texts, such as "quit", and the words of its data. */
  readonly texts: readonly string[];
  /** The characters that it names one by one, or in a set such as "aeiou". */
  readonly letters: readonly string[];
  /** Every word and sign in its texts, and every word of its data. */
  readonly printable: ReadonlySet<string>;
  readonly readsDecimals: boolean;
  /** Whether it takes a line apart, so that one word more or less may be right. */
  readonly splitsLines: boolean;
}

/** With more of a kind, a budget of runs would go on one prompt. */
const MAX_EACH = 24;
/** Characters of each file that are looked at. */
const MAX_READ = 100_000;
const PIECE =
  /\/\*[\s\S]*?\*\/|(?:^[ \t]*|[;{}] *)\/\/.*|^\s*# *include.*|#(?! *define).*|"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'|`([^`]*)`|(% *)?(?<![\w.])(\d+(?:\.\d+)?(?:e\d)?)(?![\d.])/gm;
const DECIMALS =
  /scanf *\([^)]*%l?[fg]|\bfloat *\(|nextDouble|parse(?:Double|Float)|\b(?:double|float)\b[^;]*;[^;]*(?:;[^;]*){0,3}\bcin\b/;

export const TOKEN = /-?\d+(?:[.,]\d+)*|[\p{L}\p{N}_]+|\S/gu;

export function vocabularyOf(code: Iterable<Uint8Array>, data: Iterable<Uint8Array>): Vocabulary {
  const textOf = (files: Iterable<Uint8Array>): string =>
    [...files]
      .map((bytes) => new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, MAX_READ)))
      .join("\n");
  const [source, words] = [textOf(code), textOf(data).match(/\p{L}+/gu) ?? []];
  const outer = [...source.matchAll(PIECE)];
  // A text may hold code in braces, as an f-string or a template does.
  const inner = outer.flatMap(
    (piece) => (piece[1] ?? piece[2] ?? piece[3])?.match(/(?<=\{)[^}]+/g) ?? [],
  );
  const pieces = [...outer, ...inner.join("\n").matchAll(PIECE)];
  const quoted = pieces.flatMap((piece) => piece[1] ?? piece[2] ?? piece[3] ?? []);
  const texts = quoted.map((text) => text.replace(/\\[a-z0]|%[-\d.]*l*[a-z]/g, " "));
  const numbersIn = (some: typeof pieces): number[] =>
    few(some.flatMap((piece) => (piece[5] ? Number(piece[5]) : [])));
  const short = quoted.filter(
    (text) => /^[^\s%\\{]{1,16}$/.test(text) && !/^__|\.\w{2,}$|^node:/.test(text),
  );
  const sets = short.filter((text) => text.length === 1 || /^(?:[aeiouy]+|\W+)$/i.test(text));
  return {
    numbers: numbersIn(pieces),
    divisors: numbersIn(pieces.filter((piece) => piece[4])).filter((each) => each > 1),
    texts: [...few(short), ...few(words).slice(0, MAX_EACH / 2)],
    letters: few(sets.flatMap((text) => [...text])),
    printable: new Set([
      ...(texts.join(" ").match(TOKEN) ?? []),
      ...words,
      ...sets.flatMap((text) => [...text]),
    ]),
    readsDecimals: DECIMALS.test(source),
    splitsLines: /\.split\(|strtok|stringstream/.test(source),
  };
}

const few = <T>(all: readonly T[]): T[] => [...new Set(all)].slice(0, MAX_EACH);
