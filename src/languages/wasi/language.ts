import type { Language } from "../language.js";
import { compileWasi } from "./module.js";

/** A module from any compiler. To build one is only to pack a folder into it. */
export const wasi: Language = {
  id: "wasi",
  name: "WebAssembly",
  programs: {
    endings: [".wasm"],
    async load(name, { folder, expectWorker, inWorker, read }) {
      expectWorker?.();
      return inWorker({ kind: "wasi", module: await compileWasi(await read(name)), files: folder });
    },
  },
  sources: { endings: [".wasm"], output: ".wasm" },
};
