import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { decodeText, encodingOf } from "../core/text/decode.js";
import { messageOf } from "../core/text/errors.js";
import { checkFileSize } from "../core/text/limits.js";

/** A system error in its own words, without Node's code and the repeated path. */
export function reasonOf(error: unknown): string {
  const { code, errno = 0 } = error as NodeJS.ErrnoException;
  if (code === "EISDIR") return "is a folder, not a file";
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

/** Runs `action`; an error from it names the file and the cause. */
export function withFile<T>(path: string, action: () => T): T {
  return withReason(`${path}: `, action);
}

function withReason<T>(prefix: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Error(prefix + reasonOf(error));
  }
}

const CHUNK = 65_536;

/** "-" is stdin. The size limit holds for pipes and devices too. Errors name only the cause. */
export function readBytes(path: string): Buffer<ArrayBuffer> {
  return withReason("", () => {
    const descriptor = path === "-" ? 0 : fs.openSync(path, "r");
    try {
      const { size } = fs.fstatSync(descriptor);
      checkFileSize(size);
      const chunks: Buffer[] = [];
      for (let total = 0; ; checkFileSize(total)) {
        const chunk = Buffer.allocUnsafe(size > 0 ? Math.max(1, size - total) : CHUNK);
        const length = fs.readSync(descriptor, chunk);
        if (length === 0) return Buffer.concat(chunks);
        chunks.push(length < chunk.length ? Buffer.from(chunk.subarray(0, length)) : chunk);
        total += length;
      }
    } finally {
      if (descriptor !== 0) fs.closeSync(descriptor);
    }
  });
}

/** As `readBytes`, but an error names the file. */
export function readFile(path: string): Buffer<ArrayBuffer> {
  return withFile(path, () => readBytes(path));
}

/** Reads a text file and hands it to `parse`. An error from either names the file. */
export function readText<T>(path: string, parse: (text: string) => T): T {
  return withFile(path, () => parse(decodeText(readBytes(path))));
}

/** The file is afterwards either whole or as it was. A link stays a link, and the mode is kept. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  withFile(path, () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    if (old && !old.isFile()) return fs.writeFileSync(path, content);
    if (!old && fs.lstatSync(path, { throwIfNoEntry: false }))
      return writeAtomically(resolve(dirname(path), fs.readlinkSync(path)), content);
    if (old) fs.accessSync(path, fs.constants.W_OK);
    const target = old ? fs.realpathSync(path) : path;
    const temporary = `${target}.${process.pid}.tmp`;
    try {
      fs.writeFileSync(temporary, content, { mode: old?.mode });
      // A new file's mode is cut down by the umask.
      if (old) fs.chmodSync(temporary, old.mode);
      fs.renameSync(temporary, target);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  });
}

/** Replaces parts of the file's `text`. Every other byte stays, in its encoding and with its mark. */
export function spliceFile(
  path: string,
  text: string,
  edits: readonly { range: [number, number]; text: string }[],
): void {
  const old = readFile(path);
  if (decodeText(old) !== text) throw new Error(`${path} has been changed meanwhile`);
  let spliced = "";
  let from = 0;
  for (const { range, text: part } of edits.toSorted(
    (left, right) => left.range[0] - right.range[0],
  )) {
    // A file that is named twice brings each edit twice.
    if (range[0] >= from) [spliced, from] = [spliced + text.slice(from, range[0]) + part, range[1]];
  }
  const encoding = encodingOf(old);
  const encode = (part: string): Buffer =>
    Buffer.from(part, encoding === "utf-8" ? "utf8" : "utf16le");
  const mark = old.subarray(0, old.length - encode(text).length);
  const bytes = encode(spliced + text.slice(from));
  writeAtomically(path, Buffer.concat([mark, encoding === "utf-16be" ? bytes.swap16() : bytes]));
}
