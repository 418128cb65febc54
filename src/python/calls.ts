// The calls that put Python on a Machine, in place of those that Emscripten would give it.

import type { Machine } from "../machine/machine.js";
import { MAX_MEMORY, OUT_OF_MEMORY } from "../machine/traps.js";
import { waitable } from "../machine/waiting.js";
import type { Emscripten, Imports } from "./emscripten.js";

export type Computer = Pick<Machine, "read" | "write" | "sleep" | "now" | "random" | "exit">;

/** What the calls work on. The machine is another one for each execution. */
export interface State {
  emscripten: Emscripten;
  machine: Computer;
  isEchoing: boolean;
}

const SUCCESS = 0;
const NOT_SUPPORTED = -52;
const REALTIME = 0;
const MILLISECOND = 1_000_000;
/** In the terminal's settings; getpass turns it off. */
const ECHO = 8;

export function machineCalls(state: State, original: Imports): WebAssembly.ModuleImports {
  const { fd_read, fd_write, emscripten_resize_heap, __syscall_poll, _gmtime_js, _timegm_js } =
    original;
  const view = (): DataView => new DataView(state.emscripten.HEAPU8.buffer);
  const get32 = (at: number): number => view().getUint32(at, true);
  const set32 = (at: number, value: number): number => {
    view().setUint32(at, value, true);
    return SUCCESS;
  };
  const bytesAt = (at: number, length: number): Uint8Array =>
    state.emscripten.HEAPU8.subarray(at, at + length);
  const buffers = (list: number, count: number): Uint8Array[] =>
    Array.from({ length: count }, (_, n) => bytesAt(get32(list + 8 * n), get32(list + 8 * n + 4)));
  const exit = (code: number): never => state.machine.exit(code);

  return {
    fd_read: waitable((descriptor: number, list: number, count: number, result: number) => {
      if (!state.emscripten.FS.streams[descriptor]?.tty)
        return fd_read(descriptor, list, count, result);
      const target = buffers(list, count).find(({ length }) => length > 0) ?? new Uint8Array();
      const bytes = state.machine.read(target.length, { hidden: !state.isEchoing });
      target.set(bytes);
      return set32(result, bytes.length);
    }),
    fd_write(descriptor: number, list: number, count: number, result: number) {
      const stream = state.emscripten.FS.streams[descriptor];
      if (!stream?.tty) return fd_write(descriptor, list, count, result);
      let done = 0;
      for (const bytes of buffers(list, count)) {
        state.machine.write(bytes, stream.path === "/dev/tty" ? undefined : "stderr");
        done += bytes.length;
      }
      return set32(result, done);
    },
    // To wait for no descriptor at all is to sleep.
    __syscall_poll: waitable((list: number, count: number, milliseconds: number) => {
      if (count === 0) state.machine.sleep(BigInt(milliseconds * MILLISECOND));
      return __syscall_poll(list, count, milliseconds);
    }),
    clock_time_get(clock: number, _precision: bigint, result: number) {
      const time = state.machine.now(clock === REALTIME ? "realtime" : "monotonic");
      view().setBigUint64(result, time, true);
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

/** Lets the program turn the terminal's echo off, as termios does. */
export function connectTerminal(state: State): void {
  state.isEchoing = true;
  Object.assign(state.emscripten.FS.streams[0]?.tty?.ops ?? {}, {
    ioctl_tcgets: () => ({ c_lflag: state.isEchoing ? ECHO : 0, c_cc: [] }),
    ioctl_tcsets(_terminal: unknown, _when: number, { c_lflag }: { c_lflag: number }) {
      state.isEchoing = (c_lflag & ECHO) > 0;
      return SUCCESS;
    },
  });
}
