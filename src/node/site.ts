// The files of a static site: our pages and scripts, and the Downloads of some languages.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { COMPRESSED, isCompressed } from "../core/download.js";
import type { Language } from "../languages/language.js";
import { contentOf, withFile, writeAtomically } from "./files.js";
import { pathIn } from "./host.js";

export const WEB = fileURLToPath(new URL("web", import.meta.url));

/** Ends each page that `site` writes, and so tells it from a course's own, or an edited one. */
const SEAL = /<!-- sample-run [\da-f]{8} -->\r?\n?/;
/** The paths that hold the game or its samples. */
const GAME = /^(?:sample-run-game|sample-run-demo\.js|index\.html|samples\/)/;

export interface SiteParts {
  readonly game: boolean;
  /** Those whose Download the site gets. Its package must be installed. */
  readonly languages: readonly Language[];
  /** Which further paths are not needed. */
  leaveOut?(path: string): boolean;
}

/** Where each file is on disk, by its path in a site. A server may send them just as they are. */
export function siteFiles({ game, languages, leaveOut }: SiteParts): Map<string, string> {
  const pages = readdirSync(WEB, { recursive: true, encoding: "utf8" })
    .map((path) => [path.replaceAll(sep, "/"), join(WEB, path)] as const)
    .filter(
      ([path, source]) =>
        (game || !GAME.test(path)) &&
        path !== "sample-run-class.js" &&
        !leaveOut?.(path) &&
        statSync(source).isFile(),
    );
  return new Map([...pages, ...downloadFiles(languages)]);
}

function downloadFiles(languages: readonly Language[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const { download } of languages) {
    if (!download) continue;
    const folder = `sample-run-${download.option}`;
    for (const name of Object.keys(download.files))
      files.set(`${folder}/${name}`, pathIn(download, name));
    const licence = new URL(`../licenses/${download.licence}`, import.meta.url);
    files.set(`${folder}/LICENSE.txt`, fileURLToPath(licence));
  }
  return files;
}

/** Gives the number of our files that `dir` now has. One that is up to date is not written again. */
export function writeSite(dir: string, parts: SiteParts, warn: (text: string) => void): number {
  const downloads = downloadFiles(parts.languages);
  withFile(dir, () => mkdirSync(dir, { recursive: true }));
  let count = 0;
  for (const [path, source] of siteFiles({ ...parts, game: true })) {
    const target = join(dir, path);
    const reason = whyKept(source, target);
    if (!parts.game && GAME.test(path)) {
      // An earlier `site` may have written it, and it must not stay published.
      if (!reason) withFile(target, () => rmSync(target, { force: true }));
    } else if (reason) warn(`${target} ${reason}, and was left as it is`);
    else {
      if (downloads.has(path) && isCompressed(path)) compress(source, target);
      else copy(source, target);
      count++;
    }
  }
  return count;
}

function copy(source: string, target: string): void {
  const bytes = withFile(source, () => readFileSync(source));
  const content = source.endsWith(".html") ? Buffer.from(sealed(String(bytes))) : bytes;
  if (!contentOf(target)?.equals(content)) writeAtomically(target, content);
}

/** Takes seconds, so it is skipped where the last four bytes of the gzip give the source's size. */
function compress(source: string, plain: string): void {
  const target = plain + COMPRESSED;
  const { size } = withFile(source, () => statSync(source));
  const old = contentOf(target);
  if (!old || old.length < 4 || old.readUInt32LE(old.length - 4) !== size)
    writeAtomically(target, gzipSync(readFileSync(source)));
}

/** Our scripts and styles are named sample-run*; a page or a sample may share a course's name. */
function whyKept(source: string, target: string): string | undefined {
  if (!existsSync(target) || !/\.html$|samples.[^\\/]+$/.test(source)) return undefined;
  const present = withFile(target, () => readFileSync(target, "utf8")).replaceAll("\r\n", "\n");
  if (SEAL.test(present))
    return present === sealed(present.replace(SEAL, "")) ? undefined : "has been edited";
  return present === readFileSync(source, "utf8") ? undefined : "is not ours";
}

function sealed(page: string): string {
  const hash = createHash("sha256").update(page).digest("hex").slice(0, 8);
  return `${page}<!-- sample-run ${hash} -->\n`;
}
