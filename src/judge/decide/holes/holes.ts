// [[:any]] and [[:skip]]. Where the output does not fit, the holes are filled from it before it is
// described, so the report knows nothing of them, and a poor filling can never cause a false pass.

import { inert, plainText } from "../../../core/text/controls.js";
import {
  type Hole,
  isEchoed,
  type Printed,
  piecesOf,
  type Transcript,
  type Turn,
} from "../../../core/transcript/transcript.js";
import { mediumOf, type Outcome, textOf } from "../../outcome.js";
import { completed, type Flags } from "../../text/flags.js";
import { actualText, type Medium } from "../../text/lines.js";
import { ANY, follow, SKIP, segmentsOf } from "./match.js";
import { placeHoles } from "./place.js";

type Piece = ReturnType<typeof piecesOf>[number];
/** Some of a sample's turns, and what the program printed for them. */
type Passage = [parts: (Printed | Turn)[], output: string];

/** So many characters on each side of a hole, about two lines, tell its place. */
const NEAR = 200;
/** Aligning a longer skip would take longer than all the rest of a check. A report shows only its last lines. */
const [LONG_SKIP, SKIP_END] = [100_000, 2000];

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

export function hasHoles(transcript: Transcript): boolean {
  return partsOf(transcript).some(({ holes }) => holes?.length);
}

/** The sample, with a skip at its end. */
export function openEnded(sample: Transcript): Transcript {
  return { ...sample, ...printedOf([...piecesOf(sample), { text: "", hole: "skip" }]) };
}

function patternOf(parts: Passage[0], medium: Medium): string {
  const spell = ({ text, hole }: Piece): string => {
    if (hole) return hole === "any" ? ANY : SKIP;
    return (medium === "stdout" ? text : plainText(text)).replace(/[\ufffe\uffff]/g, "\ufffd");
  };
  const echo = (part: Printed | Turn): string =>
    medium !== "stdout" && "input" in part && isEchoed(part) ? `${inert(part.input)}\n` : "";
  const text = parts.map((part) => piecesOf(part).map(spell).join("") + echo(part)).join("");
  return actualText(text, medium);
}

/** A copy keeps or drops the spaces at the end of a line as it likes. */
const flagsFor = (medium: Medium, flags: Flags): Flags =>
  medium === "copy" ? { ...flags, ignoreTrailingSpace: true } : flags;

/** Whether some filling of the holes makes these turns the same as the output, under the flags. */
export function fits([parts, output]: Passage, medium: Medium, flags: Flags): boolean {
  const text = actualText(output, medium);
  let pattern = patternOf(parts, medium);
  // A skip at the very end takes a last line without a line break too.
  if (pattern.endsWith(SKIP) && "ending" in (parts.at(-1) ?? {})) pattern += ANY;
  // A last hole may be empty or not, so the pattern may need its last line break or not.
  return [...new Set([completed(pattern, flags), pattern])].some((each) => {
    const segments = segmentsOf(each);
    return follow(segments, completed(text, flags), flagsFor(medium, flags)).to === segments.length;
  });
}

/** Where the turns were seen, each is a Passage of its own, so that no hole reaches across an input. */
function passagesOf(sample: Transcript, outcome: Outcome): Passage[] {
  const parts = partsOf(sample);
  if (outcome.seen !== "turns" && !outcome.hasTurns) return [[parts, textOf(outcome)]];
  const outputs = partsOf(outcome.transcript).map(({ output }) => output);
  const typed = sample.turns.filter(({ input }) => input !== null).length;
  const apart = Math.min(typed, outputs.length - 1);
  return [
    ...parts.slice(0, apart).map((part, index): Passage => [[part], outputs[index] ?? ""]),
    [parts.slice(apart), outputs.slice(apart).join("")],
  ];
}

export function fitsHoles(sample: Transcript, outcome: Outcome, flags: Flags): boolean {
  const passages = passagesOf(sample, outcome);
  // Between turns, a prompt's last space is not at the end of a line.
  if (passages.length > 1) passages.push([partsOf(sample), textOf(outcome)]);
  return passages.every((passage) => fits(passage, mediumOf(outcome), flags));
}

/** The sample with what the outcome has in each hole. One that has no place keeps its example. */
export function fillHoles(sample: Transcript, outcome: Outcome, flags: Flags): Transcript {
  if (!hasHoles(sample)) return sample;
  const medium = mediumOf(outcome);
  const filled = passagesOf(sample, outcome).flatMap(([parts, output]) => {
    const text = actualText(output, medium);
    const spans = placeHoles(patternOf(parts, medium), text, flagsFor(medium, flags));
    const fillings = spans.map((span) => span && text.slice(...span)).values();
    const fill = (piece: Piece): Piece =>
      piece.hole ? { ...piece, text: fillings.next().value ?? piece.text } : piece;
    return parts.map((part) => printedOf(piecesOf(part).map(fill)));
  });
  return withParts(sample, filled);
}

/** A filled sample and its output, both without the middle of each long skip. Undefined if it has none. */
export function abridged(filled: Transcript, output: string): [Transcript, string] | undefined {
  let [kept, rest] = ["", output];
  const abridge = ({ text, hole }: Piece): Piece => {
    if (hole !== "skip" || text.length < LONG_SKIP) return { text, hole };
    const [from, to] = [text.indexOf("\n"), text.lastIndexOf("\n", text.length - SKIP_END)];
    const at = from < to ? rest.indexOf(text.slice(from, to)) : -1;
    if (at < 0) return { text, hole };
    [kept, rest] = [kept + rest.slice(0, at), rest.slice(at + to - from)];
    return { text: text.slice(0, from) + text.slice(to), hole };
  };
  const parts = partsOf(filled).map((part) => printedOf(piecesOf(part).map(abridge)));
  return rest === output ? undefined : [withParts(filled, parts), kept + rest];
}

/**
 * A new run with the old transcript's holes and their examples, as far as they still have a place.
 * `unsure` counts those that were left out, or that no longer touch the same text.
 */
export function keepHoles(old: Transcript, run: Transcript): { kept: Transcript; unsure: number } {
  const oldParts = partsOf(old);
  const parts = partsOf(run).map(({ output }, index): Printed => {
    const part = oldParts[index];
    if (!part?.holes?.length) return { output };
    const pieces = piecesOf(part);
    const spans = placeHoles(patternOf([part], "stdout"), output, {}).values();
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
  const unsure = oldParts.flatMap((part, index) => {
    const now = surroundingsOf(parts[index] ?? { output: "" });
    return surroundingsOf(part).filter((each, hole) => each !== now[hole]);
  }).length;
  return { kept: withParts(run, parts), unsure };
}

/** For each hole, the word on each side of it or, if it is alone in its line, the lines around it. */
function surroundingsOf({ output, holes = [] }: Printed): string[] {
  return holes.map(({ kind, at, length }) => {
    const before = output.slice(Math.max(0, at - NEAR), at);
    const after = output.slice(at + length, at + length + NEAR);
    const isAlone = kind === "skip" || (/(^|\n)$/.test(before) && /^(\n|$)/.test(after));
    const [left, right] = isAlone ? [/.*\n?$/, /^\n?.*/] : [/\S* *$/, /^ *\S*/];
    return JSON.stringify([left.exec(before), right.exec(after)]);
  });
}
