// The WASI calls of a machine that has a terminal, a clock and nothing else.

/** All that a module can reach. */
export interface Machine {
  memory(): ArrayBuffer;
  /** Up to `length` bytes of one line; none at the end of input. */
  read(length: number): Uint8Array;
  write(bytes: Uint8Array): void;
  seed(): number;
  exit(code: number): never;
}

type Call = (...values: number[]) => number;

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const NOT_SEEKABLE = 70;
export const NOT_SUPPORTED = 52;

const STDIN = 0;
const STDERR = 2;
const CHARACTER_DEVICE = 2;
/** Reading and writing, but neither seek nor tell: that is what isatty() looks for. */
const TERMINAL_RIGHTS = 0b1000010n;
const REALTIME = 0;
const SECOND = 1_000_000_000n;
/** Each look at the clock moves it on, so that a loop that waits for it ends. */
const TICK = 1_000_000n;
const PROGRAM_NAME = new TextEncoder().encode("program\0");
const SUBSCRIPTION_SIZE = 48;
const EVENT_SIZE = 32;

/** Given the same seed and input, every call answers the same, so a run can be repeated. */
export function wasiCalls(machine: Machine): Record<string, Call> {
  let elapsed = 0n;
  let chance: number | undefined;

  const view = (): DataView => new DataView(machine.memory());
  const bytesAt = (at: number, length: number): Uint8Array =>
    new Uint8Array(machine.memory(), at >>> 0, length >>> 0);
  const get32 = (at: number): number => view().getUint32(at >>> 0, true);
  const set32 = (at: number, value: number): number => {
    view().setUint32(at >>> 0, value, true);
    return SUCCESS;
  };
  const set64 = (at: number, value: bigint): number => {
    view().setBigUint64(at >>> 0, value, true);
    return SUCCESS;
  };
  const buffers = (list: number, count: number): Uint8Array[] =>
    Array.from({ length: count }, (_, n) => bytesAt(get32(list + 8 * n), get32(list + 8 * n + 4)));
  const onTerminal = (descriptor: number, result: number): number =>
    descriptor >>> 0 <= STDERR ? result : BAD_DESCRIPTOR;
  const clockStart = (clock: number): bigint =>
    clock === REALTIME ? BigInt(machine.seed() >>> 0) * SECOND : 0n;

  return {
    args_sizes_get: (count, size) => set32(count, 1) | set32(size, PROGRAM_NAME.length),
    args_get: (list, text) => {
      bytesAt(text, PROGRAM_NAME.length).set(PROGRAM_NAME);
      return set32(list, text);
    },
    environ_sizes_get: (count, size) => set32(count, 0) | set32(size, 0),
    environ_get: () => SUCCESS,

    fd_read: (descriptor, list, count, result) => {
      if (descriptor !== STDIN) return BAD_DESCRIPTOR;
      const targets = buffers(list, count);
      const room = targets.reduce((sum, { length }) => sum + length, 0);
      const bytes = room > 0 ? machine.read(room) : new Uint8Array();
      let done = 0;
      for (const target of targets) {
        target.set(bytes.subarray(done, done + target.length));
        done += target.length;
      }
      return set32(result, bytes.length);
    },
    fd_write: (descriptor, list, count, result) => {
      if (descriptor === STDIN || descriptor >>> 0 > STDERR) return BAD_DESCRIPTOR;
      let done = 0;
      for (const bytes of buffers(list, count)) {
        machine.write(bytes);
        done += bytes.length;
      }
      return set32(result, done);
    },
    fd_fdstat_get: (descriptor, stat) =>
      onTerminal(descriptor, SUCCESS) ||
      set64(stat, BigInt(CHARACTER_DEVICE)) |
        set64(stat + 8, TERMINAL_RIGHTS) |
        set64(stat + 16, 0n),
    fd_close: (descriptor) => onTerminal(descriptor, SUCCESS),
    fd_seek: (descriptor) => onTerminal(descriptor, NOT_SEEKABLE),
    // The C library asks for open directories until it is told that there are no more.
    fd_prestat_get: () => BAD_DESCRIPTOR,

    clock_res_get: (_clock, result) => set64(result, TICK),
    clock_time_get: (clock, _precision, result) => {
      elapsed += TICK;
      return set64(result, clockStart(clock) + elapsed);
    },
    // Sleeping moves the clock on and takes no time; a descriptor is always ready.
    poll_oneoff: (subscriptions, events, count, result) => {
      for (let index = 0; index < count; index++) {
        const at = (subscriptions >>> 0) + index * SUBSCRIPTION_SIZE;
        const kind = view().getUint8(at + 8);
        if (kind === 0) {
          const time = view().getBigUint64(at + 24, true);
          const isAbsolute = view().getUint16(at + 40, true) & 1;
          const wake = isAbsolute ? time - clockStart(get32(at + 16)) : elapsed + time;
          if (wake > elapsed) elapsed = wake;
        }
        const event = bytesAt(events + index * EVENT_SIZE, EVENT_SIZE).fill(0);
        event.set(bytesAt(at, 8));
        event[10] = kind;
      }
      return set32(result, count);
    },
    random_get: (at, length) => {
      const bytes = bytesAt(at, length);
      chance ??= machine.seed();
      for (let index = 0; index < bytes.length; index++) {
        chance = (chance + 0x9e3779b9) | 0;
        bytes[index] = scramble(chance);
      }
      return SUCCESS;
    },
    sched_yield: () => SUCCESS,
    proc_exit: (code) => machine.exit(code),
  };
}

/** Spreads a counter's steps over all bits. Stored seeds depend on these exact constants. */
function scramble(counter: number): number {
  const once = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
