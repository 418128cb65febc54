// What the compiler knows of a program that gcc or g++ on Linux would treat otherwise. What shows
// only as the program runs is told by support/.

import type { SourceLine } from "../../core/stdio/stdio.js";
import type { Project } from "../language.js";
import { missingIncludes } from "./includes.js";
import type { IrFunction, Unit } from "./ir.js";
import { membersHidingTypes } from "./members.js";
import { PRINTS } from "./mend.js";
import { isAllC } from "./names.js";
import { unorderedCalls } from "./order.js";
import { codeOf, VOID_MAIN } from "./text.js";

const LONG = "long, size_t and pointers have 32 bits here, and 64 on Linux";
const ORDER =
  "g++ works out these arguments from right to left, and the page from left to right; give each a statement of its own";
const ADDRESS = "an address is printed, which on Linux is another in each run";

interface Call {
  /** Its line of the source. */
  readonly line: string;
  /** Its first string literal. */
  readonly literal: string;
  /** Whether it is given a number that the compiler has worked out. */
  readonly hasConstant: boolean;
}

type Rule = readonly [callee: RegExp, difference: string, applies?: (call: Call) => boolean];

const inLine = (pattern: RegExp) => (call: Call) => pattern.test(call.line);
const inLiteral = (pattern: RegExp) => (call: Call) => pattern.test(call.literal);
/** A sizeof that is neither of a type that Linux agrees on, nor part of a count such as `sizeof a / sizeof *a`. */
const OTHER_SIZE =
  /^[^/]*sizeof\b(?!\s*\((?:un|signed |bool|char|short|int|long long|float|double| )+\))[^/]*$/;

/** Calls of the library. */
const CALLS: readonly Rule[] = [
  [
    /^_ZNSt3__2(?:\d+\w+_distribution\w*cl|(?:7|14random_)shuffle|26linear_congruential_engineIjLj48271\w*cl)/,
    "this gives other random numbers than with g++; rand() and mt19937 itself give the same",
  ],
  [
    /^_ZNK?St3__2\d+unordered_\w+E\dc?begin/,
    "an unordered container has another order than with g++",
  ],
  [
    /^_ZNSt3__2(?:11nth_element|12partial_sort|9make_heap|9sort_heap)/,
    "this may leave the items in another order than with g++",
  ],
  [
    /^_ZNKSt3__2(?:12basic_string\w+8capacity|\w+E8max_size|\d+(?:__string_)?hash\w+cl)/,
    "this number depends on the library, and g++'s gives another",
  ],
  [
    /^_ZNKSt3__212basic_string\w+7compare|^memcmp$/,
    "on Linux, only the sign of this comparison is the same on each computer",
    inLine(/\) *[=!]= *-?1\b|<< *[\w.]+\.compare\([^()]*\) *(?:<<|;)/),
  ],
  [
    /^strl(?:cpy|cat)$/,
    "Linux has strlcpy and strlcat only from glibc 2.38 on, so this may not build",
  ],
  [/^fork$/, "fork() always fails in the page"],
  [
    /^_ZNSt3__2(?:6threadC|7jthreadC|5async)|^(?:pthread|thrd)_create$/,
    "a thread cannot be started in the page",
  ],
  [
    /^getenv$|^_ZNSt3__26localeC[12]EPKc/,
    "the page has no environment variables, and only the C locale",
  ],
  [/^_ZSt17current_exception/, "exception_ptr does not work in the page"],
  [/^_ZNSt3__213basic_ostreamIc\w+lsEPKv$/, ADDRESS],
  [/printf$/, ADDRESS, inLiteral(/(?<!%)%[-\d]*p/)],
  [
    /^strftime$|^_ZNSt3__28put_time/,
    "strftime() lacks %k, %l and %P in the page",
    inLiteral(/%[-_0]?[klP]/),
  ],
  [/^trunc i64$/, LONG, inLine(/[(<](?:unsigned )?long(?: int)?[)>]/)],
  [/^_ZNSt3__214numeric_limitsI[lm]E/, LONG, inLine(/<\s*(?:(?:std::)?size_t|(?:unsigned )?long)/)],
  [PRINTS, LONG, ({ line, hasConstant }) => hasConstant && OTHER_SIZE.test(line)],
  [
    /^_ZNKSt3__212basic_string\w+\dr?find/,
    "on Linux an unsigned int cannot hold string::npos; use size_t",
    inLine(/\bunsigned(?: int)? \w+ *=/),
  ],
];

/** Macros whose use is a difference. */
const MACROS: readonly (readonly [name: RegExp, difference: string])[] = [
  [/\b(?:U?LONG_M(?:AX|IN)|SIZE_MAX)\b/, LONG],
  [/\bLDBL_\w+/, "long double has more digits here than on Linux"],
  [/\bEDOM\b/, "the functions of math.h do not set errno in the page"],
];

const VOID_MAIN_IN_C = "with gcc, void main ends with any exit code; write int main";
const VOID_MAIN_IN_CPP = "g++ refuses void main; write int main";
const HIDDEN_TYPE = "g++ refuses a member that has the name of its type";

