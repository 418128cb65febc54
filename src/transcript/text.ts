// The transcript text format, which docs/transcripts.md defines.

import { normalizeText } from "../text/decode.js";
import type { Transcript, Turn } from "./transcript.js";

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

/** The directive that ends the text, or nothing where the default says the same. */
export function endingMarker({ turns, output, ending }: Transcript): string {
  if (ending === "wait") return "[[:wait]]";
  const endsLine = output === "" ? typeof turns.at(-1)?.input === "string" : output.endsWith("\n");
  const hasText = turns.length > 0 || output.trim() !== "";
  return ending === 0 && endsLine && hasText ? "" : `[[:exit ${ending}]]`;
}

export function seedMarker({ seed }: Transcript): string {
  return seed === undefined ? "" : `[[:seed ${seed}]]\n`;
}

/** A transcript as the text of a transcript file. Timing is left out. */
export function formatTranscript(transcript: Transcript): string {
  const turns = transcript.turns.map(
    ({ output, input }) =>
      escapeOutput(output) + (input === null ? "[[:eof]]" : `[[${escapeInput(input)}]]\n`),
  );
  const ending = endingMarker(transcript);
  const rest = escapeOutput(transcript.output) + (ending && `${ending}\n`);
  return seedMarker(transcript) + turns.join("") + rest;
}

function unescapeCharacters(text: string): string {
  return text.replace(CHARACTER, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** Throws an error that names the line and the cause. */
export function parseText(source: string): Transcript {
  let text = normalizeText(source);
  if (text.trim() === "") throw new Error("the transcript is empty");
  if (!text.endsWith("\n")) text += "\n";

  const seedLine = /^\[\[:seed (-?\d{1,15})\]\][ \t]*\n/.exec(text);
  const seed = seedLine && { seed: Number(seedLine[1]) };
  const turns: Turn[] = [];
  let output = "";
  let from = seedLine?.[0].length ?? 0;

  const fail = (cause: string): never => {
    throw new Error(`line ${text.slice(0, from).split("\n").length}: ${cause}`);
  };
  const answer = (input: Turn["input"]): void => {
    if (turns.at(-1)?.input === null) fail("input after [[:eof]]");
    turns.push({ output, input });
    output = "";
  };

  const marker =
    /\[\[:(?:(u\+[\da-f]{2,4})|(eof)|(wait)|exit (-?\d{1,15}))\]\]|\[\[(?!:)([^\n]*)|\[\[/gi;
  marker.lastIndex = from;
  for (let found = marker.exec(text); found; found = marker.exec(text)) {
    const [whole, character, eof, wait, exit, rest] = found;
    output += text.slice(from, found.index);
    from = found.index;
    if (character) output += unescapeCharacters(whole);
    else if (eof) answer(null);
    else if (wait || exit) {
      if (text.slice(marker.lastIndex).trim() !== "") fail(`${whole} must come last`);
      return { turns, output, ending: wait ? "wait" : Number(exit), ...seed };
    } else if (rest === undefined) {
      const name = text.slice(from, from + 30).split(/\n|(?<=\]\])/)[0];
      fail(`${name} ${name?.startsWith("[[:seed") ? SEED_RULE : "is not a known directive"}`);
    } else {
      const typed = rest.trimEnd();
      if (!typed.endsWith("]]")) fail(UNCLOSED);
      answer(unescapeCharacters(typed.slice(0, -2)));
      marker.lastIndex++;
    }
    from = marker.lastIndex;
  }
  return { turns, output: output + text.slice(from), ending: 0, ...seed };
}

const SEED_RULE = "must hold an integer and stand alone on the first line";
const UNCLOSED =
  "[[ starts typed input, which must end its line with ]]; write a printed [[ as [[:u+005B]][";
