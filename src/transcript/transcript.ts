import type { Input } from "../stdio/stdio.js";
import { inert } from "../text/controls.js";

/** What the program printed, and what was typed in answer. */
export interface Turn {
  readonly output: string;
  /** Null is the end of input, which only the last turn can have. */
  readonly input: Input;
  /** Seconds from the prompt to Enter, if the run was timed. */
  readonly delay?: number;
}

/** One run of a program. */
export interface Transcript {
  readonly turns: readonly Turn[];
  /** What the program printed after the last input. */
  readonly output: string;
  /** The exit code, or "wait" where the run stops while the program waits. */
  readonly ending: number | "wait";
  /** Present only if the program asked for one. */
  readonly seed?: number;
}

export function inputsOf(transcript: Transcript): Input[] {
  return transcript.turns.map((turn) => turn.input);
}

/** What a terminal shows for an input: the line and its break, or nothing for the end of input. */
function echoOf(input: Input): string {
  return input === null ? "" : `${inert(input)}\n`;
}

/** The output, with each input as `spell` writes it. */
function textOf(transcript: Transcript, spell: (input: Input) => string): string {
  return (
    transcript.turns.map((turn) => turn.output + spell(turn.input)).join("") + transcript.output
  );
}

export function screenOf(transcript: Transcript): string {
  return textOf(transcript, echoOf);
}

export function stdoutOf(transcript: Transcript): string {
  return textOf(transcript, () => "");
}

export function stdinOf(transcript: Transcript): string {
  return transcript.turns.map(({ input }) => (input === null ? "" : `${input}\n`)).join("");
}

/** The run with `count` lines typed and the next prompt waiting. */
export function prefixOf(transcript: Transcript, count: number): Transcript {
  const next = transcript.turns[count];
  if (!next) return transcript;
  const turns = transcript.turns.slice(0, count);
  return { ...transcript, turns, output: next.output, ending: "wait" };
}
