// How WebAssembly waits in the middle of a call. Where the engine has JSPI, the call is suspended
// and later made again. Elsewhere the execution is left, and machine.ts repeats it from the start.

interface Jspi {
  Suspending: new (call: unknown) => WebAssembly.ImportValue;
  promising(entry: unknown): (...values: number[]) => Promise<unknown>;
}

const jspi = "Suspending" in WebAssembly ? (WebAssembly as unknown as Jspi) : undefined;

export const CAN_SUSPEND = jspi !== undefined;

/** Thrown by a call that cannot answer until `ready`. */
export class Wait {
  constructor(readonly ready: Promise<unknown>) {}
}

/** The import for a call that may wait. It must change nothing before it does. */
export function waitable<Values extends unknown[]>(
  call: (...values: Values) => unknown,
): WebAssembly.ImportValue {
  const attempt = (...values: Values): unknown => {
    try {
      return call(...values);
    } catch (error) {
      if (error instanceof Wait) return error.ready.then(() => attempt(...values));
      throw error;
    }
  };
  return jspi ? new jspi.Suspending(attempt) : call;
}

/** Calls an exported function whose imports may wait. */
export async function enter(entry: unknown, ...values: number[]): Promise<unknown> {
  return (jspi ? jspi.promising(entry) : (entry as CallableFunction))(...values);
}

/** (module (func unreachable) (start 0)) */
const TRAPS = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 8, 1, 0, 10, 5, 1, 3, 0, 0, 11,
];

let trap: unknown;

/** Leaves by a trap: a module can catch any other error, and would run its destructors. */
export function leave(): never {
  try {
    if (!trap) new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(TRAPS)));
  } catch (error) {
    trap = error;
  }
  throw trap;
}
