// The program's folder, in Emscripten's file system.

import type { TouchedFile } from "../../core/stdio/stdio.js";
import { FILE_OVERHEAD, type Files, FOLDER_FULL, MAX_FOLDER } from "../machine/folder.js";
import type { FileSystem } from "./emscripten.js";

export const HOME = "/home/user";

const FOR_WRITING = 0b11;
const READ_ONLY = 0o444;
const FILE_TIME = new Date("2000-01-01T00:00Z");

/** The real times of files would differ from one execution to the next. */
export function stopFileClock(fs: FileSystem): void {
  for (const { node } of Object.values(fs.filesystems.MEMFS.ops_table)) {
    const { getattr } = node;
    const times = { atime: FILE_TIME, mtime: FILE_TIME, ctime: FILE_TIME };
    node.getattr = (entry) => ({ ...getattr(entry), ...times });
  }
}

/** Replaces the whole file system: the library, the terminal and these files are all there is. */
export function format(fs: FileSystem, library: Uint8Array, files: Files): void {
  const blank = { root: null, streams: [], nextInode: 1, currentPath: "/", trackingDelegate: {} };
  Object.assign(fs, blank, { ignorePermissions: true });
  fs.staticInit();
  fs.init();
  fs.mkdirTree("/lib/python3.14/lib-dynload");
  fs.writeFile("/lib/python314.zip", library, { canOwn: true });
  fs.chmod("/lib/python314.zip", READ_ONLY);
  fs.mkdirTree(HOME);
  fs.chdir(HOME);
  for (const [path, bytes] of files) {
    fs.mkdirTree(`${HOME}/${path.slice(0, path.lastIndexOf("/") + 1)}`);
    if (!path.endsWith("/")) fs.writeFile(path, bytes);
  }
  fs.ignorePermissions = false;
}

/** Holds the files to their limit. Gives a Machine's `touchedFiles`. */
export function watch(fs: FileSystem, onWrite: () => void): () => TouchedFile[] | undefined {
  const isWritten = new Map<string, boolean>();
  let hasNews = false;
  const touch = (path: string, isWriting: boolean): void => {
    const isImport = !isWriting && /\.pyc?$/.test(path);
    if (isImport || !path.startsWith(`${HOME}/`)) return;
    isWritten.set(path, isWriting || isWritten.get(path) === true);
    hasNews = true;
  };

  // Measuring takes long, so it waits until the room that was last measured may be used up.
  let room = 0;
  const grow = (bytes: number): void => {
    room -= bytes;
    if (room >= 0) return;
    // A file that is open may have no name any more.
    const open = fs.streams.flatMap((stream) => (stream ? [stream.node] : []));
    const entries = new Set([fs.findObject(HOME), fs.findObject("/tmp"), ...open]);
    room = MAX_FOLDER;
    for (const entry of entries) {
      room -= FILE_OVERHEAD + (entry?.usedBytes ?? 0);
      if (!entry || !fs.isDir(entry.mode)) continue;
      for (const child of Object.values(entry.contents ?? {})) entries.add(child);
    }
    if (room < 0) throw new Error(FOLDER_FULL);
  };

  fs.trackingDelegate = {
    onOpenFile(path, flags: number) {
      touch(path, (flags & FOR_WRITING) > 0);
      if (flags & FOR_WRITING) grow(FILE_OVERHEAD);
    },
    onWriteToFile(path, bytes: number) {
      touch(path, true);
      grow(bytes);
      // Writes to the terminal come here too.
      if (hasNews) onWrite();
    },
    onMakeDirectory: () => grow(FILE_OVERHEAD),
    onMovePath: (_from, to: string) => touch(to, true),
    onDeletePath: (path) => touch(path, true),
  };

  return () => {
    if (!hasNews) return undefined;
    const files = [...isWritten]
      .filter(([path]) => fs.isFile(fs.findObject(path)?.mode ?? 0))
      .map(([path, isWritten]) => ({
        path: path.slice(HOME.length + 1),
        bytes: fs.readFile(path),
        isWritten,
      }));
    hasNews = false;
    return files;
  };
}
