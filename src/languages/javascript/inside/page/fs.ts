// The plain calls of `fs`, on a folder in memory.

import { dirname, resolve } from "pathe";
import type { TouchedFile } from "../../../../core/stdio/stdio.js";
import { checkFiles, type Files } from "../../../machine/folder.js";
import { type Calls, type Encoding, encoded } from "../descriptors.js";
import { type Callback, type Loop, Timer } from "../loop.js";
import { bytesOf } from "../streams.js";
import { PageBuffer } from "./buffer.js";

export const FOLDER = "/program";

const ERRORS = {
  ENOENT: "no such file or directory",
  EEXIST: "file already exists",
  EISDIR: "illegal operation on a directory",
  ENOTEMPTY: "directory not empty",
  EACCES: "permission denied",
};

type Path = string | URL;

function fail(code: keyof typeof ERRORS, syscall: string, path: Path): never {
  const error = new Error(`${code}: ${ERRORS[code]}, ${syscall} '${path}'`);
  throw Object.assign(error, { code, syscall, path });
}

export const pathOfUrl = (url: Path): string => decodeURIComponent(new URL(url).pathname);

const absolute = (path: Path): string =>
  resolve(FOLDER, path instanceof URL ? pathOfUrl(path) : path);
const nameOf = (path: string): string => path.slice(FOLDER.length + 1);

export class Disk {
  /** By absolute paths. A folder has no bytes. */
  readonly #entries = new Map<string, Uint8Array | undefined>([[FOLDER, undefined]]);
  /** Whether each file that was used was written. */
  readonly #used = new Map<string, boolean>();
  #hasNews = false;

  constructor(
    data: Files,
    private readonly onWrite?: () => void,
  ) {
    for (const [name, bytes] of data) {
      this.#makeFolders(absolute(name.endsWith("/") ? name : dirname(name)));
      if (!name.endsWith("/")) this.#entries.set(absolute(name), bytes);
    }
  }

  /** As a Machine's `touchedFiles`. */
  touched(): TouchedFile[] | undefined {
    if (!this.#hasNews) return undefined;
    this.#hasNews = false;
    return [...this.#used].flatMap(([path, isWritten]) => {
      const bytes = this.#entries.get(path);
      return bytes ? { path: nameOf(path), bytes: new Uint8Array(bytes), isWritten } : [];
    });
  }

  /** Each is `fs`'s call of that name with "Sync" after it. */
  readonly calls = {
    readFile: (path: Path, options?: Encoding) =>
      encoded(PageBuffer.from(this.#read(path)), options),
    writeFile: (path: Path, data: unknown, options?: Encoding): void => {
      const flag = (typeof options === "object" && options?.flag) || "w";
      if (flag.includes("x") && this.has(path)) fail("EEXIST", "open", path);
      const before = flag.startsWith("a") && this.#entries.get(absolute(path));
      this.#write(path, before ? PageBuffer.concat([before, bytesOf(data)]) : bytesOf(data));
    },
    appendFile: (path: Path, data: unknown): void =>
      this.calls.writeFile(path, data, { flag: "a" }),
    copyFile: (from: Path, to: Path): void => this.#write(to, this.#read(from)),
    rename: (from: Path, to: Path): void => {
      this.#write(to, this.#read(from, "rename"));
      if (absolute(from) !== absolute(to)) this.calls.unlink(from);
    },
    unlink: (path: Path): void => {
      this.#read(path, "unlink");
      this.#entries.delete(absolute(path));
    },
    rm: (path: Path, { force = false, recursive = false } = {}): void => {
      if (!force) this.#find(path, "lstat");
      if (!recursive && this.has(path)) this.#read(path, "rm");
      for (const each of [...this.#under(path), absolute(path)]) this.#entries.delete(each);
      this.#hasNews = true;
    },
    rmdir: (path: Path): void => {
      if (this.#under(path)[0]) fail("ENOTEMPTY", "rmdir", path);
      this.calls.rm(path, { recursive: true });
    },
    mkdir: (path: Path, { recursive = false } = {}): void => {
      if (!recursive && this.has(path)) fail("EEXIST", "mkdir", path);
      if (!recursive && !this.has(dirname(absolute(path)))) fail("ENOENT", "mkdir", path);
      if (!`${absolute(path)}/`.startsWith(`${FOLDER}/`)) fail("EACCES", "mkdir", path);
      this.#makeFolders(absolute(path));
    },
    readdir: (path: Path, { withFileTypes = false } = {}): unknown[] => {
      this.#find(path, "scandir");
      const paths = this.#under(path).filter((each) => dirname(each) === absolute(path));
      return paths.sort().map((each) => {
        const name = each.slice(absolute(path).length + 1);
        return withFileTypes ? { name, ...this.calls.stat(each) } : name;
      });
    },
    stat: (path: Path): object => {
      const bytes = this.#find(path, "stat");
      return { size: bytes?.length ?? 0, isFile: () => !!bytes, isDirectory: () => !bytes };
    },
    access: (path: Path): void => void this.#find(path, "access"),
  };

  has(path: Path): boolean {
    return this.#entries.has(absolute(path));
  }

  #find(path: Path, syscall: string): Uint8Array | undefined {
    return this.has(path) ? this.#entries.get(absolute(path)) : fail("ENOENT", syscall, path);
  }

  #under(path: Path): string[] {
    return [...this.#entries.keys()].filter((each) => each.startsWith(`${absolute(path)}/`));
  }

  #read(path: Path, syscall = "open"): Uint8Array {
    const bytes = this.#find(path, syscall) ?? fail("EISDIR", syscall, path);
    this.#used.set(absolute(path), !!this.#used.get(absolute(path)));
    this.#hasNews = true;
    return bytes;
  }

  #write(path: Path, bytes: Uint8Array): void {
    const at = absolute(path);
    if (this.has(at) && !this.#entries.get(at)) fail("EISDIR", "open", path);
    if (!this.has(dirname(at))) fail("ENOENT", "open", path);
    const files = [...this.#entries].flatMap(([each, old]) =>
      old ? [[nameOf(each), old] as const] : [],
    );
    checkFiles(new Map(files).set(nameOf(at), bytes));
    this.#entries.set(at, new Uint8Array(bytes));
    this.#used.set(at, true);
    this.#hasNews = true;
    this.onWrite?.();
  }

  #makeFolders(path: string): void {
    for (let at = path; !this.#entries.has(at); at = dirname(at)) this.#entries.set(at, undefined);
  }
}

/** Each call in its three forms: blocking, with a callback, and as a promise. */
export function fsOf(disk: Disk, loop: Loop): { promises: Calls } {
  const fs: Calls = { existsSync: (path: Path) => disk.has(path) };
  const promises: Calls = {};
  for (const [name, call] of Object.entries(disk.calls as Record<string, Callback>)) {
    const promised = async (...values: unknown[]): Promise<unknown> => {
      await new Promise((done) => new Timer(loop, () => done(0), 0));
      return call(...values);
    };
    fs[`${name}Sync`] = call;
    promises[name] = promised;
    fs[name] = (...values: unknown[]) => {
      const done = values.pop() as Callback;
      promised(...values).then(
        (result) => loop.call(() => done(null, result)),
        (error) => loop.call(() => done(error)),
      );
    };
  }
  return { ...fs, promises };
}
