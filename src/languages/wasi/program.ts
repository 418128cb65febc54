// A WASI module as a program.

import { type Failure, isRunError, RunError } from "../../core/run/failure.js";
import type { News, Program } from "../../core/stdio/stdio.js";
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
import { CALLS_THAT_WAIT, type WasiCall, wasiCalls } from "./calls.js";
import { Disk } from "./disk.js";
import { WASI } from "./module.js";
import { ERRNO_NOSYS } from "./numbers.js";
import { filesOf } from "./sections.js";

interface Exports {
  memory: WebAssembly.Memory;
  _start(): void;
  /** In a module from `build`: after a trap, it tells of the crash, and gives a place in CAUSES. */
  sample_run_explain?(): number;
}

const CAUSES = [undefined, OUT_OF_MEMORY, NULL_POINTER, STACK_OVERFLOW, DOUBLE_FREE];

/** The kinds of News that a module may tell: see c/support/news.c. */
const NEWS = ["printing", "looping", "difference"];

/** A module that traps with this share of the memory in use has most likely run out of it. */
const NEARLY_ALL = 0.9;

/** `files` is the folder that it starts in. */
export function wasiProgram(module: WebAssembly.Module, files = filesOf(module)): Program {
  const names = WebAssembly.Module.imports(module).map(({ name }) => name);

  async function execute(machine: Machine, argv: readonly string[]): Promise<number> {
    const disk = files && new Disk(files, () => machine.wroteFile());
    machine.touchedFiles = () => disk?.news();
    let crash: Partial<Failure> | undefined;
    const onNews = (json: string): void => {
      const [kind, value] = JSON.parse(json);
      if (kind === "crash") crash = value;
      else if (NEWS.includes(kind)) machine.tell({ [kind]: value } as News);
    };
    const calls = wasiCalls(machine, argv, disk, () => exports.memory, onNews);
    const imports = names.map((name) => {
      const call: WasiCall = (Object.hasOwn(calls, name) && calls[name]) || (() => ERRNO_NOSYS);
      return [name, CALLS_THAT_WAIT.includes(name) ? waitable(call) : call];
    });
    const instance = new WebAssembly.Instance(module, {
      [WASI]: Object.fromEntries(imports),
    });
    const exports = instance.exports as unknown as Exports;
    try {
      await enter(exports._start);
      return 0;
    } catch (error) {
      if (isRunError(error) || machine.leftFor !== undefined) throw error;
      const isFull = exports.memory.buffer.byteLength > NEARLY_ALL * MAX_MEMORY;
      const cause = exports.sample_run_explain?.() ?? 0;
      const known = isFull ? OUT_OF_MEMORY : CAUSES[cause];
      throw new RunError("crash", crash?.message || (known ?? causeOf(error)), crash?.source);
    }
  }

  return (io) => runOnMachine(io, (machine) => execute(machine, io.argv));
}
