// The Program that a JavaScript module exports.

import { RunError } from "../../core/run/failure.js";
import type { FullStdio, Program } from "../../core/stdio/stdio.js";

/** No program means to have so many going at once. Each read costs the page a new screen. */
const MAX_UNFINISHED = { readLine: 1000, sleep: 10_000 };

type OnFlood = (error: RunError) => void;

/**
 * The Program of an imported module. `onFlood` must end the run: the error that is thrown does not,
 * if the loop catches it or calls an async helper.
 */
export function programOfModule(
  { default: main }: { default?: unknown },
  onFlood?: OnFlood,
): Program {
  if (typeof main === "function") return (io) => main(namingForgottenAwait(io, onFlood));
  throw new Error(
    "its default export must be a function, as in: export default async (io) => {}. A Node program needs sample-run build",
  );
}

/** A loop that does not await its reads or sleeps would fill the memory with them. */
function namingForgottenAwait(io: FullStdio, onFlood?: OnFlood): FullStdio {
  const unfinished = { readLine: 0, sleep: 0 };
  const counted = <T>(name: keyof typeof unfinished, start: () => Promise<T>): Promise<T> => {
    const excess = ++unfinished[name] - MAX_UNFINISHED[name];
    // Each further error would be kept, as a rejected promise, until the loop ends.
    if (excess > 1) return new Promise(() => {});
    if (excess > 0) {
      const message = `endless loop: "await" is missing before io.${name}(), or before a function that calls it`;
      const error = new RunError("flood", message);
      onFlood?.(error);
      throw error;
    }
    const promise = start();
    promise.then(() => unfinished[name]--);
    return promise;
  };
  return {
    ...io,
    readLine: (options) => counted("readLine", () => io.readLine(options)),
    sleep: (seconds) => counted("sleep", () => io.sleep(seconds)),
  };
}
