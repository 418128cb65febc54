// Reads LLVM IR, the text that clang makes of a source before it optimises. In it every call is
// resolved and has its line, so facts are taken from it, and checks are put into it.

import type { SourceLine } from "../../core/stdio/stdio.js";
import { PROJECT } from "./recipe.js";
import type { Symbols } from "./submission.js";

/** `file` is a path of the Project. */
export interface SourcePosition extends SourceLine {
  readonly column: number;
}

export interface Argument {
  /** As it stands in the call: `ptr nonnull %name`. */
  readonly text: string;
  readonly type: string;
  /** `%local`, `@global` or a number. */
  readonly value: string;
}

export interface Instruction {
  /** Without its indent. A label counts as an instruction too. */
  readonly text: string;
  /** The `%name` of its value, or "". */
  readonly result: string;
  readonly operation: string;
  readonly place: SourcePosition | undefined;
  /** On the jump back to the start of a loop: where that loop starts. */
  readonly loop: SourcePosition | undefined;
  /** The function that it calls, without the "@". It is "" for all but a direct call. */
  readonly callee: string;
  readonly args: readonly Argument[];
  /** What a call at this spot must end with, inside a handler. Undefined if that is not known. */
  readonly funclet: string | undefined;
}

export interface IrFunction {
  readonly name: string;
  /** Its first line. */
  readonly head: string;
  readonly body: readonly Instruction[];
  /** All of it, as it stands in the Unit's text. */
  readonly text: string;
}

/** One compiled source. */
export interface Unit {
  readonly source: string;
  readonly text: string;
  /** The program's own, and none from the library's headers. */
  readonly functions: readonly IrFunction[];
  /** The string literals, by their `@names`. */
  readonly strings: ReadonlyMap<string, string>;
  /** The types of the global arrays that it defines, likewise. */
  readonly arrays: ReadonlyMap<string, string>;
}

const NAME = String.raw`(?:"[^"]*"|[\w.$-]+)`;
const VALUE = new RegExp(`[%@]${NAME}`, "g");
const CALLEE = new RegExp(String.raw`([%@]${NAME})\(`);
const START = new RegExp(`^(?:(%${NAME}) = )?(\\w*)`);
export const FUNCTION = /^define .*\{\n[\s\S]*?^\}$/gm;

/** The locals and globals in a piece of IR. */
export const valuesIn = (text: string): string[] => text.match(VALUE) ?? [];

/** The types of the values that are not arrays or structs. */
export const SCALAR = "(?:i\\d+|ptr|float|double|fp128)";

