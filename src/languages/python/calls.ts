// The calls that put Python on a Machine, in place of those that Emscripten would give it.

import type { News } from "../../core/stdio/stdio.js";
import type { Machine } from "../machine/machine.js";
import { MAX_MEMORY, OUT_OF_MEMORY } from "../machine/traps.js";
import { waitable } from "../machine/waiting.js";
import type { Emscripten, Imports, Stream } from "./emscripten.js";
import type { Tracer } from "./trace.js";

export type Computer = Pick<
  Machine,
  "isPiped" | "read" | "write" | "sleep" | "now" | "random" | "exit" | "tell"
>;

/** What the calls work on. The machine is another one for each execution. */
export interface CallState {
  emscripten: Emscripten;
  machine: Computer;
  isEchoing: boolean;
  tracer: Tracer | undefined;
}

const SUCCESS = 0;
const NOT_SUPPORTED = -52;
const REALTIME = 0;
const MILLISECOND = 1_000_000;
/** In the terminal's settings; getpass turns it off. */
const ECHO = 8;
/** The descriptor to which `tell` in linux.py writes. */
const NEWS = 1023;

export function machineCalls(state: CallState, original: Imports): WebAssembly.ModuleImports {
  const { fd_read, fd_write, fd_fdstat_get, __syscall_poll } = original;
  const { emscripten_resize_heap, _gmtime_js, _timegm_js } = original;
  const bytesAt = (at: number, length: number): Uint8Array =>
    state.emscripten.HEAPU8.subarray(at, at + length);
  const terminal = (descriptor: number): Stream | undefined => {
    const stream = state.emscripten.FS.streams[descriptor];
    return stream?.tty && stream;
  };
  /** A call may serve just one of its buffers, and the caller comes again for the rest. */
  const firstBuffer = (list: number, count: number): Uint8Array => {
    const length = state.emscripten.HEAPU32[list / 4 + 1] ?? 0;
    if (length === 0 && count > 1) return firstBuffer(list + 8, count - 1);
    return bytesAt(state.emscripten.HEAPU32[list / 4] ?? 0, length);
  };
  const done = (result: number, { length }: Uint8Array): number => {
    state.emscripten.HEAPU32[result / 4] = length;
    return SUCCESS;
  };
  const exit = (code: number): never => state.machine.exit(code);

  return {
    fd_read: waitable((descriptor: number, list: number, count: number, result: number) => {
      if (!terminal(descriptor)) return fd_read(descriptor, list, count, result);
      const target = firstBuffer(list, count);
      const bytes = state.machine.read(target.length, { hidden: !state.isEchoing });
      target.set(bytes);
      if (bytes.length > 0) state.tracer?.onInput();
      return done(result, bytes);
    }),
    fd_write(descriptor: number, list: number, count: number, result: number) {
      const stream = terminal(descriptor);
      if (!stream && descriptor !== NEWS) return fd_write(descriptor, list, count, result);
      const bytes = firstBuffer(list, count);
      if (!stream) state.machine.tell(newsOf(bytes, state.tracer));
      else state.machine.write(bytes, stream.path === "/dev/tty" ? undefined : "stderr");
      return done(result, bytes);
    },
    // The first byte is the kind of file, which isatty() looks at.
    fd_fdstat_get(descriptor: number, stat: number) {
      const error = fd_fdstat_get(descriptor, stat);
      if (state.machine.isPiped && terminal(descriptor)) bytesAt(stat, 1).fill(0);
      return error;
    },
    // To wait for no descriptor at all is to sleep.
    __syscall_poll: waitable((list: number, count: number, milliseconds: number) => {
      if (count === 0) state.machine.sleep(BigInt(milliseconds * MILLISECOND));
      return __syscall_poll(list, count, milliseconds);
    }),
    clock_time_get(clock: number, _precision: bigint, result: number) {
      const time = state.machine.now(clock === REALTIME ? "realtime" : "monotonic");
      new DataView(state.emscripten.HEAPU8.buffer).setBigUint64(result, time, true);
      return SUCCESS;
    },
    emscripten_date_now: () => Number(state.machine.now("realtime")) / MILLISECOND,
    emscripten_get_now: () => Number(state.machine.now("monotonic")) / MILLISECOND,
    random_get(at: number, length: number) {
      state.machine.random(bytesAt(at, length));
      return SUCCESS;
    },
    emscripten_resize_heap(size: number) {
      if (size >>> 0 > MAX_MEMORY) throw new Error(OUT_OF_MEMORY);
      return emscripten_resize_heap(size);
    },
    _Py_CheckEmscriptenSignals_Helper() {
      state.tracer?.onTick();
      return 0;
    },
    exit,
    proc_exit: exit,

    // The time zone is UTC for every visitor.
    _tzset_js(_offset: number, _hasSummer: number, ...names: number[]) {
      for (const at of names) bytesAt(at, 4).set(new TextEncoder().encode("UTC\0"));
    },
    _localtime_js(time: number, at: number) {
      bytesAt(at + 32, 8).fill(0); // tm_isdst and tm_gmtoff
      _gmtime_js(time, at);
    },
    _mktime_js: _timegm_js,

    // In Node, these two would reach the real computer.
    _emscripten_system: () => NOT_SUPPORTED,
    __syscall_socket: () => NOT_SUPPORTED,
    // The browser's name would move each later object, and so change the order of a set.
    _Py_emscripten_runtime: () => 0,
    // Pyodide's bridge to JavaScript is never set up.
    pyodide_js_init() {},
    Jsv_GetError_import() {},
    JsvError_Check() {},
  };
}

/** An uncaught error comes with the "file:line" of each frame, the innermost last. */
function newsOf(fields: Uint8Array, tracer: Tracer | undefined): News {
  const [kind, message = "", ...places] = new TextDecoder().decode(fields).split("\0");
  if (kind === "difference") return { difference: message };
  const source = places
    .map((place) => ({ file: place.replace(/:\w+$/, ""), line: Number(place.split(":").at(-1)) }))
    .findLast(({ file, line }) => line > 0 && tracer?.files.has(file) !== false);
  return { uncaught: { message, source } };
}

/** Lets the program turn the terminal's echo off, as termios does. */
export function connectTerminal(state: CallState): void {
  state.isEchoing = true;
  Object.assign(state.emscripten.FS.streams[0]?.tty?.ops ?? {}, {
    ioctl_tcgets: () => ({ c_lflag: state.isEchoing ? ECHO : 0, c_cc: [] }),
    ioctl_tcsets(_terminal: unknown, _when: number, { c_lflag }: { c_lflag: number }) {
      state.isEchoing = (c_lflag & ECHO) > 0;
      return SUCCESS;
    },
  });
}
