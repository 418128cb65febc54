// The transcript text format, which docs/transcripts.md defines.

import { normalizeText } from "../text/decode.js";
import { LineError } from "../text/errors.js";
import {
  type Hole,
  isEchoed,
  type Printed,
  piecesOf,
  SKIPPED,
  type Transcript,
  type Turn,
} from "./transcript.js";

const CHARACTER = /\[\[:u\+([\da-f]{2,4})\]\]/gi;
/** What editors drop or change: controls, a byte-order mark, half of a surrogate pair. */
const FRAGILE = /[\0-\x08\x0b-\x1f\x7f-\x9f\ufeff\ud800-\udfff]/gu;

function escapeCharacter(character: string): string {
  return `[[:u+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}]]`;
}

export function escapeOutput(output: string): string {
  // A marker may follow the last character, and a leading {" would read as an asciicast.
  const special = `${FRAGILE.source}|\\[(?=\\[|$|${FRAGILE.source})|\\{(?<=^\\s*\\{)(?=\\s*")`;
  return output.replace(new RegExp(special, "gu"), escapeCharacter);
}

export function escapeInput(input: string): string {
  const special = `${FRAGILE.source}|\\n|^:|(?<=\\[\\[):`;
  return input.replace(new RegExp(special, "gu"), escapeCharacter);
}

/** A directive with text, which ends at the first ]] that is not an escape's. */
export function directive(name: "any" | "hidden", text: string): string {
  const special = new RegExp(`${FRAGILE.source}|\\n|\\[(?=\\[|$)|\\](?=\\]|$)`, "gu");
  return `[[:${name}${text && " "}${text.replace(special, escapeCharacter)}]]`;
}

/** The directive that ends the text, or nothing where the default says the same. */
export function endingMarker({ turns, output, ending }: Transcript): string {
  if (ending === "wait") return "[[:wait]]";
  const last = turns.at(-1);
  const endsLine = output === "" ? last && isEchoed(last) : output.endsWith("\n");
  const hasText = turns.length > 0 || output.trim() !== "";
  return ending === 0 && endsLine && hasText ? "" : `[[:exit ${ending}]]`;
}

export function seedMarker({ seed }: Transcript): string {
  return seed === undefined ? "" : `[[:seed ${seed}]]\n`;
}

export function argvMarker({ argv }: Transcript): string {
  return argv === undefined ? "" : `[[:argv ${escapeInput(argv)}]]\n`;
}

export function inputMarker({ input, hidden }: Turn): string {
  if (input === null) return "[[:eof]]";
  return hidden ? directive("hidden", input) : `[[${escapeInput(input)}]]\n`;
}

function outputText(printed: Printed): string {
  const spell = ({ text, hole }: ReturnType<typeof piecesOf>[number]): string =>
    hole === "any" ? directive("any", text) : hole ? "[[:skip]]\n" : escapeOutput(text);
  return piecesOf(printed).map(spell).join("");
}

/** A transcript as the text of a transcript file. Timing is left out. */
export function formatTranscript(transcript: Transcript): string {
  const turns = transcript.turns.map((turn) => outputText(turn) + inputMarker(turn));
  const ending = endingMarker(transcript);
  const rest = outputText(transcript) + (ending && `${ending}\n`);
  return seedMarker(transcript) + argvMarker(transcript) + turns.join("") + rest;
}

function unescapeCharacters(text: string): string {
  return text.replace(CHARACTER, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

const HEADER = /\[\[:(?:seed (-?\d{1,15})|argv ([^\n]*))\]\][ \t]*\n/y;
const MARKER =
  /\[\[:(?:(u\+[\da-f]{2,4})|(eof)|(wait)|exit (-?\d{1,15}))\]\]|\[\[:(?:(any|hidden)(?: |(?=\]\]))|(skip)\]\][ \t]*\n)|\[\[(?!:)([^\n]*)|\[\[/gi;
const TEXT_END = /\[\[:u\+[\da-f]{2,4}\]\]|(\]\]|\n)/gi;

/** Throws an error that names the line and the cause. */
export function parseText(source: string): Transcript {
  let text = normalizeText(source);
  if (text.trim() === "") throw new Error("the transcript is empty");
  if (!text.endsWith("\n")) text += "\n";

  const header: { seed?: number; argv?: string } = {};
  const turns: Turn[] = [];
  let output = "";
  let holes: Hole[] = [];
  let from = 0;

  const marker = (): string => /^.*?(\]\]|$)/m.exec(text.slice(from, from + MAX_MARKER))?.[0] ?? "";
  const fail = (cause: string): never => {
    throw new LineError(text.slice(0, from).split("\n").length, cause);
  };
  const next = (pattern: RegExp, start: number): RegExpExecArray | null => {
    pattern.lastIndex = start;
    return pattern.exec(text);
  };
  const printed = (): Printed => ({ output, ...(holes.length > 0 && { holes }) });
  const answer = (typed: Pick<Turn, "input" | "hidden">): void => {
    if (turns.at(-1)?.input === null) fail("input after [[:eof]]");
    turns.push({ ...printed(), ...typed });
    [output, holes] = ["", []];
  };
  const addHole = (kind: Hole["kind"], example: string): void => {
    holes.push({ kind, at: output.length, length: example.length });
    output += example;
  };

  for (let found = next(HEADER, 0); found; found = next(HEADER, from)) {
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
    if (character) output += unescapeCharacters(whole);
    else if (eof) answer({ input: null });
    else if (wait || exit) {
      if (text.slice(end).trim() !== "") fail(`${marker()} must come last`);
      return { turns, ...printed(), ending: wait ? "wait" : Number(exit), ...header };
    } else if (named) {
      let close = next(TEXT_END, end);
      while (close && !close[1]) close = next(TEXT_END, TEXT_END.lastIndex);
      if (close?.[1] !== "]]") return fail(`[[:${named} must end with ]] on its line`);
      const value = unescapeCharacters(text.slice(end, close.index));
      if (named.toLowerCase() === "any") addHole("any", value);
      else answer({ input: value, hidden: true });
      end = close.index + 2;
    } else if (skip && (from === 0 || text[from - 1] === "\n")) addHole("skip", SKIPPED);
    else if (rest === undefined)
      fail(`${marker()} ${RULES.get(marker().slice(3, 7)) ?? "is not a known directive"}`);
    else {
      const typed = rest.trimEnd();
      if (!typed.endsWith("]]")) fail(UNCLOSED);
      answer({ input: unescapeCharacters(typed.slice(0, -2)) });
      end++;
    }
    from = end;
  }
  output += text.slice(from);
  return { turns, ...printed(), ending: 0, ...header };
}

/** Longer than the longest directive without text, an [[:exit]] with 15 digits. */
const MAX_MARKER = 30;
const RULES = new Map([
  ["seed", "must hold an integer and stand alone on the first line"],
  ["argv", "must hold the command line and stand alone on a line at the top"],
  ["skip", "must stand alone on its line"],
]);
const UNCLOSED =
  "[[ starts typed input, which must end its line with ]]; write a printed [[ as [[:u+005B]][";
