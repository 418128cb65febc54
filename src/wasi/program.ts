// A WASI module as a program. WebAssembly cannot pause in a read on every engine, so when input
// runs out the execution is abandoned, and with the next line it is repeated from the start.

import { Failure } from "../run/failure.js";
import type { Input, Program } from "../stdio/stdio.js";
import { messageOf } from "../text/errors.js";
import { MAX_FILE } from "../text/limits.js";
import { type Machine, NOT_SUPPORTED, wasiCalls } from "./calls.js";
import { WASI } from "./module.js";

/** Thrown through the module to leave it: with its exit code, or with none to wait for input. */
class Leave {
  constructor(readonly code?: number) {}
}

export function wasiProgram(module: WebAssembly.Module): Program {
  return async (io) => {
    const encoder = new TextEncoder();
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const inputs: Input[] = [];
    let inputSize = 0;
    let shownBytes = 0;

    for (;;) {
      const ahead = io.ahead().values();
      let linesRead = 0;
      let writtenBytes = 0;
      let line = new Uint8Array();

      const nextInput = (): Input => {
        if (linesRead === inputs.length) {
          const { done, value } = ahead.next();
          if (done) throw new Leave();
          // The line is known already; reading it puts it in its place in the transcript.
          void io.readLine();
          remember(value);
        }
        return inputs[linesRead] === null ? null : (inputs[linesRead++] ?? null);
      };
      const code = await execute(module, {
        read(length) {
          if (line.length === 0) {
            const input = nextInput();
            if (input !== null) line = encoder.encode(`${input}\n`);
          }
          const bytes = line.subarray(0, length);
          line = line.subarray(length);
          return bytes;
        },
        write(bytes) {
          const fresh = bytes.subarray(Math.max(0, shownBytes - writtenBytes));
          writtenBytes += bytes.length;
          shownBytes += fresh.length;
          if (fresh.length > 0) io.write(decoder.decode(fresh, { stream: true }));
        },
        seed: () => io.seed(),
      });
      if (code !== undefined) {
        io.write(decoder.decode());
        return code;
      }
      remember(await io.readLine());
    }

    function remember(input: Input): void {
      inputSize += (input?.length ?? 0) + 1;
      if (inputSize > MAX_FILE) throw new Error("more input than the limit of 64 MB");
      inputs.push(input);
    }
  };
}

/** Gives the exit code, or undefined if the module has to wait for input. */
async function execute(
  module: WebAssembly.Module,
  terminal: Pick<Machine, "read" | "write" | "seed">,
): Promise<number | undefined> {
  const calls = wasiCalls({
    ...terminal,
    memory: () => (instance.exports.memory as WebAssembly.Memory).buffer,
    exit: (code) => {
      // A native process keeps only the low byte too.
      throw new Leave(code & 0xff);
    },
  });
  const imports = WebAssembly.Module.imports(module).map(({ name }) => [
    name,
    Object.hasOwn(calls, name) ? calls[name] : () => NOT_SUPPORTED,
  ]);
  const instance = await WebAssembly.instantiate(module, { [WASI]: Object.fromEntries(imports) });
  try {
    (instance.exports._start as () => void)();
    return 0;
  } catch (error) {
    if (error instanceof Leave) return error.code;
    throw error instanceof Failure ? error : new Error(causeOf(error));
  }
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (/call stack|recursion/i.test(message)) return "trap: stack overflow (endless recursion?)";
  if (/unreachable/.test(message)) {
    return "trap: unreachable (abort, a failed assert or a C++ exception)";
  }
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError
    ? `trap: ${message}`
    : message;
}
