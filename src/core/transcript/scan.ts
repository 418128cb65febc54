// Reads transcript text. text.ts words the faults, so that a page loads those words only on need.

import { normalizeText } from "../text/decode.js";
import {
  type Hole,
  type Printed,
  type ShownFile,
  SKIPPED,
  type Transcript,
  type Turn,
} from "./transcript.js";

export type Fault =
  "empty" | "afterEof" | "inFile" | "notLast" | "openDirective" | "openInput" | "unknown";

export class ScanError extends Error {
  /** `at` is the fault's offset in `text`. */
  constructor(
    readonly fault: Fault,
    readonly text: string,
    readonly at: number,
  ) {
    super(fault);
  }
}

const CHARACTER = /\[\[:u\+([\da-f]{2,4})\]\]/gi;

function unescapeCharacters(text: string): string {
  return text.replace(CHARACTER, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

const HEADER = /\[\[:(?:seed (-?\d{1,15})|argv ([^\n]*))\]\][ \t]*\n/y;
const MARKER =
  /\[\[:(?:(u\+[\da-f]{2,4})|(eof)|(wait)|exit (-?\d{1,15}))\]\]|\[\[:(?:(any|hidden)(?: |(?=\]\]))|(skip)\]\][ \t]*\n)|\[\[(?!:)([^\n]*)|\[\[/gi;
const TEXT_END = /\[\[:u\+[\da-f]{2,4}\]\]|(\]\]|\n)/gi;

const FILE = /(?<![^\n])\[\[:file ([^\n]+)\]\][ \t]*\n/g;

export function scanText(source: string): Transcript {
  let text = normalizeText(source);
  if (text.trim() === "") throw new ScanError("empty", text, 0);
  if (!text.endsWith("\n")) text += "\n";
  const heads = [...text.matchAll(FILE)];
  const run = scanRun(text.slice(0, heads[0]?.index), 0);
  const files = heads.map(({ 0: head, 1: name = "", index }, at): ShownFile => {
    const part = scanRun(text.slice(0, heads[at + 1]?.index), index + head.length, true);
    const { output, holes } = part.turns[0] ?? part;
    return { name: unescapeCharacters(name), output, ...(holes && { holes }) };
  });
  return files[0] ? { ...run, files } : run;
}

/** Reads the text from that offset on. A file's text can end in [[:eof]], and has no other turn. */
function scanRun(text: string, start: number, isFile = false): Transcript {
  const header: { seed?: number; argv?: string } = {};
  const turns: Turn[] = [];
  let output = "";
  let holes: Hole[] = [];
  let from = start;

  const fail = (fault: Fault): never => {
    throw new ScanError(fault, text, from);
  };
  const next = (pattern: RegExp, at: number): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  const printed = (): Printed => ({ output, ...(holes.length > 0 && { holes }) });
  const answer = (typed: Pick<Turn, "input" | "hidden">): void => {
    if (turns.at(-1)?.input === null) fail("afterEof");
    turns.push({ ...printed(), ...typed });
    [output, holes] = ["", []];
  };
  const addHole = (kind: Hole["kind"], example: string): void => {
    holes.push({ kind, at: output.length, length: example.length });
    output += example;
  };

  for (let found = next(HEADER, from); found; found = next(HEADER, from)) {
    const [whole, seed, argv = ""] = found;
    if ((seed ? "seed" : "argv") in header) break;
    if (seed) header.seed = Number(seed);
    else header.argv = unescapeCharacters(argv);
    from += whole.length;
  }

  for (let found = next(MARKER, from); found; found = next(MARKER, from)) {
    const [whole, character, eof, wait, exit, named, skip, rest] = found;
    let end = found.index + whole.length;
    output += text.slice(from, found.index);
    from = found.index;
    if (isFile && (rest !== undefined || wait || exit || /^h/i.test(named ?? ""))) fail("inFile");
    if (character) output += unescapeCharacters(whole);
    else if (eof) answer({ input: null });
    else if (wait || exit) {
      if (text.slice(end).trim() !== "") fail("notLast");
      return { turns, ...printed(), ending: wait ? "wait" : Number(exit), ...header };
    } else if (named) {
      let close = next(TEXT_END, end);
      while (close && !close[1]) close = next(TEXT_END, TEXT_END.lastIndex);
      if (close?.[1] !== "]]") return fail("openDirective");
      const value = unescapeCharacters(text.slice(end, close.index));
      if (named.toLowerCase() === "any") addHole("any", value);
      else answer({ input: value, hidden: true });
      end = close.index + 2;
    } else if (skip && (from === 0 || text[from - 1] === "\n")) addHole("skip", SKIPPED);
    else if (rest === undefined) fail("unknown");
    else {
      const typed = rest.trimEnd();
      if (!typed.endsWith("]]")) fail("openInput");
      answer({ input: unescapeCharacters(typed.slice(0, -2)) });
      end++;
    }
    from = end;
  }
  output += text.slice(from);
  return { turns, ...printed(), ending: 0, ...header };
}
