// Changes to the bytes of a module: its packed folder, and the limit of its memory.

import { joinBytes } from "../../core/bytes.js";
import { checkFiles, type Files } from "../machine/folder.js";
import { MAX_MEMORY, OUT_OF_MEMORY } from "../machine/traps.js";

/** The name of a custom section that holds one file: its path, a zero byte and its content. */
const FILE = "sample-run.file";
const HEADER = 8;
const CUSTOM = 0;
const MEMORY = 5;
const PAGE = 65_536;

interface Section {
  id: number;
  body: Uint8Array;
}

const encoder = new TextEncoder();
const FILE_PREFIX = [FILE.length, ...encoder.encode(FILE)];

/** The module with `files` as its folder, in place of any that it had. */
export function withFiles(module: Uint8Array, files: Files): Uint8Array<ArrayBuffer> {
  checkFiles(files);
  const isFile = ({ id, body }: Section): boolean =>
    id === CUSTOM && FILE_PREFIX.every((byte, index) => body[index] === byte);
  // The entry for "./" tells an empty folder from none.
  const packed = [["./", []] as const, ...files].map(([path, bytes]) => ({
    id: CUSTOM,
    body: joinBytes([FILE_PREFIX, encoder.encode(`${path}\0`), bytes]),
  }));
  return moduleOf(module, [...sectionsOf(module).filter((section) => !isFile(section)), ...packed]);
}

/** The packed folder, if the module has one. */
export function filesOf(module: WebAssembly.Module): Files | undefined {
  const entries = WebAssembly.Module.customSections(module, FILE).map((section) => {
    const bytes = new Uint8Array(section);
    const end = bytes.indexOf(0);
    return [new TextDecoder().decode(bytes.subarray(0, end)), bytes.subarray(end + 1)] as const;
  });
  return entries.length > 0 ? new Map(entries.filter(([path]) => path !== "./")) : undefined;
}

/** The module with a memory that cannot grow past the limit. */
export function withMemoryLimit(module: Uint8Array): Uint8Array<ArrayBuffer> {
  const limited = sectionsOf(module).map(({ id, body }) => {
    const [count, hasMaximum = 0] = body;
    if (id !== MEMORY || count !== 1 || hasMaximum > 1) return { id, body };
    const [initial, next] = numberAt(body, 2);
    const maximum = Math.min(hasMaximum ? numberAt(body, next)[0] : Infinity, MAX_MEMORY / PAGE);
    if (initial > maximum) throw new Error(OUT_OF_MEMORY);
    return { id, body: joinBytes([[1, 1], bytesOf(initial), bytesOf(maximum)]) };
  });
  return moduleOf(module, limited);
}

function sectionsOf(module: Uint8Array): Section[] {
  const sections: Section[] = [];
  for (let at = HEADER; at < module.length; ) {
    const [size, start] = numberAt(module, at + 1);
    sections.push({ id: module[at] ?? CUSTOM, body: module.subarray(start, start + size) });
    at = start + size;
    if (!(at <= module.length))
      throw new Error("damaged or unsupported WebAssembly: it is cut short");
  }
  return sections;
}

function moduleOf(original: Uint8Array, sections: Section[]): Uint8Array<ArrayBuffer> {
  const parts = sections.flatMap(({ id, body }) => [[id], bytesOf(body.length), body]);
  return joinBytes([original.subarray(0, HEADER), ...parts]);
}

/** An LEB128 number, and the place after it. */
function numberAt(bytes: Uint8Array, start: number): [value: number, next: number] {
  let value = 0;
  for (let at = start, weight = 1; ; weight *= 128) {
    const byte = bytes[at++] ?? 0;
    value += (byte & 127) * weight;
    if (byte < 128) return [value, at];
  }
}

function bytesOf(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...bytesOf(value >>> 7)];
}
