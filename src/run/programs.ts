// The built-in programs. Nothing else imports game/.

import { launcher } from "../game/launcher.js";
import { rps, rpsSmore } from "../game/rps.js";
import type { Program } from "../stdio/stdio.js";

export { CLASSIC, LIZARD_SPOCK, SHAPES } from "../game/rules.js";

export const programs: Readonly<Record<"rps" | "rps-smore" | "launcher", Program>> = {
  rps: (io) => rps(io),
  "rps-smore": rpsSmore,
  launcher,
};

export function builtIn(name: string): Program | undefined {
  return Object.hasOwn(programs, name) ? programs[name as keyof typeof programs] : undefined;
}

/** What kind of file a name that is not built in stands for. */
export function programFileKind(name: string): "wasm" | "module" {
  const extension = /\.(wasm|m?js)(?:[?#]|$)/i.exec(name)?.[1];
  if (extension) return extension.toLowerCase() === "wasm" ? "wasm" : "module";
  throw new Error(
    `no such program; use ${Object.keys(programs).join(", ")}, or a .wasm or .js file`,
  );
}

/** The Program of an imported module. */
export function programOfModule(module: { default?: unknown }): Program {
  if (typeof module.default === "function") return module.default as Program;
  throw new Error("its default export must be a function, as in: export default async (io) => {}");
}
