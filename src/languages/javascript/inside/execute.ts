// One execution of a Bundle on a Machine. A page and `node` differ only in their Library.

import { EventEmitter } from "events/events.js";
import type { FullStdio } from "../../../core/stdio/stdio.js";
import type { Machine } from "../../machine/machine.js";
import { leave } from "../../machine/waiting.js";
import { type Bundle, lineOfError, SCRIPT_NAME } from "./bundle.js";
import { consoleOf, type Formatter } from "./console.js";
import { type Calls, withDescriptors } from "./descriptors.js";
import { type Callback, Loop } from "./loop.js";
import { askerOf, promptSync, readlineSync } from "./prompts.js";
import { Stdin, Stdout } from "./streams.js";
import { dateOf, namingUnseeded, randomOf, timersOf } from "./time.js";

/** What lies under the program. */
export interface Library {
  readonly folder: string;
  readonly Buffer: typeof Buffer;
  /** What `process` has beyond what a Machine decides. */
  readonly process: object;
  module(name: string, loop: Loop): unknown;
  /** Resolves once no microtask is left. Before the end, it also waits for word of any rejection. */
  settle(isLast: boolean): Promise<void>;
  onRejection(listener: (error: unknown) => void): void;
}

/** Node's exit code for a top-level `await` that never ends. */
const UNSETTLED = 13;
/** Enough to reach the program's own frame from within `readline` or a package. */
const STACK_DEPTH = 50;

/** Gives the exit code, or throws if the Machine was left. */
export async function execute(
  bundle: Bundle,
  machine: Machine,
  { argv, tell }: Pick<FullStdio, "argv" | "tell">,
  library: Library,
  isTraced: boolean,
): Promise<number> {
  machine.canSuspend = false;
  Error.stackTraceLimit = STACK_DEPTH;
  if (isTraced) machine.printingLine = () => lineOfError(bundle, new Error());
  const loop = new Loop(machine, library.settle, (error) => {
    if (machine.leftFor !== undefined) return;
    try {
      if (process.emit("uncaughtException", error)) return;
    } catch (second) {
      if (machine.leftFor !== undefined) return;
      error = second;
    }
    const source = lineOfError(bundle, error);
    const message = error instanceof Error ? String(error) : `Uncaught ${util.inspect(error)}`;
    tell({ uncaught: { message, source } });
    process.stderr.write(`${source ? `${source.file}:${source.line}\n` : ""}${message}\n`);
    machine.leftFor = 1;
  });
  const util = library.module("util", loop) as Formatter;
  const process = new Process(loop, library, [
    `${library.folder}/${bundle.main}`,
    ...argv.slice(1),
  ]);
  library.onRejection((error) =>
    loop.call(() => process.emit("unhandledRejection", error) || loop.onError(error)),
  );

  const globals = globalsOf(bundle, loop, process, library);
  Math.random = randomOf(machine);
  // The code is evaluated, since it may be sloppy, and each execution needs variables of its own.
  // biome-ignore lint/security/noGlobalEval: to run the program is the job
  const start = globalThis.eval(
    `(function (${Object.keys(globals)}) { return async function () {${bundle.code}\n} })\n//# sourceURL=${SCRIPT_NAME}`,
  )(...Object.values(globals)) as () => Promise<void>;
  let hasFinished = false;
  loop.call(() =>
    start()
      .catch(loop.onError)
      .then(() => {
        hasFinished = true;
      }),
  );
  await loop.run(process.stdin);
  loop.call(() => process.exit(process.exitCode ?? (hasFinished ? 0 : UNSETTLED)));
  if (typeof machine.leftFor === "number") return machine.leftFor;
  leave();
}

class Process extends EventEmitter {
  exitCode: number | undefined;
  readonly stdin: Stdin;
  readonly stdout: Stdout;
  readonly stderr: Stdout;
  readonly exit: (code?: number) => never;

