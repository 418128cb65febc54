// The toolchain from npm: clang and lld, themselves compiled to WebAssembly.

import type { Command, Tree } from "@yowasp/clang";
import type { Files } from "../machine/folder.js";
import { joinBytes } from "../wasi/sections.js";
import type { Toolchain } from "./compile.js";

/** What is used of the module "@yowasp/clang". */
export interface ClangModule {
  commands: Record<"clang" | "clang++", Command>;
  Exit: new (...values: never[]) => Error;
}

/** The first step loads the compiler's 100 MB. */
export function clangToolchain(load: () => Promise<ClangModule>): Toolchain {
  return {
    name: "clang",
    async run({ language, args, files }) {
      const { commands, Exit } = await load();
      const command = commands[language === "c" ? "clang" : "clang++"];
      // Left to itself, it would print the progress of its loading.
      await command(undefined, undefined, { fetchProgress() {} });
      const decoder = new TextDecoder();
      const chunks: Uint8Array[] = [];
      let messages = "";
      try {
        // Not to a file, which is copied whole at each write: a large array would take minutes.
        await command([...args, "-o", "-"], treeOf(files), {
          stdout: (bytes) => bytes && chunks.push(bytes.slice()),
          stderr(bytes) {
            if (bytes) messages += decoder.decode(bytes, { stream: true });
          },
          decodeASCII: false,
        });
        return { output: chunks[0] && joinBytes(chunks), messages };
      } catch (error) {
        if (error instanceof Exit) return { messages };
        throw error;
      }
    },
  };
}

function treeOf(files: Files): Tree {
  const root: Tree = {};
  for (const [path, bytes] of files) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      if (!Object.hasOwn(folder, name)) folder[name] = {};
      folder = folder[name] as Tree;
    }
    folder[names.at(-1) ?? ""] = bytes;
  }
  return root;
}
