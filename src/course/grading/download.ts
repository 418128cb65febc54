// What lies at the top of a class's folder or zip. Nothing is read before it is asked for.

import { isUtf8 } from "node:buffer";
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import * as yauzl from "yauzl";
import { MAX_FILE, MB } from "../../core/text/limits.js";
import { isClutter, MAX_FILES } from "../../judge/intake.js";
import { safePath } from "../../judge/unzip.js";
import { isWithin, reasonOf, withFile } from "../../node/files.js";
import { type Entry, entriesAt } from "../../node/handed-in.js";

/** A file, or a folder with all that is in it. */
export interface Item {
  readonly name: string;
  readonly isFolder: boolean;
  /** The paths are from the folder. A file gives itself. */
  entries(): Promise<Entry[]>;
}

export interface Download {
  readonly items: readonly Item[];
  close(): void;
}

/** Of one student in a zip, more than this is never unpacked. */
const MAX_UNPACKED = 2 * MAX_FILE;

/** `isWrapper` says whether a folder that is all there is, with these names in it, holds the class. */
export async function openDownload(
  path: string,
  isWrapper: (names: readonly string[], isInZip: boolean) => boolean,
): Promise<Download> {
  if (withFile(path, () => statSync(path)).isDirectory()) {
    const [only, other] = namesIn(path);
    const inner = join(path, only ?? "");
    const isWrapped = only && !other && isFolder(inner) && isWrapper(namesIn(inner), false);
    return { items: itemsIn(isWrapped ? inner : path), close() {} };
  }
  try {
    const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
    let members: Member[] = [];
    for await (const entry of zip.eachEntry()) members.push({ path: pathOf(entry), entry });
    let tops = byTop(members);
    for (let [only] = tops; only && tops.size === 1 && only[1][0]?.path; [only] = tops) {
      members = only[1];
      if (!isWrapper([...byTop(members).keys()], true)) break;
      tops = byTop(members);
    }
    const items = [...tops].map(([name, inside]) => itemInZip(zip, name, inside));
    return { items, close: () => zip.close() };
  } catch (error) {
    throw new Error(`${path}: it is neither a folder nor a whole zip (${reasonOf(error)})`);
  }
}

const namesIn = (folder: string): string[] =>
  withFile(folder, () => readdirSync(folder)).filter((name) => !isSystems(name));

/** What a system or git leaves in any folder. Other clutter may be a student's name. */
const isSystems = (name: string): boolean =>
  /^(?:\.|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(name);

const isFolder = (path: string): boolean =>
  !!statSync(path, { throwIfNoEntry: false })?.isDirectory();

function itemsIn(folder: string): Item[] {
  return namesIn(folder).map((name) => ({
    name,
    isFolder: isFolder(join(folder, name)),
    async entries() {
      const path = join(folder, name);
      // A link could lead to the solution.
      if (
        !isWithin(
          realpathSync(folder),
          withFile(name, () => realpathSync(path)),
        )
      )
        throw new Error(`${name} is a link that leads out of the class's folder`);
      return entriesAt(path);
    },
  }));
}

interface Member {
  /** Empty for the top itself. A folder's ends with "/". */
  readonly path: string;
  readonly entry: yauzl.Entry;
}

/** A Mac writes UTF-8, and does not say so. */
function pathOf({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: yauzl.Entry): string {
  const name = isUtf8(fileNameRaw)
    ? String(fileNameRaw)
    : yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  return safePath(name);
}

/** By the first name in each path, the members with the rest of their paths. A folder has at least "/". */
function byTop(members: readonly Member[]): Map<string, Member[]> {
  const tops = new Map<string, Member[]>();
  for (const { path, entry } of members) {
    const [, top = "", rest = ""] = /^\/?([^/]*)(.*)/s.exec(path) ?? [];
    if (!top || isSystems(top)) continue;
    if (!tops.has(top)) tops.set(top, []);
    tops.get(top)?.push({ path: rest, entry });
  }
  return tops;
}

function itemInZip(zip: yauzl.ZipFile, name: string, members: readonly Member[]): Item {
  const entries = async (): Promise<Entry[]> => {
    const files = members
      .map(({ path, entry }) => ({ path: path.slice(1) || (path ? "/" : name), entry }))
      .filter(({ path }) => !path.endsWith("/") && !isClutter(path));
    if (files.length > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files`);
    let room = MAX_UNPACKED;
    const read: Entry[] = [];
    // The small ones come first, so that a video does not crowd out the code.
    for (const { path, entry } of files.sort(
      (a, b) => a.entry.uncompressedSize - b.entry.uncompressedSize,
    )) {
      const size = entry.uncompressedSize;
      room -= size;
      const bytes =
        size <= MAX_FILE && room >= 0 && (await buffer(await zip.openReadStreamPromise(entry)));
      const tooLarge = (): never => {
        throw new Error(`it is larger than the limit of ${MAX_FILE / MB} MB`);
      };
      read.push({ path, size, read: () => bytes || tooLarge() });
    }
    return read;
  };
  return { name, isFolder: members.some(({ path }) => path), entries };
}
