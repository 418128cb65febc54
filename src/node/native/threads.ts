// What the threads of a process and its descendants are doing, as Linux's /proc tells it.

import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";

type Call = "read" | "poll" | "ppoll" | "select" | "pselect" | "epoll" | "epoll2" | "sleep";

/** The calls that wait for input or for time, by their numbers on each kind of processor. */
const CALLS: Readonly<Record<number, Call>> | undefined = {
  x64: {
    ...{ 0: "read", 19: "read", 275: "read", 7: "poll", 271: "ppoll", 23: "select" },
    ...{ 270: "pselect", 232: "epoll", 281: "epoll", 441: "epoll2", 35: "sleep", 230: "sleep" },
  },
  arm64: {
    ...{ 63: "read", 65: "read", 76: "read", 73: "ppoll", 72: "pselect" },
    ...{ 22: "epoll", 441: "epoll2", 101: "sleep", 115: "sleep" },
  },
}[process.arch as string] as Record<number, Call> | undefined;
/** POLLIN and EPOLLIN. */
const READABLE = 1;
/** As many as select() can watch. */
const MAX_DESCRIPTORS = 1024;

export interface Thread {
  readonly pid: number;
  readonly isMain: boolean;
  /** The processes that it descends from. */
  readonly ancestors: readonly number[];
  /** Changes whenever the thread has run. Undefined while it runs. */
  readonly stamp: string | undefined;
  readonly call?: Call | undefined;
  /** The descriptors that it waits to read from. */
  readonly descriptors: readonly number[];
  /** The milliseconds after which it stops waiting for them. */
  readonly patience: number;
}

const read = (path: string): string => readFileSync(`/proc/${path}`, "latin1");

/** Not without /proc, nor under an emulator, where the kernel numbers its calls otherwise. */
export function canSeeThreads(): boolean {
  try {
    const call = CALLS?.[parseInt(read("thread-self/syscall"), 10)];
    return call === "read" && read("thread-self/children") !== undefined;
  } catch {
    return false;
  }
}

/** Throws if a process ends meanwhile, or may not be looked into. */
export function threadsOf(pid: number, ancestors: readonly number[] = []): Thread[] {
  return readdirSync(`/proc/${pid}/task`).flatMap((id) => {
    const task = `${pid}/task/${id}`;
    const status = read(`${task}/status`);
    const children = (read(`${task}/children`).match(/\d+/g) ?? []).flatMap((child) =>
      threadsOf(Number(child), [...ancestors, pid]),
    );
    if (/^State:\s+[ZX]/m.test(status)) return children;
    const [number = -1, ...args] = read(`${task}/syscall`).split(" ").map(Number);
    const isAsleep = /^State:\s+[STt]/m.test(status) && !Number.isNaN(number);
    const stamp = isAsleep ? `${id}:${status.match(/(?<=ctxt_switches:\s+)\d+/g)}` : undefined;
    const call = isAsleep ? CALLS?.[number] : undefined;
    const isMain = Number(id) === pid;
    return [{ pid, isMain, ancestors, stamp, call, ...waitOf(pid, call, args) }, ...children];
  });
}

function waitOf(
  pid: number,
  call: Call | undefined,
  [first = 0, second = 0, third = 0, fourth = 0, fifth = 0]: number[],
): Pick<Thread, "descriptors" | "patience"> {
  const milliseconds = (value: number): number => (value < 2 ** 31 ? value : Infinity);
  const timeAt = (address: number, perMillisecond = 1e6): number => {
    if (address === 0) return Infinity;
    const time = memoryAt(pid, address, 16);
    return Number(time.readBigInt64LE(0)) * 1000 + Number(time.readBigInt64LE(8)) / perMillisecond;
  };
  const upTo = (count: number): number[] => [...Array(Math.min(count, MAX_DESCRIPTORS)).keys()];

  if (call === "poll" || call === "ppoll") {
    const list = memoryAt(pid, first, 8 * upTo(second).length);
    const asked = upTo(second).filter((index) => list.readInt16LE(8 * index + 4) & READABLE);
    const descriptors = asked.map((index) => list.readInt32LE(8 * index));
    return { descriptors, patience: call === "poll" ? milliseconds(third) : timeAt(third) };
  }
  if (call === "select" || call === "pselect") {
    const bits = memoryAt(pid, second, second && Math.ceil(upTo(first).length / 8));
    const descriptors = upTo(first).filter((fd) => (bits[fd >> 3] ?? 0) & (1 << (fd & 7)));
    return { descriptors, patience: timeAt(fifth, call === "select" ? 1e3 : 1e6) };
  }
  if (call === "epoll" || call === "epoll2") {
    const watched = [...read(`${pid}/fdinfo/${first}`).matchAll(/^tfd:\s+(\d+) events:\s+(\w+)/gm)];
    const asked = watched.filter(([, , events = ""]) => parseInt(events, 16) & READABLE);
    const descriptors = asked.map(([, fd]) => Number(fd));
    return { descriptors, patience: call === "epoll" ? milliseconds(fourth) : timeAt(fourth) };
  }
  return { descriptors: call === "read" ? [first] : [], patience: Infinity };
}

function memoryAt(pid: number, address: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const memory = openSync(`/proc/${pid}/mem`, "r");
  try {
    readSync(memory, bytes, 0, length, address);
    return bytes;
  } finally {
    closeSync(memory);
  }
}
