// clang writes IR a few bytes at a time, and the layers of its package would take twice as long to
// pass those on as clang takes to compile. So its calls of fd_write for stdout are answered here.

import { WASI } from "../wasi/module.js";

type Write = (descriptor: number, list: number, count: number, result: number) => number;

/**
 * All that the WASI modules which `work` starts write to stdout. The package has no option for
 * their imports, so the constructor is replaced; `work` is synchronous, so nothing else sees that.
 */
export function stdoutOf(work: () => void): Uint8Array {
  const { Instance } = WebAssembly;
  let output = new Uint8Array();
  let length = 0;

  function append(bytes: Uint8Array): void {
    if (length + bytes.length > output.length) {
      const larger = new Uint8Array(2 * (length + bytes.length));
      larger.set(output);
      output = larger;
    }
    output.set(bytes, length);
    length += bytes.length;
  }

  function Intercepted(
    module: WebAssembly.Module,
    imports?: WebAssembly.Imports,
  ): WebAssembly.Instance {
    const write = imports?.[WASI]?.fd_write as Write | undefined;
    if (!write) return new Instance(module, imports);
    // Takes only the first buffer of a list, as a write may.
    const fd_write: Write = (descriptor, list, count, result) => {
      if (descriptor !== 1) return write(descriptor, list, count, result);
      const { buffer } = instance.exports.memory as WebAssembly.Memory;
      const view = new DataView(buffer);
      const size = view.getUint32((list >>> 0) + 4, true);
      append(new Uint8Array(buffer, view.getUint32(list >>> 0, true), size));
      view.setUint32(result >>> 0, size, true);
      return 0;
    };
    const instance = new Instance(module, { ...imports, [WASI]: { ...imports?.[WASI], fd_write } });
    return instance;
  }

  Object.assign(WebAssembly, { Instance: Intercepted });
  try {
    work();
  } finally {
    Object.assign(WebAssembly, { Instance });
  }
  return output.slice(0, length);
}
