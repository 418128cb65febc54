import type { Program } from "../../core/stdio/stdio.js";
import type { Language } from "../language.js";

export const javascript: Language = {
  id: "javascript",
  name: "JavaScript",
  programs: {
    endings: [".js", ".mjs"],
    async load(name, { folder, importHere, inWorker, urlOf }) {
      if (folder) throw new Error("--files cannot reach a JavaScript program");
      if (importHere) return programOfModule(await importHere(name));
      return inWorker({ kind: "module", url: await urlOf(name) });
    },
  },
};

/** The Program of an imported module. */
export function programOfModule(module: { default?: unknown }): Program {
  if (typeof module.default === "function") return module.default as Program;
  throw new Error("its default export must be a function, as in: export default async (io) => {}");
}
