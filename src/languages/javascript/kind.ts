// Tells an ordinary Node program from a module that is written for `io`. Both may end in .js or .mjs.

import { parse } from "es-module-lexer/js";

/** Without one of these or an import, a file can print nothing under `node`. */
const NODE_GLOBAL = /\b(?:console|process|prompt|require)\b/;

interface Syntax {
  readonly isModule: boolean;
  readonly hasImports: boolean;
  readonly hasDefault: boolean;
}

/** Undefined for code that is too broken to tell. */
export function syntaxOf(code: string): Syntax | undefined {
  try {
    const [imports, exports, , isModule] = parse(code);
    const hasDefault = exports.some(({ n }) => n === "default");
    return { isModule, hasImports: imports.length > 0, hasDefault };
  } catch {
    return undefined;
  }
}

/** A file with a default export is written for `io`. */
export function isNodeProgram(code: string): boolean {
  const syntax = syntaxOf(code);
  return !syntax?.hasDefault && (!!syntax?.hasImports || NODE_GLOBAL.test(code));
}
