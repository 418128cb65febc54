// The transcript text format, which docs/transcripts.md defines.

import { LineError } from "../text/errors.js";
import { type Fault, ScanError, scanText } from "./scan.js";
import {
  isEchoed,
  type Printed,
  piecesOf,
  type ShownFile,
  type Transcript,
  type Turn,
} from "./transcript.js";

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
  const files = (transcript.files ?? []).map(
    (file) => `${fileMarker(file)}\n${outputText(file)}${fileEndMarker(file)}`,
  );
  return seedMarker(transcript) + argvMarker(transcript) + turns.join("") + rest + files.join("");
}

export function fileMarker({ name }: ShownFile): string {
  return `[[:file ${escapeInput(name)}]]`;
}

/** Ends a file that has no last line break. */
export function fileEndMarker({ output, holes = [] }: ShownFile): string {
  const endsLine = /(?:^|\n)$/.test(output.slice(-1)) && holes.at(-1)?.at !== output.length;
  return endsLine ? "" : "[[:eof]]\n";
}

/** Throws an error that names the line and the cause. */
export function parseText(source: string): Transcript {
  try {
    return scanText(source);
  } catch (error) {
    if (!(error instanceof ScanError)) throw error;
    const { fault, text, at } = error;
    if (fault === "empty") throw new Error("the transcript is empty");
    const marker = /^.*?(\]\]|$)/m.exec(text.slice(at, at + MAX_MARKER))?.[0] ?? "";
    throw new LineError(text.slice(0, at).split("\n").length, CAUSES[fault](marker));
  }
}

/** Longer than the longest directive without text, an [[:exit]] with 15 digits. */
const MAX_MARKER = 30;
const RULES = new Map([
  ["seed", "must hold an integer and stand alone on the first line"],
  ["argv", "must hold the command line and stand alone on a line at the top"],
  ["file", "must hold a name and stand alone on a line"],
  ["skip", "must stand alone on its line"],
]);
const CAUSES: Record<Exclude<Fault, "empty">, (marker: string) => string> = {
  afterEof: () => "input after [[:eof]]",
  inFile: (marker) => `${marker} must come before [[:file]]`,
  notLast: (marker) => `${marker} must come last`,
  openDirective: (marker) => `${/^\[\[:\w+/.exec(marker)?.[0]} must end with ]] on its line`,
  openInput: () =>
    "[[ starts typed input, which must end its line with ]]; write a printed [[ as [[:u+005B]][",
  unknown: (marker) => `${marker} ${RULES.get(marker.slice(3, 7)) ?? "is not a known directive"}`,
};
