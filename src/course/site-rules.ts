// Which of a course's files its site publishes.
//
// Every generator copies some folders as they are, less the files that it is told or known to leave
// out. Its own configuration says which. Without one, the folder that holds `out` is such a folder.

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import { parse } from "yaml";
import { isWithin, readText, realPathOf } from "../node/files.js";
import { type Course, pathFrom } from "./assignment.js";

export interface CopiedFolder {
  readonly path: string;
  /** Takes a path from that folder, with "/" between the names. */
  leavesOut(path: string): boolean;
  /** Where a file is safe, to end the sentence "Move it ...". */
  readonly advice: string;
}

const isDotted = (path: string): boolean => /(?:^|\/)\./.test(path);
const listOf = (value: unknown): string[] => [value ?? []].flat().map(String);

/** Tags such as MkDocs' !ENV are of no interest here. */
const readYaml = (file: string): Record<string, unknown> =>
  readText(file, (text) => parse(text, { logLevel: "silent", uniqueKeys: false })) ?? {};

/** Jekyll's `exclude` and `include` hold paths and patterns, and each covers all that is below it. */
function covers(patterns: readonly string[], path: string): boolean {
  return patterns.some((given) => {
    const pattern = given.replace(/^\.?\/|\/$/g, "");
    return !!pattern && picomatch([pattern, `${pattern}/**`], { bash: true, dot: true })(path);
  });
}

function jekyll(folder: string, config: Record<string, unknown> = {}): CopiedFolder {
  const excluded = [...listOf(config.exclude), "node_modules", "vendor/bundle"];
  // The files of a collection with `output: true` are copied too, though its folder starts with _.
  const collections = Object.entries(config.collections ?? {}).flatMap(([name, settings]) =>
    settings?.output ? `_${name}` : [],
  );
  const included = [...listOf(config.include), ...collections];
  const isSpecial = (name: string): boolean => /^[_.#~]|~$/.test(name) && !covers(included, name);
  return {
    path: join(folder, String(config.source ?? "")),
    // With .nojekyll, GitHub Pages publishes the folder as it is.
    leavesOut: existsSync(join(folder, ".nojekyll"))
      ? (path) => /^(?:\.git|node_modules)\b/.test(path)
      : (path) => covers(excluded, path) || path.split("/").some(isSpecial),
    advice: "into a folder whose name starts with _, or name it under exclude in _config.yml",
  };
}

const plainly = (
  path: string,
  leavesOut: CopiedFolder["leavesOut"] = () => false,
): CopiedFolder => ({
  path,
  leavesOut,
  advice: `out of ${path}`,
});

function mkdocs(folder: string, config: Record<string, unknown>): CopiedFolder {
  // These are as in a .gitignore: without a / before its end, a pattern holds at any depth.
  const lines = String(config.exclude_docs ?? "")
    .split("\n")
    .map((line) => line.replace(/(?:^|\s)#.*/, "").trim())
    .filter(Boolean);
  const excluded = [".*", "/templates/", ...lines];
  const matches = (line: string, path: string): boolean => {
    const pattern = `${/\/./.test(line) ? "" : "**/"}${line.replace(/^\/|\/$/g, "")}`;
    return picomatch([pattern, `${pattern}/**`], { dot: true })(path);
  };
  return plainly(join(folder, String(config.docs_dir ?? "docs")), (path) => {
    const last = excluded.findLast((line) => matches(line.replace(/^!/, ""), path));
    return !!last && !last.startsWith("!");
  });
}

function sphinx(file: string): CopiedFolder[] {
  const text = readText(file, (text) => text);
  const settings = [...text.matchAll(/^html_(static|extra)_path\s*=\s*\[([^\]]*)\]/gm)];
  return settings.flatMap(([, kind, list = ""]) =>
    [...list.matchAll(/["'](.+?)["']/g)].map(([, path = ""]) =>
      plainly(join(dirname(file), path), kind === "static" ? isDotted : undefined),
    ),
  );
}

/** By the name of the file or folder that configures each generator. */
const GENERATORS: Readonly<Record<string, (path: string) => CopiedFolder | CopiedFolder[]>> = {
  "_config.yml": (file) => jekyll(dirname(file), readYaml(file)),
  "_config.yaml": (file) => jekyll(dirname(file), readYaml(file)),
  "mkdocs.yml": (file) => mkdocs(dirname(file), readYaml(file)),
  "mkdocs.yaml": (file) => mkdocs(dirname(file), readYaml(file)),
  "conf.py": sphinx,
  ".vitepress": (folder) => plainly(join(dirname(folder), "public")),
};

export function copiedFolders({ root, out, all }: Course): CopiedFolder[] {
  const above = [dirname(out)];
  for (const folder of above)
    if (isWithin(root, join(folder, "..")) && resolve(folder) !== "/")
      above.push(join(folder, ".."));
  const configured = [...new Set([...above, root])].flatMap((folder) =>
    Object.entries(GENERATORS).flatMap(([name, read]) =>
      existsSync(join(folder, name)) ? read(join(folder, name)) : [],
    ),
  );
  const known = [...configured, plainly(out)];
  if (configured.some(({ path }) => isWithin(path, out))) return known;
  if (!isWithin(dirname(out), root)) return [...known, plainly(dirname(out), isDotted)];
  // GitHub Pages takes any folder with pages for a Jekyll site.
  const hasPages = all.some(({ pages }) => pages.some((page) => isWithin(dirname(out), page)));
  return hasPages ? [...known, jekyll(dirname(out))] : known;
}

/** The folder through which the site publishes this path, if it does. A link counts as both of its ends. */
export function publisherOf(
  folders: readonly CopiedFolder[],
  path: string,
): CopiedFolder | undefined {
  const isCopied = (top: string, file: string, { leavesOut }: CopiedFolder): boolean =>
    isWithin(top, file) && !leavesOut(pathFrom(top, file));
  return folders.find(
    (folder) =>
      isCopied(folder.path, path, folder) ||
      isCopied(realPathOf(folder.path), realPathOf(path), folder),
  );
}
