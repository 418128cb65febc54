// Pyodide's CPython, run as a plain WebAssembly program. Pyodide's bridge to JavaScript is left
// out: it takes most of the start, and without it the memory and the files are all of the state.

import type { Files } from "../machine/folder.js";
import type { Machine } from "../machine/machine.js";
import { enter } from "../machine/waiting.js";
import { type Computer, connectTerminal, machineCalls, type State } from "./calls.js";
import { format, HOME, stopFileClock, watch } from "./disk.js";
import type { Pyodide } from "./download.js";
import type { Emscripten, Exports, Imports } from "./emscripten.js";
import support from "./support.py?raw";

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
type Call = [name: string, ...values: (string | number | readonly string[])[]];

export class Interpreter {
  /** What the folder holds at the start of each call and each execution. */
  readonly files: Map<string, Uint8Array>;
  readonly #library: Uint8Array;
  #printed = "";
  readonly #state = { machine: this.#standIn() } as State;
  #exports = {} as Exports;

  private constructor(library: Uint8Array, files: Files) {
    this.#library = library;
    this.files = new Map(files);
  }

  static async start(runtime: Pyodide, files: Files): Promise<Interpreter> {
    const python = new Interpreter(runtime.library, files);
    stopFileClock((await python.#instantiate(runtime)).FS);
    python.#connect(python.#standIn());
    await enter(python.#exports.Py_Initialize);
    await python.define(support);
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
  async call(call: Call): Promise<string> {
    this.#connect(this.#standIn());
    if ((await this.#evaluate(call)) !== 0) this.#state.machine.exit(1);
    return this.#printed;
  }

  read(path: string): Uint8Array {
    return this.#state.emscripten.FS.readFile(path);
  }

  /** Copies the memory. Gives a function that makes a call from that copy, as often as asked. */
  freeze(): (machine: Machine, call: Call) => Promise<number> {
    const { emscripten } = this.#state;
    const exports = this.#exports;
    // The stack lies between the two parts, and is empty.
    const stackTop = exports.emscripten_stack_get_base();
    const data = emscripten.HEAPU8.slice(0, exports.emscripten_stack_get_end());
    const heap = emscripten.HEAPU8.slice(stackTop, exports.sbrk(0));
    return async (machine, call) => {
      emscripten.HEAPU8.set(data);
      emscripten.HEAPU8.set(heap, stackTop);
      exports.__stack_pointer.value = stackTop;
      this.#connect(machine);
      machine.touchedFiles = watch(emscripten.FS);
      return (await this.#evaluate(call)) === 0 ? 0 : 1;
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
            this.#exports = instance.exports as unknown as Exports;
            done(instance, module);
          }, reject);
        },
      }).then(resolve, reject);
    });
  }

  #connect(machine: Computer): void {
    this.#state.machine = machine;
    format(this.#state.emscripten.FS, this.#library, this.files);
    connectTerminal(this.#state);
  }

  #evaluate([name, ...values]: Call): Promise<unknown> {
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
      now: () => 0n,
      random: (bytes) => bytes.fill(0),
      exit: () => {
        throw new Error(this.#printed.trim().split("\n").at(-1));
      },
    };
  }
}