export function readUnit(source: string, text: string): Unit {
  const pairs = (pattern: RegExp): [string, string][] =>
    Array.from(text.matchAll(pattern), ([, name = "", value = ""]) => [name, value]);
  const nodes = new Map(pairs(/^(!\d+) = (.*)/gm));
  const field = (node: string | undefined, name: string): string | undefined =>
    new RegExp(`\\b${name}: ("[^"]*"|[!\\d]+)`).exec(nodes.get(node ?? "") ?? "")?.[1];
  /** "" for a file of the library. */
  const fileOf = (scope: string | undefined): string => {
    const path = unescaped(field(field(scope, "file"), "filename")?.slice(1, -1) ?? "");
    // After a #line, the program's own code may have any name.
    return path.split(PROJECT)[1] ?? (/^[./]*(?:usr|support)\//.test(path) ? "" : path);
  };
  const placeOf = (node: string | undefined): SourcePosition | undefined => {
    const [file, line] = [fileOf(field(node, "scope")), Number(field(node, "line"))];
    return file && line ? { file, line, column: Number(field(node, "column") ?? 1) } : undefined;
  };
  const loopOf = (node = ""): SourcePosition | undefined =>
    placeOf(nodes.get(node)?.match(/!\d+/g)?.[1]);

  const functions = (text.match(FUNCTION) ?? []).flatMap((whole) => {
    const head = whole.slice(0, whole.indexOf("\n"));
    if (!fileOf(/!dbg (!\d+)/.exec(head)?.[1])) return [];
    // An invoke and a switch go on in lines that are indented further.
    const lines = whole.replace(/\n(?: {4,}| {2}(?=\]))/g, " ").split(/\n+ */);
    const funcletOf = followHandlers();
    const body = lines.slice(1, -1).map((line): Instruction => {
      const [, result = "", word = ""] = START.exec(line) ?? [];
      const operation = /^[^ ]+:/.test(line) ? "label" : word;
      return {
        text: line,
        result,
        operation,
        place: placeOf(/!dbg (!\d+)/.exec(line)?.[1]),
        loop: loopOf(/!llvm\.loop (!\d+)/.exec(line)?.[1]),
        funclet: funcletOf(line, operation, result),
        ...callIn(operation === "call" || operation === "invoke" ? line : ""),
      };
    });
    return { name: CALLEE.exec(head)?.[1]?.slice(1) ?? "", head, body, text: whole };
  });
  const literals = pairs(/^(@\.str[.\d]*) = .* c"(.*)\\00"/gm);
  const arrays = pairs(/^(@[\w.]+) = (?:hidden|internal) global (\[[^@\n]*?\]) [zc[]/gm);
  return { source, text, functions, strings: new Map(literals), arrays: new Map(arrays) };
}

const unescaped = (text: string): string =>
  decodeURIComponent(text.replaceAll("%", "%25").replace(/\\(\w\w)/g, "%$1"));

/** An IR literal with these characters and a zero byte. */
export function literalOf(text: string): string {
  const bytes = new TextEncoder().encode(`${text}\0`);
  const escaped = Array.from(bytes, (byte) => `\\${byte.toString(16).padStart(2, "0")}`);
  return `[${bytes.length} x i8] c"${escaped.join("")}"`;
}

export function callIn(line: string): Pick<Instruction, "callee" | "args"> {
  const found = CALLEE.exec(line);
  if (!found) return { callee: "", args: [] };
  const args: Argument[] = [];
  let start = found.index + found[0].length;
  let depth = 0;
  const from = start;
  for (const { 0: mark, index } of line.slice(from).matchAll(/"[^"]*"|[()[\]{},]/g)) {
    if ("([{".includes(mark)) depth++;
    else if (depth > 0) depth -= Number(")]}".includes(mark));
    else if (mark === "," || mark === ")") {
      const text = line.slice(start, from + index).trim();
      const words = text.split(" ");
      const value = valuesIn(text).at(-1) ?? words.at(-1) ?? "";
      if (text) args.push({ text, type: words[0] ?? "", value });
      if (mark === ")") break;
      start = from + index + 1;
    }
  }
  return { callee: found[1]?.startsWith("@") ? found[1].slice(1) : "", args };
}

/** Given a function's lines in turn, it gives the `funclet` of each. */
function followHandlers(): (line: string, operation: string, result: string) => string | undefined {
  /** The handler that each block is in, and that each handler is in. */
  const within = new Map<string, string | undefined>([["%entry", "none"]]);
  let handler: string | undefined;
  return (line, operation, result) => {
    if (operation === "label") handler = within.get(`%${line.split(":")[0]}`);
    const outer = /^\S+ = \w+ within (\S+)/.exec(line)?.[1];
    if (outer) within.set(result, operation === "catchpad" ? within.get(outer) : outer);
    if (outer) handler = result;
    const next = operation === "catchret" ? within.get(handler ?? "") : handler;
    if (next)
      for (const [, block = ""] of line.matchAll(/label (%[^ ,\]]+)/g)) within.set(block, next);
    // All handlers share this one block.
    within.delete("%unreachable");
    return handler === "none" ? "" : handler && ` [ "funclet"(token ${handler}) ]`;
  };
}

const DEFINED = new RegExp(
  `^(?:define (?!internal|linkonce|available)[^@]*@(${NAME})|@(${NAME}) = (?!extern|private|internal|linkonce|available|appending))`,
  "gm",
);
const NEEDED = new RegExp(`^(?:declare [^@]*@(${NAME})|@(${NAME}) = external)`, "gm");

export function symbolsOf({ text }: Unit): Symbols {
  const names = (pattern: RegExp): string[] =>
    Array.from(text.matchAll(pattern), ([, code, data]) => code ?? data ?? "");
  const main = /^(?:define .*)?@__main_(?:void|argc_argv)\b.*/m.exec(text)?.[0];
  const strength = main && /\bweak\b/.test(main) ? "weak" : "strong";
  return {
    main: main ? strength : undefined,
    defines: names(DEFINED),
    needs: names(NEEDED),
  };
}
