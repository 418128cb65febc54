// Files as a student hands them over: chosen or dropped, loose, in a folder or in a zip.

import { naming } from "../../core/text/errors.js";
import { isClutter, MAX_FILES, rootOf } from "../../judge/intake.js";
import { FILE_OVERHEAD, FOLDER_FULL, MAX_FOLDER } from "../../languages/machine/folder.js";
import { isCode } from "../../languages/table.js";
import { loadPart } from "../parts.js";

export interface Picked {
  readonly path: string;
  readonly file: File;
  /** Chrome and Edge give one. It can read the file again after each save. */
  readonly handle?: FileSystemFileHandle;
}

export interface Brought extends Picked {
  readonly bytes: Uint8Array;
}

type Folder = FileSystemDirectoryHandle & { values(): AsyncIterable<FileSystemHandle> };
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

export function chosen(files: Iterable<File>): Picked[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Call it within the drop event: a moment later, the items are empty. */
export function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const roots = Array.from(items, async (item: Item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    const handle = isSecureContext && (await item.getAsFileSystemHandle?.().catch(() => null));
    return handle || (entry?.isDirectory ? entry : file) || [];
  });
  return Promise.all(roots).then((roots) => listAll(roots.flat()));
}

/** Every file in or below these, but for clutter. */
export async function listAll(
  roots: (FileSystemHandle | FileSystemEntry | File)[],
): Promise<Picked[]> {
  const found: Picked[] = [];
  async function visit(node: (typeof roots)[number], folder: string): Promise<void> {
    const path = folder + node.name;
    if (folder && isClutter(node.name)) return;
    if (found.length >= MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files.`);
    if (node instanceof File) found.push({ path, file: node });
    else if ("kind" in node ? node.kind === "directory" : node.isDirectory) {
      for await (const child of childrenOf(node)) await visit(child, `${path}/`);
    } else if ("kind" in node) {
      const handle = node as FileSystemFileHandle;
      found.push({ path, file: await handle.getFile(), handle });
    } else {
      const entry = node as FileSystemFileEntry;
      found.push({ path, file: await new Promise((give, fail) => entry.file(give, fail)) });
    }
  }
  for (const root of roots) await visit(root, "");
  return found;
}

async function* childrenOf(
  folder: FileSystemHandle | FileSystemEntry,
): AsyncIterable<FileSystemHandle | FileSystemEntry> {
  if ("kind" in folder) return yield* (folder as Folder).values();
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((give, fail) =>
      reader.readEntries(give, fail),
    );
    if (some.length === 0) return;
    yield* some;
  }
}

/** Opens zips, drops clutter, and takes off the folder that the program's code is in. */
export async function readPicked(picked: readonly Picked[]): Promise<Brought[]> {
  let size = 0;
  const admit = (path: string, bytes: number): boolean => {
    if (path.endsWith("/") || isClutter(path)) return false;
    size += bytes + FILE_OVERHEAD;
    if (size > MAX_FOLDER) throw new Error(FOLDER_FULL);
    return true;
  };
  const brought: Brought[] = [];
  for (const each of picked) {
    await naming(each.path, async () => {
      // A zip inside a folder is most often the starter code that it was unpacked from.
      if ((isZip(each.path) && each.path.includes("/")) || !admit(each.path, each.file.size))
        return;
      const bytes = new Uint8Array(await each.file.arrayBuffer());
      if (!isZip(each.path)) return void brought.push({ ...each, bytes });
      const { unzip } = await loadPart<typeof import("./workshop.js")>("source");
      for (const [path, content] of unzip(bytes, admit))
        brought.push({ path, file: each.file, bytes: content });
    });
  }
  const rooted = rootOf(brought.map(({ path }) => path).filter(isCode));
  return brought.map((each) => ({ ...each, path: rooted(each.path) }));
}
