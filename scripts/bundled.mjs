// An import of "./a.ts?bundled" is the text of a script: that file with its own imports.

import { build } from "esbuild";

export const BUNDLED = /\?bundled$/;

/** Gives the script, which declares the file's exports as `bundled`, and what it was made from. */
export async function bundled(path) {
  const { outputFiles, metafile } = await build({
    entryPoints: [path.replace(BUNDLED, "")],
    bundle: true,
    minify: true,
    globalName: "bundled",
    target: "es2022",
    legalComments: "none",
    metafile: true,
    write: false,
  });
  return { text: outputFiles[0].text, metafile };
}
