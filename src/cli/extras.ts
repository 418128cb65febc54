// The large folders that a site may have beside its scripts. Each comes from an optional package.

import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findPeer, peerFolder } from "../node/peers.js";

interface Extra {
  folder: string;
  peer: string;
  paths: readonly string[];
  licence: string;
}

/** By the option of `site` that adds it. */
const EXTRAS = {
  python: {
    folder: "sample-run-python",
    peer: "pyodide",
    paths: ["pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"],
    licence: "pyodide.txt",
  },
  compiler: {
    folder: "sample-run-compiler",
    peer: "@yowasp/clang",
    paths: [
      "gen/bundle.js",
      "gen/llvm-resources.tar",
      ...["", "2", "3", "4"].map((number) => `gen/llvm.core${number}.wasm`),
    ],
    licence: "clang.txt",
  },
} satisfies Record<string, Extra>;

export type Extras = { readonly [Option in keyof typeof EXTRAS]?: boolean | undefined };

/**
 * Where each file is on disk, by its path in a site. A package that is `wanted` must be installed;
 * with no `wanted`, these are the files of all that are.
 */
export function extraFiles(wanted?: Extras): Map<string, string> {
  const files = new Map<string, string>();
  for (const [option, { folder, peer, paths, licence }] of Object.entries(EXTRAS)) {
    if (!(wanted ? wanted[option as keyof Extras] : findPeer(peer))) continue;
    const from = peerFolder(peer, `--${option}`);
    // Many servers do not know that .mjs is JavaScript, and a browser then refuses it.
    for (const path of paths)
      files.set(`${folder}/${basename(path).replace(".mjs", ".js")}`, join(from, path));
    files.set(
      `${folder}/LICENSE.txt`,
      fileURLToPath(new URL(`../licenses/${licence}`, import.meta.url)),
    );
  }
  return files;
}
