import type { Input } from "../stdio/stdio.js";
import { inert } from "../text/controls.js";

/** A stretch of output that is only an example: any text in its line, or any lines. */
export interface Hole {
  readonly kind: "any" | "skip";
  readonly at: number;
  readonly length: number;
}

/** What stands in the output for skipped lines. */
export const SKIPPED = "...\n";

/** What the program printed at one go. Offsets count in `output`, and rise. */
export interface Printed {
  readonly output: string;
  readonly holes?: readonly Hole[];
  /** Where it slept, and for how long. */
  readonly pauses?: readonly { readonly at: number; readonly seconds: number }[];
}

/** What the program printed, and what was typed in answer. */
export interface Turn extends Printed {
  /** Null is the end of input, which only the last turn can have. */
  readonly input: Input;
  /** Seconds from the prompt to Enter, if the run was timed. */
  readonly delay?: number;
  /** As for a password: neither the line nor its Enter was echoed. */
  readonly hidden?: true;
}

/** One run of a program. Its own output is what was printed after the last input. */
export interface Transcript extends Printed {
  readonly turns: readonly Turn[];
  /** The exit code, or "wait" where the run stops while the program waits. */
  readonly ending: number | "wait";
  /** Present only if the program asked for one. */
  readonly seed?: number;
  /** The command line, as it is shown. */
  readonly argv?: string;
  /** What these files must hold after the run. */
  readonly files?: readonly ShownFile[];
}

/** Its `output` is its content. */
export interface ShownFile extends Printed {
  readonly name: string;
}

/** The line that a sample shows above a file's content. */
export function catLineOf({ name }: Pick<ShownFile, "name">): string {
  return `$ cat ${inert(name)}\n`;
}

/** What a sample shows below its run: each file, as if the user had looked at it. */
export function filesTextOf(transcript: Transcript): string {
  const { files = [] } = transcript;
  let isMidLine = !!files[0] && /[^\n]$/.test(screenOf(transcript).slice(-1));
  const texts = files.map((file) => {
    const text = `${isMidLine ? "\n" : ""}${catLineOf(file)}${file.output}`;
    isMidLine = !text.endsWith("\n");
    return text;
  });
  return texts.join("");
}

/** The line that a sample shows above its run. It is no part of the output. */
export function commandLineOf({ argv }: Pick<Transcript, "argv">): string {
  return argv === undefined ? "" : `$ ${inert(argv)}\n`;
}

/** The output in order, cut at its holes. */
export function piecesOf({ output, holes = [] }: Printed): { text: string; hole?: Hole["kind"] }[] {
  let from = 0;
  const pieces = holes.flatMap(({ kind, at, length }) => {
    const before = output.slice(from, at);
    from = at + length;
    return [{ text: before }, { text: output.slice(at, from), hole: kind }];
  });
  return [...pieces, { text: output.slice(from) }];
}

export function inputsOf(transcript: Transcript): Input[] {
  return transcript.turns.map((turn) => turn.input);
}

/** What the run was given, with which it can be started again. */
export function asRecorded(transcript: Transcript): {
  inputs: Input[];
  seed: number | undefined;
  argv: string | undefined;
} {
  return { inputs: inputsOf(transcript), seed: transcript.seed, argv: transcript.argv };
}

/** Whether a terminal shows the turn's input, and breaks the line after it. */
export function isEchoed(turn: Turn): turn is Turn & { input: string } {
  return turn.input !== null && !turn.hidden;
}

/** The output, with each input as `spell` writes it. */
function textOf(transcript: Transcript, spell: (turn: Turn) => string): string {
  return transcript.turns.map((turn) => turn.output + spell(turn)).join("") + transcript.output;
}

/** The run as a terminal shows it, below the command line. */
export function screenOf(transcript: Transcript): string {
  return textOf(transcript, (turn) => (isEchoed(turn) ? `${inert(turn.input)}\n` : ""));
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
  const { turns, holes: _holes, pauses: _pauses, files: _files, ...run } = transcript;
  const { input: _input, delay: _delay, hidden: _hidden, ...printed } = next;
  return { ...run, ...printed, turns: turns.slice(0, count), ending: "wait" };
}
