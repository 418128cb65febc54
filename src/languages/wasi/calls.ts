// The WASI calls: the library's for files, and our own for all that must be repeatable.

import { OpenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import { FILE_OVERHEAD } from "../machine/folder.js";
import { type Clock, type Machine, TICK } from "../machine/machine.js";
import type { Disk } from "./disk.js";
import * as wasi from "./numbers.js";
import { StandardStream } from "./terminal.js";

export type WasiCall = (...values: never[]) => unknown;
type Calls = Record<string, (...values: number[]) => number>;

const { ERRNO_SUCCESS: SUCCESS, ERRNO_BADF: BAD_DESCRIPTOR } = wasi;
const ALL_RIGHTS = (1n << 30n) - 1n;
const SUBSCRIPTION_SIZE = 48;
const EVENT_SIZE = 32;
/** The descriptor to which a module from `build` writes its news. */
const NEWS = 2 ** 31 - 1;

export const CALLS_THAT_WAIT = ["fd_read", "poll_oneoff"];

const clockOf = (id: number): Clock => (id === wasi.CLOCKID_REALTIME ? "realtime" : "monotonic");

/** Access to a module's memory, which is replaced whenever it grows. */
class Memory {
  constructor(readonly get: () => WebAssembly.Memory) {}

  get view(): DataView {
    return new DataView(this.get().buffer);
  }

  bytes(at: number, length: number): Uint8Array {
    return new Uint8Array(this.get().buffer, at >>> 0, length >>> 0);
  }

  buffers(list: number, count: number): Uint8Array[] {
    const { view } = this;
    const wordAt = (index: number): number => view.getUint32(list + 4 * index, true);
    return Array.from({ length: count }, (_, n) => this.bytes(wordAt(2 * n), wordAt(2 * n + 1)));
  }

  set32(at: number, value: number): number {
    this.view.setUint32(at, value, true);
    return SUCCESS;
  }

  set64(at: number, value: bigint): number {
    this.view.setBigUint64(at, value, true);
    return SUCCESS;
  }
}

/** Without a disk there are no calls for paths. */
export function wasiCalls(
  machine: Machine,
  argv: readonly string[],
  disk: Disk | undefined,
  getMemory: () => WebAssembly.Memory,
  onNews: (json: string) => void,
): Record<string, WasiCall> {
  const memory = new Memory(getMemory);
  const streams = (["stdin", "stdout", "stderr"] as const).map(
    (name) => new StandardStream(machine, name),
  );
  const library = new WASI([...argv], [], disk ? [...streams, disk.root] : streams, {
    debug: false,
  });
  library.inst = {
    exports: {
      get memory() {
        return getMemory();
      },
    },
  };
  const kept = disk ? /^(?:args|environ|fd|path)_/ : /^(?:args|environ|fd)_/;
  const argvSize = new TextEncoder().encode(`${argv.join("\0")}\0`).length;
  return {
    ...Object.fromEntries(Object.entries(library.wasiImport).filter(([name]) => kept.test(name))),
    ...streamCalls(library, memory, onNews),
    ...(disk && diskCalls(library, disk, memory)),
    ...clockCalls(machine, memory),
    // The library counts UTF-16 units.
    args_sizes_get: (count: number, size: number) =>
      memory.set32(count, argv.length) | memory.set32(size, argvSize),
    random_get(at: number, length: number) {
      machine.random(memory.bytes(at, length));
      return SUCCESS;
    },
    sched_yield: () => SUCCESS,
    proc_exit: (code: number) => machine.exit(code),
  };
}

function streamCalls({ fds }: WASI, memory: Memory, onNews: (json: string) => void): Calls {
  return {
    // One read fills all the buffers, since a second might wait for another line.
    fd_read(descriptor, list, count, result) {
      const targets = memory.buffers(list, count);
      const read = fds[descriptor]?.fd_read(targets.reduce((sum, { length }) => sum + length, 0));
      if (!read) return BAD_DESCRIPTOR;
      let done = 0;
      for (const target of targets) {
        target.set(read.data.subarray(done, done + target.length));
        done += target.length;
      }
      return read.ret || memory.set32(result, read.data.length);
    },
    fd_write(descriptor, list, count, result) {
      let done = 0;
      for (const bytes of memory.buffers(list, count)) {
        if (descriptor === NEWS) onNews(new TextDecoder().decode(bytes));
        const error = fds[descriptor]?.fd_write(bytes).ret ?? BAD_DESCRIPTOR;
        if (error) return error;
        done += bytes.length;
      }
      return memory.set32(result, done);
    },
  };
}

function diskCalls(
  { fds, wasiImport }: WASI,
  disk: Disk,
  memory: Memory,
): Record<string, WasiCall> {
  const call = (name: string, values: unknown[]): number => Number(wasiImport[name]?.(...values));
  const changing =
    (name: string): WasiCall =>
    (...values) => {
      disk.changed();
      return call(name, values);
    };
  return {
    path_open(...values: [number, number, number, number, number, bigint, bigint, number, number]) {
      const [, , , , how, rights, , flags] = values;
      const error = call("path_open", values);
      const opened = error ? undefined : fds.pop();
      if (opened) fds.push(disk.adopt(opened, how, rights, flags));
      return error;
    },
    path_create_directory(folder: number, path: number, length: number) {
      const name = new TextDecoder().decode(memory.bytes(path, length));
      if (fds[folder]?.path_lookup(name, 0).inode_obj) return wasi.ERRNO_EXIST;
      disk.reserve(FILE_OVERHEAD);
      return call("path_create_directory", [folder, path, length]);
    },
    path_rename: changing("path_rename"),
    path_unlink_file: changing("path_unlink_file"),
    // The C library asks only for the rights that a folder says it can give.
    fd_fdstat_get(descriptor: number, stat: number) {
      const error = call("fd_fdstat_get", [descriptor, stat]);
      if (!(fds[descriptor] instanceof OpenDirectory)) return error;
      return memory.set64(stat + 8, ALL_RIGHTS) | memory.set64(stat + 16, ALL_RIGHTS);
    },
  };
}

function clockCalls(machine: Machine, memory: Memory): Calls {
  return {
    clock_res_get: (_clock, result) => memory.set64(result, TICK),
    clock_time_get: (clock, _precision, result) =>
      memory.set64(result, machine.now(clockOf(clock))),
    // Sleeps through every time-out; a descriptor is always ready.
    poll_oneoff(list, events, count, result) {
      const { view } = memory;
      let time = 0n;
      for (let index = 0; index < count; index++) {
        const at = list + index * SUBSCRIPTION_SIZE;
        const event = memory.bytes(events + index * EVENT_SIZE, EVENT_SIZE).fill(0);
        event.set(memory.bytes(at, 8));
        event[10] = view.getUint8(at + 8);
        if (event[10] !== wasi.EVENTTYPE_CLOCK) continue;
        const timeout = view.getBigUint64(at + 24, true);
        const isAbsolute = view.getUint16(at + 40, true) & 1;
        const clock = clockOf(view.getUint32(at + 16, true));
        const end = isAbsolute ? timeout - machine.peek(clock) : time + timeout;
        if (end > time) time = end;
      }
      machine.sleep(time);
      return memory.set32(result, count);
    },
  };
}
