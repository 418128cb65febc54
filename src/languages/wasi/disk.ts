// The folder of one execution. The library has its tree; this adds what the library lacks: modes,
// appending, writes in linear time, a limit, and a note of what was read or written.

import { Directory, type Fd, File, OpenFile, PreopenDirectory } from "@bjorn3/browser_wasi_shim";
import { RunError } from "../../core/run/failure.js";
import type { TouchedFile } from "../../core/stdio/stdio.js";
import { FILE_OVERHEAD, type Files, FOLDER_FULL, MAX_FOLDER } from "../machine/folder.js";
import * as wasi from "./numbers.js";

export class Disk {
  readonly root = new PreopenDirectory(".", new Map());
  readonly #isWritten = new Map<File, boolean>();
  #hasNews = false;
  /** No less than the size of all files. */
  #used = 0;

  constructor(
    files: Files,
    readonly onWrite?: () => void,
  ) {
    for (const [path, bytes] of files) {
      for (const { index } of path.matchAll(/\//g))
        this.root.path_create_directory(path.slice(0, index));
      if (!path.endsWith("/")) this.root.path_link(path, new File(bytes), false);
      this.#used += bytes.length + FILE_OVERHEAD;
    }
  }

  /** Takes over what the library has just opened. */
  adopt(opened: Fd, how: number, rights: bigint, flags: number): Fd {
    if (!(opened instanceof OpenFile)) return opened;
    const isChanged = (how & (wasi.OFLAGS_CREAT | wasi.OFLAGS_TRUNC)) !== 0;
    this.note(opened.file, isChanged);
    if (isChanged) this.reserve(FILE_OVERHEAD);
    return new DiskFile(opened.file, this, rights, flags);
  }

  note(file: File, isWritten: boolean): void {
    this.#isWritten.set(file, isWritten || this.#isWritten.get(file) === true);
    this.changed();
  }

  changed(): void {
    this.#hasNews = true;
  }

  reserve(bytes: number): void {
    this.#used += bytes;
    if (this.#used <= MAX_FOLDER) return;
    this.#used = bytes;
    for (const [, file] of filesIn(this.root.dir)) this.#used += file.data.length + FILE_OVERHEAD;
    if (this.#used > MAX_FOLDER) throw new RunError("flood", FOLDER_FULL);
  }

  news(): TouchedFile[] | undefined {
    if (!this.#hasNews) return undefined;
    this.#hasNews = false;
    return [...filesIn(this.root.dir)].flatMap(([path, file]) => {
      const isWritten = this.#isWritten.get(file);
      return isWritten === undefined ? [] : { path, bytes: file.data.slice(), isWritten };
    });
  }
}

function* filesIn(folder: Directory, prefix = ""): Iterable<[string, File]> {
  for (const [name, entry] of folder.contents) {
    if (entry instanceof File) yield [prefix + name, entry];
    else if (entry instanceof Directory) yield* filesIn(entry, `${prefix}${name}/`);
  }
}

class DiskFile extends OpenFile {
  constructor(
    file: File,
    private readonly disk: Disk,
    private readonly rights: bigint,
    private flags: number,
  ) {
    super(file);
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    const { ret, fdstat } = super.fd_fdstat_get();
    if (fdstat) Object.assign(fdstat, { fs_flags: this.flags, fs_rights_base: this.rights });
    return { ret, fdstat };
  }

  override fd_fdstat_set_flags(flags: number): number {
    this.flags = flags;
    return wasi.ERRNO_SUCCESS;
  }

  override fd_write(bytes: Uint8Array): ReturnType<Fd["fd_write"]> {
    if (this.flags & wasi.FDFLAGS_APPEND) this.file_pos = this.file.size;
    const result = this.fd_pwrite(bytes, this.file_pos);
    this.file_pos += BigInt(result.nwritten);
    return result;
  }

  override fd_pwrite(bytes: Uint8Array, offset: bigint): ReturnType<Fd["fd_pwrite"]> {
    const ret = this.fd_allocate(offset, BigInt(bytes.length));
    if (ret !== wasi.ERRNO_SUCCESS) return { ret, nwritten: 0 };
    this.file.data.set(bytes, Number(offset));
    this.disk.onWrite?.();
    return { ret, nwritten: bytes.length };
  }

  override fd_allocate(offset: bigint, length: bigint): number {
    return this.fd_filestat_set_size(
      BigInt(Math.max(Number(offset + length), this.file.data.length)),
    );
  }

  /** The data is the start of a buffer that has room to grow. */
  override fd_filestat_set_size(wanted: bigint): number {
    if (!(this.rights & wasi.RIGHTS_FD_WRITE)) return wasi.ERRNO_BADF;
    const { data } = this.file;
    const size = Number(wanted);
    // A file without a name is in no count of the folder, so each has the limit too.
    this.disk.reserve(size > MAX_FOLDER ? size : size - data.length);
    this.disk.note(this.file, true);
    const fits = size <= data.buffer.byteLength;
    this.file.data = new Uint8Array(fits ? data.buffer : new ArrayBuffer(2 * size), 0, size);
    if (fits) this.file.data.fill(0, data.length);
    else this.file.data.set(data);
    return wasi.ERRNO_SUCCESS;
  }
}
