// A WASI module as a program.

import { isRunError, RunError } from "../../core/run/failure.js";
import type { Program } from "../../core/stdio/stdio.js";
import { type Machine, runOnMachine } from "../machine/machine.js";
import {
  causeOf,
  DOUBLE_FREE,
  MAX_MEMORY,
  NULL_POINTER,
  OUT_OF_MEMORY,
  STACK_OVERFLOW,
} from "../machine/traps.js";
import { enter, waitable } from "../machine/waiting.js";
import { CALLS_THAT_WAIT, type Call, wasiCalls } from "./calls.js";
import { Disk } from "./disk.js";
import { EMSCRIPTEN_IMPORTS, WASI } from "./module.js";
import { ERRNO_NOSYS } from "./numbers.js";
import { filesOf } from "./sections.js";

interface Exports {
  memory: WebAssembly.Memory;
  _start(): void;
  /** In a module from `build`: after a trap, a place in CAUSES. */
  sample_run_cause?(): number;
}

const CAUSES = [undefined, OUT_OF_MEMORY, NULL_POINTER, STACK_OVERFLOW, DOUBLE_FREE];

/** A module that traps with this share of the memory in use has most likely run out of it. */
const NEARLY_ALL = 0.9;

/** `files` is the folder that it starts in. */
export function wasiProgram(module: WebAssembly.Module, files = filesOf(module)): Program {
  const names = WebAssembly.Module.imports(module).map(({ name }) => name);

  async function execute(machine: Machine, argv: readonly string[]): Promise<number> {
    const disk = files && new Disk(files);
    machine.touchedFiles = () => disk?.news();
    const calls = wasiCalls(machine, argv, disk, () => exports.memory);
    const imports = names.map((name) => {
      const call: Call = (Object.hasOwn(calls, name) && calls[name]) || (() => ERRNO_NOSYS);
      return [name, CALLS_THAT_WAIT.includes(name) ? waitable(call) : call];
    });
    const instance = new WebAssembly.Instance(module, {
      [WASI]: Object.fromEntries(imports),
      env: EMSCRIPTEN_IMPORTS,
    });
    const exports = instance.exports as unknown as Exports;
    try {
      await enter(exports._start);
      return 0;
    } catch (error) {
      if (isRunError(error)) throw error;
      const isFull = exports.memory.buffer.byteLength > NEARLY_ALL * MAX_MEMORY;
      const known = isFull ? OUT_OF_MEMORY : CAUSES[exports.sample_run_cause?.() ?? 0];
      throw new RunError("crash", known ?? causeOf(error));
    }
  }

  return (io) => runOnMachine(io, (machine) => execute(machine, io.argv));
}