/** clang's warnings about its extensions of C++ that g++ lacks. */
const EXTENSIONS =
  /\[-W(?:reorder-init-list|c99-designator|initializer-overrides|return-mismatch|gnu-folding-constant)\]/;

/** clang's warnings about what has no fixed result, or one that depends on the size of long. */
const WARNINGS =
  /\[-W(?:unsequenced|sizeof-array-argument|sizeof-pointer-\w+|format|format-in\w+-\w+|return-stack-address|uninitialized)\]|to '(?:unsigned )?long'.*\[-W(?:constant|literal)-conversion\]/;

/** Each as "file:line: what differs". `messages` are the compiler's. */
export function differencesIn(
  units: readonly Unit[],
  program: ReadonlyMap<string, IrFunction>,
  { files, sources, root = "" }: Project,
  messages: string,
): string[] {
  const codes = new Map([...files].map(([path, bytes]) => [path, codeOf(bytes).split("\n")]));
  const lineAt = ({ file, line }: SourceLine): string => codes.get(file)?.[line - 1] ?? "";
  const found = new Set<string>();
  const add = (difference: string, { file, line }: SourceLine): void => {
    found.add(`${root}${file}:${line}: ${difference}`);
  };

  const calls = [...CALLS, ...destructionOrder(program)];
  for (const { functions, strings } of units) {
    for (const { text, callee, args, place } of functions.flatMap(({ body }) => body)) {
      const name = callee || /trunc i64/.exec(text)?.[0];
      if (!name || !place || program.has(callee)) continue;
      const call = {
        line: lineAt(place),
        literal: args.map(({ value }) => strings.get(value)).find(Boolean) ?? "",
        hasConstant: args.some(({ value }) => /^\d+$/.test(value)),
      };
      for (const [pattern, difference, applies] of calls) {
        if (pattern.test(name) && (applies?.(call) ?? true)) add(difference, place);
      }
    }
  }
  for (const place of unorderedCalls(program)) {
    // Between braces, the order is from left to right everywhere.
    if (!/^[^(]*\{/.test(lineAt(place).slice(place.column - 1))) add(ORDER, place);
  }
  const isCpp = !isAllC(sources);
  const unused = sources.filter((path) => !units.some(({ source }) => source === path));
  for (const [file, lines] of codes) {
    if (unused.includes(file)) continue;
    const code = lines.join("\n");
    const addAt = (difference: string, at: number): void => {
      if (at >= 0) add(difference, { file, line: code.slice(0, at).split("\n").length });
    };
    for (const [name, difference] of MACROS) addAt(difference, code.search(name));
    addAt(isCpp ? VOID_MAIN_IN_CPP : VOID_MAIN_IN_C, code.search(VOID_MAIN));
    if (isCpp) for (const at of membersHidingTypes(code)) addAt(HIDDEN_TYPE, at);
  }
  if (isCpp)
    for (const [difference, place] of missingIncludes(units, program, codes))
      add(difference, place);

  const warnings = [...messages.matchAll(/^(.*:\d+):\d+: warning: (.*) \[.*/gm)].flatMap(
    ([whole, place, text]) => {
      if (isCpp && EXTENSIONS.test(whole)) return `${place}: ${text}, so g++ may refuse it`;
      const differs = WARNINGS.test(whole) && !isHarmlessFormat(whole);
      return differs ? `${place}: ${text}, so the result may be another on Linux` : [];
    },
  );
  return [...found, ...new Set(warnings)];
}

/** The making of a container of the program's own objects, if destructors print. */
function destructionOrder(program: ReadonlyMap<string, IrFunction>): Rule[] {
  // That of a class around such an object prints too.
  const destructors = [...program.values()].filter(
    ({ name, text }) =>
      /^_ZN\w+D2Ev$/.test(name) && /\n.*@(?:_ZNSt3__24coutE|printf|_ZN\d\w+D2Ev)/.test(text),
  );
  if (!destructors.some(({ text }) => /coutE|@printf/.test(text))) return [];
  const classes = destructors.map(({ name }) => name.slice("_ZN".length, -"D2Ev".length)).join("|");
  const container = new RegExp(`^_ZNSt3__2\\d(?:vector|map|set)I\\w*(?<!P)(?:${classes})\\w*C2`);
  return [[container, "with g++, this container destroys its items in another order"]];
}

/** Such as "%d" for a `long long`, "%s" for `&name`, or "100%\n", which give the same here as on Linux. */
function isHarmlessFormat(warning: string): boolean {
  const [, wanted, given = ""] =
    /specifies type (.*) but the argument has (.*)/.exec(warning) ?? [];
  if (!wanted) return /invalid conversion specifier '(?:\\x0a|[,;:!?)])'/.test(warning);
  if (given.includes("char (*)[")) return true;
  return (
    !/\*|double|float/.test(wanted + given) && (!wanted.includes("long") || given.includes("long"))
  );
}
