// The rule is held against what each generator really publishes.

import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { courseWith } from "../cli/course.fixture.js";
import { copiedFolders, publisherOf } from "./site-rules.js";

const NAMES = [
  "a.py",
  "_sol/b.py",
  "sol/c.py",
  "sol/_d.py",
  ".sol/e.py",
  "private/f.py",
  "_labs/g.py",
  "x/h.java",
  "_open/i.py",
  "templates/j.py",
];
const everywhere = (...folders) =>
  ["", ...folders].flatMap((folder) => NAMES.map((name) => folder + name));

test.each([
  [
    "sample-run",
    {
      "_config.yml":
        'exclude: [private/, "*.java"]\ninclude: [_open]\ncollections: { labs: { output: true } }',
      "index.md": "Hi",
    },
    everywhere(),
    ["jekyll", "build", "-q", "-d", "_built"],
  ],
  [
    "docs/sample-run",
    { "mkdocs.yml": "site_name: x", "docs/index.md": "Hi" },
    everywhere("docs/"),
    ["mkdocs", "build", "-q", "-d", "_built"],
  ],
  [
    "_static/sample-run",
    {
      "conf.py": 'html_static_path = ["_static"]\nhtml_extra_path = ["more"]',
      "index.rst": "Hi\n==\n",
    },
    everywhere("_static/", "more/"),
    ["sphinx-build", "-q", ".", "_built"],
  ],
  [
    "public/sample-run",
    { ".vitepress/config.mjs": 'export default { outDir: "_built" }', "index.md": "Hi" },
    everywhere("public/"),
    [resolve("node_modules/.bin/vitepress"), "build"],
  ],
])("with out %s", (out, files, paths, [command, ...args]) => {
  const site = courseWith({
    ...files,
    ...Object.fromEntries(paths.map((path) => [path, `MARK ${path}`])),
  });
  if (command.includes("vitepress")) symlinkSync(resolve("node_modules"), site.at("node_modules"));
  execFileSync(command, args, { cwd: site.root, stdio: "pipe" });
  const built = Object.values(site.all("_built"));
  const folders = copiedFolders({ root: site.root, out: site.at(out), all: [] });
  expect(paths.filter((path) => publisherOf(folders, site.at(path)))).toEqual(
    paths.filter((path) => built.includes(`MARK ${path}`)),
  );
});