  constructor(loop: Loop, library: Library, argv: readonly string[]) {
    super();
    const { machine } = loop;
    this.stdin = new Stdin(machine, (bytes) => library.Buffer.from(bytes));
    [this.stdout, this.stderr] = [new Stdout(loop, 1), new Stdout(loop, 2)];
    let isExiting = false;
    this.exit = (code) => {
      this.exitCode = code ?? this.exitCode ?? 0;
      const wasExiting = isExiting;
      isExiting = true;
      if (!wasExiting) this.emit("exit", this.exitCode);
      return machine.exit(Number(this.exitCode));
    };
    const hrtime = ([seconds = 0, nanos = 0]: number[] = []): number[] => {
      const time = Number(machine.now("monotonic")) - seconds * 1e9 - nanos;
      return [Math.floor(time / 1e9), time % 1e9];
    };
    Object.assign(this, library.process, {
      argv: ["node", ...argv],
      env: machine.isPiped ? {} : { TERM: "xterm-256color" },
      cwd: () => library.folder,
      nextTick: (call: Callback, ...values: unknown[]) => loop.nextTick(() => call(...values)),
      hrtime: Object.assign(hrtime, { bigint: () => machine.now("monotonic") }),
      uptime: () => Number(machine.now("monotonic")) / 1e9,
    });
  }
}

function globalsOf(bundle: Bundle, loop: Loop, process: Process, library: Library): object {
  const { machine } = loop;
  const { folder, Buffer } = library;
  const { stdin, stdout, stderr } = process;
  const now = (): number => Number(machine.now("monotonic")) / 1e6;
  const console = consoleOf(stdout, stderr, library.module("util", loop) as Formatter, now);
  const { timers, promises } = timersOf(loop);
  const ask = askerOf(machine);
  const modules: Record<string, unknown> = {
    process,
    console,
    timers,
    "timers/promises": promises,
    tty: { isatty: (fd: number) => fd <= 2 && !machine.isPiped },
    fs: withDescriptors(library.module("fs", loop) as Calls, machine, Buffer),
    "prompt-sync": promptSync(ask),
    "readline-sync": readlineSync(ask, (text) => stdout.write(text)),
  };
  const given = (name: string): unknown => {
    if (Object.hasOwn(modules, name)) return modules[name];
    const module = library.module(name, loop);
    if (name === "crypto") return namingUnseeded(module as object, machine);
    return /^readline\b/.test(name) ? withWholeLines(module as Readline, stdin) : module;
  };
  const metaOf = (file: string): object => {
    const filename = `${folder}/${file}`;
    const url = `file://${encodeURI(filename)}`;
    return { url, filename, dirname: dirnameOf(filename), main: file === bundle.main };
  };
  const module = { exports: {} };
  const require = (name: string): unknown => given(name.replace(/^node:/, ""));
  return {
    ...timers,
    ...{ process, console, Buffer, module, exports: module.exports, global: globalThis },
    require: Object.assign(require, { main: module }),
    Date: dateOf(machine),
    crypto: namingUnseeded(crypto, machine),
    performance: { now },
    queueMicrotask: (call: Callback) => queueMicrotask(() => loop.call(call)),
    prompt(question?: string, fallback = ""): string | null {
      const line = ask(question);
      return line === "" ? fallback : line;
    },
    __filename: `${folder}/${bundle.main}`,
    __dirname: dirnameOf(`${folder}/${bundle.main}`),
    __meta: { ...metaOf(bundle.main), of: metaOf },
    __given: given,
    __goOnLeaving: () => machine.leftFor === undefined || leave(),
  };
}

const dirnameOf = (path: string): string => path.replace(/\/[^/]*$/, "");

interface Readline {
  createInterface(options: object): { prompt(...values: unknown[]): void };
  promises?: Readline;
}

/** The terminal edits and echoes each line, so `readline` must not. Its prompts are noted for the Loop. */
function withWholeLines(readline: Readline, stdin: Stdin): Readline {
  return {
    ...readline,
    promises: readline.promises && withWholeLines(readline.promises, stdin),
    createInterface(first: object, output?: object) {
      const options = "input" in first ? first : { input: first, output };
      const lines = readline.createInterface({ ...options, terminal: false });
      const { prompt } = lines;
      lines.prompt = (...values) => {
        stdin.hasPrompted = true;
        prompt.apply(lines, values);
      };
      return lines;
    },
  };
}
