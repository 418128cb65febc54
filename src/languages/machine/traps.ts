import { messageOf } from "../../core/text/errors.js";
import { MB } from "../../core/text/limits.js";

/** Bytes of memory that a WebAssembly program may take. */
export const MAX_MEMORY = 1024 * MB;

export const OUT_OF_MEMORY = `out of memory: the limit is ${MAX_MEMORY / MB} MB (a leak, or a list that grows without end?)`;
export const STACK_OVERFLOW =
  "trap: stack overflow (endless recursion, or a very large local array?)";

export const NULL_POINTER = "trap: the program used a null pointer (or a file that did not open)";

export const DOUBLE_FREE =
  "trap: memory was freed twice, or was never allocated (a missing copy constructor?)";

/** Engines give a trap no code, and each has its own words for it. */
const TRAPS: readonly (readonly [RegExp, string])[] = [
  [/call stack|recursion/i, STACK_OVERFLOW],
  [/unreachable/i, "trap: unreachable (abort, a failed assert or a C++ exception)"],
  [/WebAssembly\.Exception/, "an exception was thrown and not caught"],
  [/null function|call to null|null table/i, NULL_POINTER],
  [/by zero/i, "trap: division by zero"],
  [/bounds/i, "trap: memory access out of bounds (a bad pointer or index?)"],
];

/** Why an execution ended with this error, in the same words on every engine. */
export function causeOf(error: unknown): string {
  const message = messageOf(error);
  const known = TRAPS.find(([words]) => words.test(message));
  if (known) return known[1];
  const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  return isTrap ? `trap: ${message}` : message;
}
