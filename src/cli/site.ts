import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { withFile, writeAtomically } from "../node/files.js";
import { type Extras, extraFiles } from "./extras.js";
import { warn } from "./warn.js";

export const WEB = fileURLToPath(new URL("web", import.meta.url));

/** Every page of ours has this, which tells it from a course's own index.html. */
const OUR_PAGE = '<meta name="generator" content="sample-run">';
/** Ends each page that `site` writes, and so shows an edit. The first release wrote none. */
const SEAL = /<!-- sample-run [\da-f]{8} -->\r?\n?/;

/** The files and the folder that hold the game or its samples. */
const GAME = /^(?:sample-run-game.*|sample-run-demo\.js|index\.html|samples)$/;
const GAME_NOTE =
  "This publishes Rock-Paper-Scissors, a solution to its assignment; --no-game leaves it out.";

export function site(dir: string, { game, ...wanted }: { game: boolean } & Extras): void {
  const extras = extraFiles(wanted);
  const count = copyFolder(WEB, dir, (name) => game || !GAME.test(name));
  for (const [path, source] of extras) {
    const target = join(dir, path);
    withFile(target, () => mkdirSync(dirname(target), { recursive: true }));
    writeAtomically(
      target,
      withFile(source, () => readFileSync(source)),
    );
  }
  console.log(`Wrote ${count + extras.size} files to ${dir}`);
  if (game) console.log(GAME_NOTE);
}

function copyFolder(from: string, to: string, isWanted: (name: string) => boolean): number {
  withFile(to, () => mkdirSync(to, { recursive: true }));
  let written = 0;
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (!isWanted(entry.name)) removeOurs(source, target);
    else if (entry.isDirectory()) written += copyFolder(source, target, isWanted);
    else if (mayReplace(source, target)) {
      const bytes = readFileSync(source);
      writeAtomically(target, source.endsWith(".html") ? sealed(String(bytes)) : bytes);
      written++;
    }
  }
  return written;
}

/** An earlier `site` may have written it, and it must not stay published. */
function removeOurs(source: string, target: string): void {
  if (!existsSync(target)) return;
  if (statSync(source).isDirectory()) {
    for (const name of readdirSync(source)) removeOurs(join(source, name), join(target, name));
  } else if (!whyKept(source, target)) withFile(target, () => rmSync(target));
}

function mayReplace(source: string, target: string): boolean {
  const reason = whyKept(source, target);
  if (reason) warn(`${target} ${reason}, and was left as it is`);
  return !reason;
}

/** Our scripts and styles are named sample-run*; a page or a sample may share a course's name. */
function whyKept(source: string, target: string): string | undefined {
  if (!existsSync(target) || !/\.html$|samples.[^\\/]+$/.test(source)) return undefined;
  const present = withFile(target, () => readFileSync(target, "utf8")).replaceAll("\r\n", "\n");
  if (SEAL.test(present))
    return present === sealed(present.replace(SEAL, "")) ? undefined : "has been edited";
  const isOurs = present.includes(OUR_PAGE) || present === readFileSync(source, "utf8");
  return isOurs ? undefined : "is not ours";
}

function sealed(page: string): string {
  const hash = createHash("sha256").update(page).digest("hex").slice(0, 8);
  return `${page}<!-- sample-run ${hash} -->\n`;
}
