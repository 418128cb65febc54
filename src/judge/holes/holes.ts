// [[:any]] and [[:skip]]. They are filled from the outcome before anything is compared, so the rest
// of the comparison knows nothing of them, and a poor filling can never cause a false pass.

import { inert, plainText } from "../../core/text/controls.js";
import {
  type Hole,
  isEchoed,
  type Printed,
  piecesOf,
  type Transcript,
  type Turn,
} from "../../core/transcript/transcript.js";
import { type Flags, lineKey } from "../verdict/flags.js";
import { actualText } from "../verdict/lines.js";
import { type Outcome, textOf, viewOf } from "../verdict/outcome.js";
import { findHoles, type Piece } from "./find-holes.js";

/** So much of the text on each side of a hole tells its place. */
const NEAR = 200;

const partsOf = (transcript: Transcript): Printed[] => [...transcript.turns, transcript];

function withParts(transcript: Transcript, parts: Printed[]): Transcript {
  const turns = transcript.turns.map((turn, index) => ({ ...turn, ...parts[index] }));
  return { ...transcript, ...parts.at(-1), turns };
}

function printedOf(pieces: readonly Piece[]): Printed {
  let output = "";
  const holes: Hole[] = [];
  for (const { text, hole: kind } of pieces) {
    if (kind) holes.push({ kind, at: output.length, length: text.length });
    output += text;
  }
  return { output, holes };
}

/** The transcript with what the outcome has in each hole, wherever that can be told. */
export function fillHoles(expected: Transcript, outcome: Outcome, flags: Flags): Transcript {
  const parts = partsOf(expected);
  if (!parts.some(({ holes }) => holes?.length)) return expected;
  const view = viewOf(outcome);
  const keyOf = (line: string): string => lineKey(actualText(line, view), flags);
  const shown = (part: Printed | Turn): Piece[] => {
    if (view === "stdout") return piecesOf(part);
    const echo = "input" in part && isEchoed(part) ? `${inert(part.input)}\n` : "";
    return [
      ...piecesOf(part).map((piece) => ({ ...piece, text: plainText(piece.text) })),
      { text: echo },
    ];
  };
  const fill = (group: Printed[], output: string): (string | undefined)[] => {
    if (!group.some(({ holes }) => holes?.length)) return [];
    const text = actualText(output, view);
    const pieces = group.flatMap(shown);
    // A skip at the very end takes a last line without a line break too.
    const isOpen =
      group.at(-1) === expected &&
      pieces.findLast(({ text, hole }) => text || hole)?.hole === "skip";
    const spans = findHoles(pieces, isOpen ? text.replace(/[^\n]$/, "$&\n") : text, keyOf, flags);
    const count = pieces.filter(({ hole }) => hole).length;
    if (isOpen && spans[count - 1]) spans[count - 1] = [spans[count - 1]?.[0] ?? 0, text.length];
    return pieces.filter(({ hole }) => hole).map((_, n) => spans[n] && text.slice(...spans[n]));
  };

  // Where the turns are known, no hole may reach across an input.
  const actual = partsOf(outcome.transcript).map(({ output }) => output);
  const typed = expected.turns.filter(({ input }) => input !== null).length;
  const apart = outcome.seen === "turns" ? Math.min(typed, actual.length - 1) : 0;
  const fillings = [
    ...parts.slice(0, apart).flatMap((part, index) => fill([part], actual[index] ?? "")),
    ...fill(parts.slice(apart), apart > 0 ? actual.slice(apart).join("") : textOf(outcome)),
  ].values();
  const filled = (piece: Piece): Piece =>
    piece.hole ? { ...piece, text: fillings.next().value ?? piece.text } : piece;
  return withParts(
    expected,
    parts.map((part) => printedOf(piecesOf(part).map(filled))),
  );
}

/** A new run with the old transcript's holes and their examples, as far as they still have a place.
 * `unsure` counts those that were left out, or now stand beside other text. */
export function keepHoles(old: Transcript, run: Transcript): { kept: Transcript; unsure: number } {
  const oldParts = partsOf(old);
  const parts = partsOf(run).map(({ output }, index): Printed => {
    const part = oldParts[index];
    if (!part?.holes?.length) return { output };
    const pieces = piecesOf(part);
    const spans = findHoles(pieces, output, (line) => line, {}).values();
    let from = 0;
    const kept = pieces.flatMap((piece) => {
      const span = piece.hole && spans.next().value;
      if (!span) return [];
      const before = output.slice(from, span[0]);
      from = span[1];
      return [{ text: before }, piece];
    });
    return { ...printedOf([...kept, { text: output.slice(from) }]), pauses: undefined };
  });
  const now = new Set(parts.flatMap(surroundingsOf));
  const unsure = oldParts.flatMap(surroundingsOf).filter((each) => !now.has(each)).length;
  return { kept: withParts(run, parts), unsure };
}

/** For each hole, the text of its line or, if it is alone there, of the lines around it. */
function surroundingsOf({ output, holes = [] }: Printed): string[] {
  return holes.map(({ kind, at, length }) => {
    const before = output.slice(Math.max(0, at - NEAR), at).split("\n");
    const after = output.slice(at + length, at + length + NEAR).split("\n");
    const reach = before.at(-1) || (after[0] && kind === "any") ? 1 : 2;
    return JSON.stringify([before.slice(-reach), after.slice(0, kind === "any" ? reach : 1)]);
  });
}
