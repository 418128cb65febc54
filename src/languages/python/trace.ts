// Which line of a program is running. This only reads Python's memory, so it works in the middle of
// a write and after a crash, and a traced run does just what any other does.

import type { SourceLine } from "../../core/stdio/stdio.js";
import type { Files } from "../machine/folder.js";
import type { Machine } from "../machine/machine.js";
import type { Emscripten, PythonExports } from "./emscripten.js";

/**
 * Bytes of Python's C stack that a run may use; past them it gets a RecursionError. A call through
 * C, as of a property, takes the engine's stack too. The smallest of those, in a worker of Chromium
 * without JSPI, holds about a fifth more than this.
 */
export const C_STACK = 180_000;
const TOO_DEEP =
  "The program recursed deeply through a property, a special method or a built-in function. Linux allows more such calls than a page does.";

/** Offsets in the structs of CPython 3.14 with 32 bits, in words. */
const THREAD = { currentFrame: 13 };
const FRAME = { code: 0, previous: 1 };
const CODE = { filename: 20 };
/** In bytes. From this value on, the owner of a frame is C, and it has no code. */
const FRAME_OWNER = { offset: 38, isC: 3 };
/** A deep recursion must not make each look slow. */
const MAX_FRAMES = 50;

/** Python's own number of calls, or turns of a loop, from one tick to the next. */
const STEPS_PER_TICK = 50;
/** A flood may be over after so many ticks, so the stack is looked at in each of them. */
const EAGER_TICKS = 2048;
/** After those, a look at so few adds little to the time of a run. */
const TICKS_PER_LOOK = 37;
/** A time limit is seconds, so the loop that was told is at most a moment old. */
const REPORT_MS = 100;

export class Tracer {
  readonly #python: { emscripten: Emscripten; exports: PythonExports };
  /** Those whose lines are named. */
  readonly files: Files;
  readonly #machine: Machine;
  readonly #names = new Map<number, string>();
  readonly #loopsAround = new Map<string, readonly SourceLine[]>();
  /** The loops that the program is in, the innermost first, and the tick since which it has been. */
  #loops = new Map<string, { source: SourceLine; since: number }>();
  #ticks = 0;
  #reportedAt = 0;
  #isTooDeep = false;

  constructor(
    python: { emscripten: Emscripten; exports: PythonExports },
    files: Files,
    machine: Machine,
  ) {
    this.#python = python;
    this.files = files;
    this.#machine = machine;
  }

  /** The lines of the traced files that are running, the innermost first. */
  *stack(): Generator<SourceLine, undefined> {
    const { HEAPU8, HEAPU32 } = this.#python.emscripten;
    const { exports } = this.#python;
    const field = (struct: number, offset: number): number => HEAPU32[(struct >>> 2) + offset] ?? 0;
    let frame = field(exports.PyGILState_GetThisThreadState(), THREAD.currentFrame);
    for (
      let count = 0;
      frame && count < MAX_FRAMES;
      count++, frame = field(frame, FRAME.previous)
    ) {
      if ((HEAPU8[frame + FRAME_OWNER.offset] ?? 0) >= FRAME_OWNER.isC) continue;
      const file = this.#textAt(field(field(frame, FRAME.code), CODE.filename));
      const line = this.files.has(file) ? exports.PyUnstable_InterpreterFrame_GetLine(frame) : 0;
      if (line > 0) yield { file, line };
    }
  }

  /** A loop that reads input is not endless for that. */
  onInput(): void {
    this.#loops.clear();
    this.#ticks = 0;
  }

  /** Tells the innermost loop that has taken half of the time since the last input. */
  onTick(): void {
    const { emscripten, exports } = this.#python;
    const clock = exports._Py_emscripten_signal_clock.value / 4;
    const isLate = Date.now() > this.#reportedAt + REPORT_MS;
    // Python asks for signals at each write too, which would hide the lines that do not write.
    if (emscripten.HEAPU32[clock] !== STEPS_PER_TICK && !isLate) return;
    const ticks = ++this.#ticks;
    // Ticks at even distances could miss a line of a loop at every turn.
    emscripten.HEAPU32[clock] = STEPS_PER_TICK - 1 - (ticks % 11);
    this.#watchDepth();
    const isDue = isLate || (ticks & (ticks - 1)) === 0;
    if (ticks > EAGER_TICKS && ticks % TICKS_PER_LOOK > 0 && !isDue) return;
    const loops = [...this.stack()].flatMap((source) => this.#loopsAt(source));
    this.#loops = new Map(
      loops.map((source) => {
        const key = `${source.file}:${source.line}`;
        return [key, this.#loops.get(key) ?? { source, since: ticks }];
      }),
    );
    if (!isDue) return;
    this.#reportedAt = Date.now();
    const blamed = [...this.#loops.values()].find(({ since }) => since <= ticks / 2);
    if (ticks > 1) this.#machine.tell({ looping: blamed?.source });
  }

  /** A program may catch the RecursionError, and between two ticks it can use half of the stack. */
  #watchDepth(): void {
    const { emscripten_stack_get_base, emscripten_stack_get_current } = this.#python.exports;
    if (this.#isTooDeep) return;
    this.#isTooDeep = emscripten_stack_get_base() - emscripten_stack_get_current() > C_STACK / 2;
    if (this.#isTooDeep) this.#machine.tell({ difference: TOO_DEEP });
  }

  #loopsAt({ file, line }: SourceLine): readonly SourceLine[] {
    const key = `${file}:${line}`;
    const loops =
      this.#loopsAround.get(key) ??
      loopsAround(new TextDecoder().decode(this.files.get(file)), line).map((line) => ({
        file,
        line,
      }));
    this.#loopsAround.set(key, loops);
    return loops;
  }

  #textAt(address: number): string {
    const { PyUnicode_GetLength, PyUnicode_ReadChar } = this.#python.exports;
    const characterAt = (_: unknown, index: number): number => PyUnicode_ReadChar(address, index);
    const text =
      this.#names.get(address) ??
      String.fromCodePoint(...Array.from({ length: PyUnicode_GetLength(address) }, characterAt));
    this.#names.set(address, text);
    return text;
  }
}

/** The first lines of the loops around a line, by indentation, the innermost first. */
function loopsAround(code: string, line: number): number[] {
  const loops: number[] = [];
  let depth = Infinity;
  for (const [index, text] of [...code.split(/\r\n?|\n/, line).entries()].reverse()) {
    const indentation = text.search(/[^\s)\]}]/);
    if (indentation < 0 || text[indentation] === "#" || indentation >= depth) continue;
    // After a `for` has ended, Python is still on its line as the loop around it turns.
    const isOver = index + 1 === line && /^\s*for\b.*:\s*(?:#.*)?$/.test(text);
    if (/^\s*(?:while|for)\b/.test(text) && !isOver) loops.push(index + 1);
    if (/^\s*(?:async\s+)?def\b/.test(text)) break;
    depth = indentation;
  }
  return loops;
}
