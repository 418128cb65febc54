import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { decodeText, encodingOf } from "../core/text/decode.js";
import { messageOf } from "../core/text/errors.js";
import { checkFileSize, MAX_FILE } from "../core/text/limits.js";
import { beforeExit } from "./cleanup.js";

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

/** What a pipe holds at most. */
const CHUNK = 65_536;

/** "-" is stdin. The size limit holds for pipes and devices too. Errors name only the cause. */
export function readBytes(path: string): Buffer<ArrayBuffer> {
  const bytes = readStart(path);
  checkFileSize(bytes.length);
  return bytes;
}

/** As `readBytes`, but of a file that is too large it gives a little more than the limit. */
export function readStart(path: string): Buffer<ArrayBuffer> {
  return withReason("", () => {
    const descriptor = path === "-" ? 0 : fs.openSync(path, "r");
    try {
      const size = Math.min(fs.fstatSync(descriptor).size, MAX_FILE);
      const chunks: Buffer[] = [];
      for (let total = 0; total <= MAX_FILE; ) {
        const chunk = Buffer.allocUnsafe(size > total ? size - total : CHUNK);
        const length = fs.readSync(descriptor, chunk);
        if (length === 0) break;
        chunks.push(length < chunk.length ? Buffer.from(chunk.subarray(0, length)) : chunk);
        total += length;
      }
      return Buffer.concat(chunks);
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

export interface Guard {
  /**
   * What the file held when it was read, as text or as bytes; null if there was no file. The write
   * is refused if that has changed. Leave it out only for a file that nobody edits.
   */
  readonly was?: string | Uint8Array | null | undefined;
  /** The files that the content was made from. The write is refused if it would replace one. */
  readonly sources?: readonly string[] | undefined;
}

/**
 * The one way to write a user's file. It is afterwards either whole or as it was, even with Ctrl+C or
 * a second writer. A link stays a link, the mode is kept, and missing folders are made.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { was, sources = [] }: Guard = {},
): void {
  withFile(path, () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    if (old && !old.isFile()) return fs.writeFileSync(path, content);
    if (old) fs.accessSync(path, fs.constants.W_OK);
    const target = realPathOf(path);
    const source = sources.find((each) => realPathOf(each) === target);
    if (source) throw new Error(`writing it would replace ${source}, which it is made from`);
    fs.mkdirSync(dirname(target), { recursive: true });

    // As in git, the draft is also the lock: only one writer can create it, and the rename frees it.
    // It bears our name, since an abandoned one is deleted.
    const draft = join(dirname(target), `.${basename(target)}.sample-run.tmp`);
    let isOurs = false;
    const discard = beforeExit(() => isOurs && fs.rmSync(draft, { force: true }));
    try {
      const descriptor = createAlone(draft, old?.mode);
      isOurs = true;
      try {
        fs.writeFileSync(descriptor, content);
      } finally {
        fs.closeSync(descriptor);
      }
      // A new file's mode is cut down by the umask.
      if (old) fs.chmodSync(draft, old.mode);
      if (was !== undefined && !holds(target, was)) throw new Error(CHANGED);
      fs.renameSync(draft, target);
      isOurs = false;
    } finally {
      discard();
    }
  });
}

export const CHANGED = "it has been changed meanwhile, so it is left as it is";
/** No write takes so long, so an older draft is that of a process that was killed. */
const ABANDONED_MS = 10_000;
/** About as long as the other write takes. */
const RETRY_MS = 10;

/** Waits until no other writer has this draft. */
function createAlone(draft: string, mode: number | undefined): number {
  for (;;) {
    try {
      return fs.openSync(draft, "wx", mode);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    const written = fs.lstatSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - written) > ABANDONED_MS) fs.rmSync(draft, { force: true });
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  }
}

function holds(path: string, was: string | Uint8Array | null): boolean {
  const now = contentOf(path);
  if (now === null || was === null) return now === was;
  return typeof was === "string" ? decodeText(now) === was : now.equals(was);
}

/** What to give as a Guard's `was` for a file that may not be there yet. */
export function contentOf(path: string): Buffer | null {
  return fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? readFile(path) : null;
}

/** Where a path leads through all links, even if nothing is there yet. */
export function realPathOf(path: string): string {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  // A pipe, such as /dev/stdin or a shell's <(…), is in no folder.
  if (stat)
    return stat.isFile() || stat.isDirectory() ? fs.realpathSync.native(path) : resolve(path);
  if (dirname(path) === path) return path;
  const folder = realPathOf(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false });
  return isLink ? realPathOf(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** Whether the path is that folder, or lies in it. Links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Replaces parts of the file's `text`. Every other byte stays, in its encoding and with its mark. */
export function spliceFile(
  path: string,
  text: string,
  edits: readonly { range: [number, number]; text: string }[],
): void {
  const old = readFile(path);
  if (decodeText(old) !== text) throw new Error(`${path}: ${CHANGED}`);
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
  if (encoding === "utf-16be") bytes.swap16();
  writeAtomically(path, Buffer.concat([mark, bytes]), { was: old });
}
