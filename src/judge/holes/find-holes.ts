// Finds what stands in each hole. Between two skips is a block of lines, and within a line the
// text between two holes is fixed. Each is taken at the first place where it fits, so there is no
// going back. In stdout a skip can start inside a prompt's line; if it is empty, the blocks on its
// two sides share that line, so they are tried as one block too.

import type { Hole } from "../../core/transcript/transcript.js";
import type { Flags } from "../verdict/flags.js";
import { fitLine, guessLine, type Span } from "./hole-line.js";

export interface Piece {
  readonly text: string;
  readonly hole?: Hole["kind"] | undefined;
}

/** An expected line: its fixed texts, and the number of the hole between each two. */
interface Pattern {
  readonly fixed: string[];
  readonly holes: number[];
}

interface Block {
  readonly patterns: Pattern[];
  /** The number of the skip that follows. One that starts inside a line is its last hole too. */
  skip?: number;
}

/** One way to lay the blocks on the text so far. */
interface Placing {
  readonly before?: Placing;
  readonly spans: [hole: number, span: Span][];
  /** The index of the first line that it leaves. */
  readonly end: number;
  readonly guesses: number;
}

/** After a line that differs, the two sides are looked for again within so many lines. */
const REACH = 40;

function blocksOf(pieces: readonly Piece[]): Block[] {
  let pattern: Pattern = { fixed: [""], holes: [] };
  let block: Block = { patterns: [pattern] };
  const blocks = [block];
  let count = 0;
  for (const { text, hole } of pieces) {
    if (!hole) {
      const [first, ...rest] = text.split("\n");
      pattern.fixed.push(`${pattern.fixed.pop()}${first}`);
      for (const line of rest) {
        pattern = { fixed: [line], holes: [] };
        block.patterns.push(pattern);
      }
      continue;
    }
    if (hole === "skip" && pattern.fixed.join() === "") block.patterns.pop();
    pattern.fixed.push("");
    pattern.holes.push(count++);
    if (hole === "any") continue;
    block.skip = count - 1;
    pattern = { fixed: [""], holes: [] };
    block = { patterns: [pattern] };
    blocks.push(block);
  }
  return blocks;
}

/** The two blocks with nothing skipped between them, if they then share a line. */
function joined(left: Block, right: Block | undefined): Block | undefined {
  const last = left.patterns.at(-1);
  if (!right || !last || last.holes.at(-1) !== left.skip) return undefined;
  const [first = { fixed: ["", ""], holes: [right.skip ?? 0] }, ...rest] = right.patterns;
  const shared = {
    fixed: [
      ...last.fixed.slice(0, -2),
      `${last.fixed.at(-2)}${first.fixed[0]}`,
      ...first.fixed.slice(1),
    ],
    holes: [...last.holes.slice(0, -1), ...first.holes],
  };
  return { ...right, patterns: [...left.patterns.slice(0, -1), shared, ...rest] };
}

/**
 * The span of `text` for each hole, by its number. Where the text differs it is a best guess, or
 * undefined. Two lines are the same if `keyOf` gives the same for them.
 */
