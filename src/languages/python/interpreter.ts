// Pyodide's CPython, run as a plain WebAssembly program. Pyodide's bridge to JavaScript is left
// out: it takes most of the start, and without it the memory and the files are all of the state.

import { RunError } from "../../core/run/failure.js";
import type { Host } from "../language.js";
import type { Files } from "../machine/folder.js";
import type { Machine } from "../machine/machine.js";
import { causeOf } from "../machine/traps.js";
import { enter } from "../machine/waiting.js";
import { type CallState, type Computer, connectTerminal, machineCalls } from "./calls.js";
import { format, HOME, stopFileClock, watch } from "./disk.js";
import { loadPyodide, type Pyodide } from "./download.js";
import type { Emscripten, Imports, PythonExports } from "./emscripten.js";
// Any change to this file, even to a comment's length, moves Python's objects. That changes the
// order of a set of them in a stored .pyz, so corrections belong in linux.py.
import support from "./support.py?raw";
import { C_STACK, Tracer } from "./trace.js";

const ENVIRONMENT = {
  HOME,
  PWD: HOME,
  USER: "user",
  LOGNAME: "user",
  LANG: "C.UTF-8",
  PYTHONHOME: "/",
  PYTHONHASHSEED: "0",
  PYTHONUNBUFFERED: "1",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHON_COLORS: "0",
};

/** A function of ours in Python, and arguments that Python and JSON write alike. */
export type PythonCall = [name: string, ...values: (string | number | readonly string[])[]];

let started: Interpreter | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Does the work on this thread's one Python, as that was when it had just started. */
export function withPython<T>(
  host: Host,
  onProgress: (text: string) => void,
  files: Files,
  work: (python: Interpreter) => Promise<T>,
): Promise<T> {
  const done = turn.then(async () => {
    started ??= await Interpreter.start(await loadPyodide(host, onProgress));
    onProgress("Starting Python");
    started.reset();
    started.files = new Map(files);
    return work(started);
  });
  turn = done.catch(() => {});
  return done;
}

export class Interpreter {
  /** What the folder holds at the start of each call. */
  files = new Map<string, Uint8Array>();
  /** Takes the memory back to what it was after the start. */
  reset = (): void => {};
  readonly #library: Uint8Array;
  #printed = "";
  readonly #state = { machine: this.#standIn() } as CallState;
  #exports = {} as PythonExports;

  private constructor(library: Uint8Array) {
    this.#library = library;
  }

  static async start(runtime: Pyodide): Promise<Interpreter> {
    const python = new Interpreter(runtime.library);
    stopFileClock((await python.#instantiate(runtime)).FS);
    python.#connect(python.#standIn(), python.files);
    await enter(python.#exports.Py_Initialize);
    await python.define(support);
    python.reset = python.snapshot();
    return python;
  }

  /** Runs our own source. Tracebacks leave out its frames, with all others under /lib. */
  define(source: string): Promise<string> {
    return this.call([
      "(lambda source: exec(compile(source, '/lib/ours', 'exec'), globals()))",
      source,
    ]);
  }

  /** Calls a function outside any run, and gives what it printed. If it exits, its last line is the error. */
  async call(call: PythonCall): Promise<string> {
    this.#connect(this.#standIn(), this.files);
    if ((await this.#evaluate(call)) !== 0) this.#state.machine.exit(1);
    return this.#printed;
  }

  /** A file as the latest call left it. */
  read(path: string): Uint8Array | undefined {
    const { FS } = this.#state.emscripten;
    return FS.findObject(path) ? FS.readFile(path) : undefined;
  }

  /** Copies the memory. Gives a function that puts the copy back. */
  snapshot(): () => void {
    const { emscripten } = this.#state;
    const exports = this.#exports;
    // The stack lies between the two parts, and is empty.
    const stackTop = exports.emscripten_stack_get_base();
    const data = emscripten.HEAPU8.slice(0, exports.emscripten_stack_get_end());
    const heap = emscripten.HEAPU8.slice(stackTop, exports.sbrk(0));
    return () => {
      emscripten.HEAPU8.set(data);
      emscripten.HEAPU8.set(heap, stackTop);
      exports.__stack_pointer.value = stackTop;
    };
  }

  /** Gives a function that makes a call from the present memory and files, as often as asked. */
  freeze(traced: Files | undefined): (machine: Machine, call: PythonCall) => Promise<number> {
    const { files } = this;
    const { emscripten } = this.#state;
    const exports = this.#exports;
    const stackEnd = exports.emscripten_stack_get_base() - C_STACK;
    exports.PyUnstable_ThreadState_SetStackProtection(
      exports.PyThreadState_Get(),
      stackEnd,
      C_STACK,
    );
    if (traced) emscripten.HEAPU8[exports.Py_EMSCRIPTEN_SIGNAL_HANDLING.value] = 1;
    const restore = this.snapshot();
    return async (machine, call) => {
      restore();
      this.#connect(machine, files);
      machine.touchedFiles = watch(emscripten.FS, () => machine.wroteFile());
      const tracer = traced && new Tracer({ emscripten, exports }, traced, machine);
      this.#state.tracer = tracer;
      machine.printingLine = tracer && (() => tracer.stack().next().value);
      try {
        return (await this.#evaluate(call)) === 0 ? 0 : 1;
      } catch (error) {
        throw new RunError("crash", causeOf(error), machine.printingLine?.());
      }
    };
  }

  #instantiate({ create, module }: Pyodide): Promise<Emscripten> {
    return new Promise((resolve, reject) => {
      create({
        noInitialRun: true,
        thisProgram: "python3",
        // Anywhere but in Safari, the bridge would open a channel that keeps Node running.
        API: { config: {}, runtimeEnv: { IN_SAFARI: true } },
        preRun: [
          (emscripten: Emscripten) => {
            this.#state.emscripten = emscripten;
            Object.assign(emscripten.ENV, ENVIRONMENT);
          },
        ],
        instantiateWasm: (imports: { env: Imports }, done: (...made: object[]) => void) => {
          Object.assign(imports.env, machineCalls(this.#state, imports.env));
          WebAssembly.instantiate(module, imports).then((instance) => {
            this.#exports = instance.exports as unknown as PythonExports;
            done(instance, module);
          }, reject);
        },
      }).then(resolve, reject);
    });
  }

  #connect(machine: Computer, files: Files): void {
    this.#state.tracer = undefined;
    this.#state.machine = machine;
    format(this.#state.emscripten.FS, this.#library, files);
    connectTerminal(this.#state);
  }

  #evaluate([name, ...values]: PythonCall): Promise<unknown> {
    const code = this.#state.emscripten.stringToNewUTF8(`${name}(*${JSON.stringify(values)})`);
    return enter(this.#exports.PyRun_SimpleString, code);
  }

  /** The machine before any run: it has no seed, so all runs can share what is done on it. */
  #standIn(): Computer {
    this.#printed = "";
    return {
      isPiped: false,
      read: () => new Uint8Array(),
      write: (bytes) => {
        this.#printed += new TextDecoder().decode(bytes);
      },
      sleep() {},
      tell() {},
      now: () => 0n,
      random: (bytes) => bytes.fill(0),
      exit: () => {
        throw new Error(this.#printed.trim().split("\n").at(-1));
      },
    };
  }
}
