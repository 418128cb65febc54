import { ConsoleStdout, type Fd } from "@bjorn3/browser_wasi_shim";
import type { Machine } from "../machine/machine.js";
import * as wasi from "./numbers.js";

const NOT_SEEKABLE = { ret: wasi.ERRNO_SPIPE, offset: 0n, nwritten: 0, data: new Uint8Array() };

/** One of the three standard streams. */
export class StandardStream extends ConsoleStdout {
  constructor(
    private readonly machine: Machine,
    private readonly stream: "stdin" | "stdout" | "stderr",
  ) {
    super((bytes) => machine.write(bytes, stream === "stderr" ? stream : undefined));
  }

  override fd_read(size: number): ReturnType<Fd["fd_read"]> {
    if (this.stream !== "stdin") return { ret: wasi.ERRNO_BADF, data: new Uint8Array() };
    return { ret: wasi.ERRNO_SUCCESS, data: this.machine.read(size) };
  }

  override fd_write(bytes: Uint8Array): ReturnType<Fd["fd_write"]> {
    return this.stream === "stdin" ? { ret: wasi.ERRNO_BADF, nwritten: 0 } : super.fd_write(bytes);
  }

  override fd_fdstat_get(): ReturnType<ConsoleStdout["fd_fdstat_get"]> {
    const { ret, fdstat } = super.fd_fdstat_get();
    // A character device that has neither seek nor tell: that is what isatty() looks for.
    if (fdstat) fdstat.fs_rights_base = wasi.RIGHTS_FD_READ | wasi.RIGHTS_FD_WRITE;
    if (fdstat && this.machine.isPiped) fdstat.fs_filetype = wasi.FILETYPE_UNKNOWN;
    return { ret, fdstat };
  }

  override fd_seek = () => NOT_SEEKABLE;
  override fd_tell = () => NOT_SEEKABLE;
  override fd_pread = () => NOT_SEEKABLE;
  override fd_pwrite = () => NOT_SEEKABLE;
}
