// The folder that `grade` writes. It knows its own files by their content, and replaces no other.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { beforeExit } from "../../node/cleanup.js";
import { withFile, writeAtomically } from "../../node/files.js";
import type { MarksRecord } from "./record.js";

/** By its path in the folder, the hash of each content that a file of ours may have. */
type Ledger = Record<string, string[]>;

const OWN = ".sample-run";
const PIECE = 2 ** 16;

export class MarksFolder {
  readonly #records: string;
  readonly #ledgerFile: string;
  readonly #ledger: Ledger;

  constructor(readonly path: string) {
    this.#records = join(path, OWN, "students");
    this.#ledgerFile = join(path, OWN, "written.json");
    this.#ledger = readJson(this.#ledgerFile) ?? {};
    if (fs.existsSync(path) && !fs.statSync(path).isDirectory())
      throw new Error(`${path} is a file; name a folder`);
  }

  /** Throws if one of these is there, and is not as `grade` left it. */
  requireWritable(names: readonly string[]): void {
    const name = names.find((each) => !this.#isOursOrAbsent(each));
    if (name === undefined) return;
    const cause = this.#ledger[name]
      ? "has been changed since grade wrote it"
      : "was not written by grade";
    throw new Error(
      `${join(this.path, name)} ${cause}, so nothing is replaced. Move it, or choose another folder`,
    );
  }

  #isOursOrAbsent(name: string): boolean {
    const stat = fs.lstatSync(join(this.path, name), { throwIfNoEntry: false });
    return (
      !stat || (stat.isFile() && !!this.#ledger[name]?.includes(hashOf(join(this.path, name))))
    );
  }

  /** `key` is a fingerprint of all that the marks come from. */
  record(key: string): MarksRecord | undefined {
    return readJson(join(this.#records, key));
  }

  keep(key: string, record: MarksRecord): void {
    writeAtomically(join(this.#records, key), JSON.stringify(record));
  }

  /** Puts these files in place of the last ones, and keeps only the records of these keys. */
  write(files: ReadonlyMap<string, () => Iterable<string>>, keys: ReadonlySet<string>): void {
    const drafts = withFile(this.path, () => fs.mkdtempSync(join(this.path, OWN, "draft-")));
    const removeDrafts = beforeExit(() => fs.rmSync(drafts, { recursive: true, force: true }));
    try {
      const hashes = [...files].map(([name, pieces], index): [string, string[]] => {
        withFile(name, () => writePieces(join(drafts, String(index)), pieces()));
        return [name, [hashOf(join(drafts, String(index)))]];
      });
      this.requireWritable([...files.keys()]);
      // If this is interrupted, each file is known as ours in its old and in its new form.
      const both = hashes.map(([name, hash]) => [name, [...hash, ...(this.#ledger[name] ?? [])]]);
      writeAtomically(
        this.#ledgerFile,
        JSON.stringify({ ...this.#ledger, ...Object.fromEntries(both) }),
      );
      for (const [index, [name]] of hashes.entries()) {
        fs.mkdirSync(dirname(join(this.path, name)), { recursive: true });
        withFile(name, () => fs.renameSync(join(drafts, String(index)), join(this.path, name)));
      }
      for (const name of Object.keys(this.#ledger))
        if (!files.has(name) && this.#isOursOrAbsent(name))
          fs.rmSync(join(this.path, name), { force: true });
      writeAtomically(this.#ledgerFile, JSON.stringify(Object.fromEntries(hashes)));
      for (const key of fs.readdirSync(this.#records))
        if (!keys.has(key)) fs.rmSync(join(this.#records, key));
    } finally {
      removeDrafts();
    }
  }
}

function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(fs.readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** These two go piece by piece, since the page of a large class would not fit in memory. */
function writePieces(path: string, pieces: Iterable<string>): void {
  const descriptor = fs.openSync(path, "w");
  try {
    for (const piece of pieces) fs.writeFileSync(descriptor, piece);
  } finally {
    fs.closeSync(descriptor);
  }
}

function hashOf(path: string): string {
  const [hash, piece, descriptor] = [
    createHash("sha256"),
    Buffer.allocUnsafe(PIECE),
    fs.openSync(path, "r"),
  ];
  for (let size = 1; size > 0; hash.update(piece.subarray(0, size)))
    size = fs.readSync(descriptor, piece);
  fs.closeSync(descriptor);
  return hash.digest("hex").slice(0, 16);
}
