// Whose each file of a class is. The forms are those of Canvas's lib/content_zipper.rb and Moodle's
// mod/assign/classes/downloader.php.

import { isVersionOf } from "../../judge/intake.js";
import { hasEnding, isCode } from "../../languages/table.js";
import { type Entry, isArchive, isZip } from "../../node/handed-in.js";
import { type Item, openDownload } from "./download.js";

export interface Student {
  readonly name: string;
  /** Canvas's or Moodle's. Empty without one. */
  readonly id: string;
  /** What staff should know of the files, such as "late". */
  readonly notes: readonly string[];
  entries(): Promise<Entry[]>;
}

export interface Class {
  /** In the order of their names. */
  readonly students: readonly Student[];
  /** The files that belong to nobody. */
  readonly strays: readonly string[];
  close(): void;
}

/** What an item's name says. */
interface Label {
  readonly name: string;
  readonly id: string;
  readonly isLate?: boolean;
  /** The name that the student gave the file. */
  readonly file?: string | undefined;
  /** Canvas counts upwards, so a later upload has a higher one. */
  readonly upload?: number;
}

/** As doejan_LATE_101_9001_age.c, anon_x7Yz2_9001_age.c or doejan_101_text.html. */
const CANVAS = /^(?:(.*?)_)??(LATE_)?(\d+|anon_[a-z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/is;
/** As "Jan Doe_201_assignsubmission_file_", with or without the last _, or with a file's name after it. */
const MOODLE = /^(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$/s;

function labelOf({ name, isFolder }: Pick<Item, "name" | "isFolder">): Label | undefined {
  const [, fullName, number = "", file] = MOODLE.exec(name) ?? [];
  if (fullName !== undefined)
    return { name: fullName, id: number, file: isFolder ? undefined : file };
  const [, user, late, id, upload = 0, own, page] = (!isFolder && CANVAS.exec(name)) || [];
  return id
    ? { name: user || id, id, isLate: !!late, file: own ?? page, upload: Number(upload) }
    : undefined;
}

/** `names` are those of the solution's files. */
export async function openClass(path: string, names: readonly string[]): Promise<Class> {
  const isSolutions = (file: string): boolean => names.some((name) => isVersionOf(file, name));
  const { items, close } = await openDownload(path, (inside, isInZip) =>
    isInZip ? !inside.some(isSolutions) : inside.some((name) => labelOf({ name, isFolder: false })),
  );
  const endings = names.flatMap((name) => /\.\w+$/.exec(name.toLowerCase()) ?? []);
  const isDownload = 2 * items.filter(labelOf).length > items.length;
  const isWork = ({ name, isFolder }: Item): boolean =>
    isFolder || (!isDownload && (isArchive(name) || isCode(name) || hasEnding(name, endings)));
  const stemOf = ({ name, isFolder }: Item): string =>
    isFolder ? name : name.replace(/(?:\.tar)?\.\w+$/, "");
  const stems = new Set(items.filter((item) => !labelOf(item) && isWork(item)).map(stemOf));

  const owned = new Map<string, [Label, Item][]>();
  const strays: string[] = [];
  for (const item of items) {
    const label =
      labelOf(item) ?? (stems.has(stemOf(item)) ? { name: stemOf(item), id: "" } : undefined);
    // In Canvas, a student keeps the id when their name changes.
    const key = JSON.stringify([label?.id, label?.upload === undefined && label?.name]);
    if (label) owned.set(key, [...(owned.get(key) ?? []), [label, item]]);
    else strays.push(item.name);
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  const students = [...owned.values()]
    .map((parts) => studentOf(parts, names))
    .sort((one, other) => compare(one.name, other.name) || compare(one.id, other.id));
  return { students, strays: strays.sort(), close };
}

function studentOf(all: readonly [Label, Item][], names: readonly string[]): Student {
  // A second download may have been unpacked over the first.
  const isReplaced = ([{ file = "", upload = 0 }]: [Label, Item]): boolean =>
    all.some(([{ file: other = "", upload: later = 0 }]) => {
      const areVersions = (name: string): boolean =>
        isVersionOf(file, name) && isVersionOf(other, name);
      const isSame = isZip(file)
        ? areVersions(file)
        : file === other || (!names.includes(other) && names.some(areVersions));
      return later > upload && isSame;
    });
  const parts = all.filter((part) => !isReplaced(part));
  const [{ name, id } = { name: "", id: "" }] = parts.at(-1) ?? [];
  const isUnpacked = parts.some(([, item]) => item.isFolder && !labelOf(item));
  const notes = [
    ...(parts.some(([{ isLate }]) => isLate) ? ["late"] : []),
    ...all.filter(isReplaced).map(([{ file }]) => `an earlier ${file} was left out`),
    ...parts.flatMap(([, item]) =>
      isUnpacked && isZip(item.name) ? `${item.name} lies beside the folder` : [],
    ),
  ];
  async function entries(): Promise<Entry[]> {
    const found: Entry[] = [];
    for (const [{ file }, item] of parts)
      for (const entry of await item.entries()) found.push({ ...entry, path: file || entry.path });
    return found;
  }
  return { name, id, notes, entries };
}
