// `fs`, with descriptors 0, 1 and 2 led to the Machine.

import type { Machine } from "../../machine/machine.js";
import { bytesOf } from "./streams.js";

export type Calls = Record<string, (...values: never[]) => unknown>;
export type Encoding = BufferEncoding | { encoding?: BufferEncoding; flag?: string } | undefined;

const DEVICES: Record<string, number> = { "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2 };

export function encoded(buffer: Buffer, options: Encoding): Buffer | string {
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? buffer.toString(encoding) : buffer;
}

export function withDescriptors(fs: Calls, machine: Machine, buffers: typeof Buffer): Calls {
  const own = <Rest extends unknown[]>(
    name: string,
    call: (fd: number, ...rest: Rest) => unknown,
  ): Calls => ({
    [name](file: string | number, ...rest: Rest): unknown {
      const fd = typeof file === "number" ? file : DEVICES[file];
      if (fd !== undefined && fd <= 2) return call(fd, ...rest);
      if (!fs[name]) throw new Error(`in a page, fs.${name} takes only stdin, stdout and stderr`);
      return Reflect.apply(fs[name], fs, [file, ...rest]);
    },
  });
  const write = (fd: number, data: unknown): number => {
    machine.write(bytesOf(data), fd === 2 ? "stderr" : undefined);
    return bytesOf(data).length;
  };
  return {
    ...fs,
    ...own("openSync", (fd) => fd),
    ...own("closeSync", () => {}),
    ...own("writeSync", write),
    ...own("writeFileSync", write),
    ...own("readSync", (_, into: Uint8Array, at?: unknown, length?: number) => {
      const offset = typeof at === "number" ? at : 0;
      const bytes = machine.read(length ?? into.length - offset);
      into.set(bytes, offset);
      return bytes.length;
    }),
    ...own("readFileSync", (_, options?: Encoding) => {
      const lines = [machine.read(Infinity)];
      while (lines.at(-1)?.length) lines.push(machine.read(Infinity));
      return encoded(buffers.concat(lines), options);
    }),
  };
}