export function findHoles(
  pieces: readonly Piece[],
  text: string,
  keyOf: (line: string) => string,
  flags: Flags,
): (Span | undefined)[] {
  const lines = Array.from(text.matchAll(/(?<=^|\n)[^\n]*/g));
  const fit = (pattern: Pattern | undefined, index: number): Span[] | undefined =>
    pattern && lines[index] && fitLine(pattern.fixed, lines[index][0], keyOf, flags);
  const isIgnored = (line?: string): boolean =>
    !!flags.ignoreBlankLines && line !== undefined && keyOf(line) === "";

  /** Lays a block on the lines from `start`. Unless it may `guess`, every line must fit. */
  const place = ({ patterns, skip }: Block, start: number, guess: boolean): Placing | undefined => {
    const spans: Placing["spans"] = [];
    let index = start;
    let reach = REACH;
    for (const [row, pattern] of patterns.entries()) {
      const isBlank = pattern.holes.length === 0 && isIgnored(pattern.fixed[0]);
      while (!isBlank && !fit(pattern, index) && isIgnored(lines[index]?.[0])) index++;
      let found: (Span | undefined)[] | undefined = fit(pattern, index);
      if (!found && !isBlank) {
        if (!guess) return undefined;
        const shift = shiftAt((ahead, more) => !!fit(patterns[row + ahead], index + more), reach);
        if (shift === undefined) reach = 1;
        index += Math.max(0, shift ?? 0);
        const line = (shift ?? 0) < 0 ? undefined : lines[index];
        found = line && guessLine(pattern.fixed, line[0]);
      }
      const at = (found && lines[index++]?.index) ?? 0;
      pattern.holes.forEach((hole, n) => {
        if (found?.[n]) spans.push([hole, [at + found[n][0], at + found[n][1]]]);
      });
    }
    while (skip === undefined && isIgnored(lines[index]?.[0])) index++;
    const isShort = skip === undefined && index < lines.length;
    return isShort && !guess ? undefined : { spans, end: index, guesses: Number(guess) };
  };

  const blocks = blocksOf(pieces);
  /** For each block, the best way to lay all those before it. */
  const best: Placing[] = [{ spans: [], end: 0, guesses: 0 }];
  for (const [number, block] of blocks.entries()) {
    const before = best[number] as Placing;
    const skip = blocks[number - 1]?.skip;
    const search = <T>(attempt: (start: number) => T | undefined): [number, T] | undefined => {
      for (let start = before.end; start < (skip === undefined ? 1 : lines.length); start++) {
        const result = attempt(start);
        if (result !== undefined) return [start, result];
      }
      return undefined;
    };
    const offer = (count: number, start: number, { spans, end, guesses }: Placing): void => {
      const from =
        before.spans.findLast(([hole]) => hole === skip)?.[1][0] ?? lines[before.end]?.index;
      const to = lines[start]?.index;
      if (skip !== undefined && from !== undefined && to !== undefined)
        spans.push([skip, [from, to]]);
      for (const { skip = 0 } of blocks.slice(number, number + count - 1))
        spans.push([skip, [0, 0]]);
      const placing = { before, spans, end, guesses: before.guesses + guesses };
      const rival = best[number + count];
      if (!rival || (placing.guesses - rival.guesses || end - rival.end) < 0)
        best[number + count] = placing;
    };

    let count = 1;
    for (
      let chain: Block | undefined = block;
      chain;
      chain = joined(chain, blocks[number + count++])
    ) {
      const tried = chain;
      const found = search((start) => place(tried, start, false));
      if (!found) break;
      offer(count, ...found);
    }
    if (best[number + 1]) continue;
    const { patterns } = block;
    const rowAt = (at: number): number | undefined =>
      [0, 1, 2, 3].find((row) => patterns[row]?.fixed.join("").trim() && fit(patterns[row], at));
    const [at, row] = search(rowAt) ?? [
      block.skip === undefined ? lines.length : 0,
      patterns.length,
    ];
    const start = skip === undefined ? 0 : Math.max(before.end, at - row);
    offer(1, start, place(block, start, true) as Placing);
  }

  const spans: (Span | undefined)[] = [];
  for (let placing = best.at(-1); placing; placing = placing.before) {
    for (const [hole, span] of placing.spans) spans[hole] ??= span;
  }
  return spans;
}

/** How many more lines the text has than the block, up to the nearest place where both fit again. */
function shiftAt(
  fits: (ahead: number, more: number) => boolean,
  reach: number,
): number | undefined {
  for (let distance = 1; distance <= reach; distance++) {
    if (fits(0, distance)) return distance;
    if (fits(distance, distance)) return 0;
    if (fits(distance, 0)) return -distance;
  }
  return undefined;
}
