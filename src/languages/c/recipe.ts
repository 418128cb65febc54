// The flags and files that make a program behave as it does when g++ builds it on Linux.

import { MAX_MEMORY } from "../machine/traps.js";
import algorithms from "./support/algorithms.h?raw" with { type: "text" };
import checks from "./support/checks.c?raw" with { type: "text" };
import errno from "./support/errno.h?raw" with { type: "text" };
import exceptions from "./support/exceptions.cpp?raw" with { type: "text" };
import facets from "./support/facets.c?raw" with { type: "text" };
import library from "./support/library.cpp?raw" with { type: "text" };
import linux from "./support/linux.c?raw" with { type: "text" };
import news from "./support/news.c?raw" with { type: "text" };
import overlays from "./support/overlays.h?raw" with { type: "text" };
import runtime from "./support/runtime.h?raw" with { type: "text" };
import everything from "./support/stdc++.h?raw" with { type: "text" };
import trace from "./support/trace.c?raw" with { type: "text" };
import traceHeader from "./support/trace.h?raw" with { type: "text" };

export type Dialect = "c" | "c++";

/** Linux's 8 MB, and the library's reserve in checks.c. */
const STACK = 8 * 2 ** 20 + 65_536;

/** The folder that the compiler finds the user's files in. Messages are rid of it. */
export const PROJECT = "sample-run-project/";

/** overlays.h holds many small headers, each after a line with its name. */
const OVERLAYS = overlays
  .split(/^\/\/ FILE /m)
  .slice(1)
  .map((part) => [`support/include/${part.split("\n", 1)[0]}`, `// ${part}`]);

export const SUPPORT: Readonly<Record<string, string>> = {
  "support/runtime.h": runtime,
  "support/trace.h": traceHeader,
  "support/c.c": [news, checks, trace, linux].join(""),
  "support/c++.cpp": exceptions + library,
  "support/facets.c": facets,
  "support/tag.s": ".globl __cpp_exception\n.tagtype __cpp_exception i32\n__cpp_exception:\n",
  "support/include/errno.h": errno,
  "support/include/sample-run/algorithms.h": algorithms,
  "support/include/bits/stdc++.h": everything,
  ...Object.fromEntries(OVERLAYS),
  // Only the program's own code is checked, and for overflow only where Linux has more bits.
  "support/unchecked.txt": `
    src:*support/trace.h
    [{signed-integer-overflow,unsigned-integer-overflow,implicit-*-integer-truncation}]
    src:/usr/*
    type:*
    type:long=sanitize
    type:unsigned long=sanitize
    [{array-bounds,float-cast-overflow,shift-exponent,integer-divide-by-zero}]
    src:/usr/*`.replace(/^ +/gm, ""),
  // The file system under clang skips "..", so clang is made to resolve it first.
  "support/overlay.json": JSON.stringify({
    version: 0,
    "use-external-names": false,
    roots: [{ type: "directory-remap", name: `/${PROJECT}`, "external-contents": `/${PROJECT}` }],
  }),
};

const words = (...lines: string[]): string[] => lines.join(" ").split(" ");

export const COMMON_FLAGS = words(
  "-Os -isystem support/include -Qunused-arguments -ivfsoverlay support/overlay.json",
  "-D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_GETPID -D_WASI_EMULATED_PROCESS_CLOCKS",
);

/** From a source to its IR. */
export const SOURCE_FLAGS = words(
  "-S -emit-llvm -Xclang -disable-llvm-passes -gline-tables-only -fno-discard-value-names",
  `-fmacro-prefix-map=${PROJECT}= -Wno-unknown-warning-option`,
  // An autograder does not optimise, so a leak, an endless loop or an overflow must stay one.
  "-fno-builtin -fno-finite-loops -fno-optimize-sibling-calls -fwrapv -fno-strict-aliasing",
  "-Xclang -disable-lifetime-markers -Xclang -no-enable-noundef-analysis -ffp-contract=off",
  // The checks that end in support/checks.c.
  "-finstrument-function-entry-bare -fsanitize-ignorelist=support/unchecked.txt",
  "-fsanitize=null,integer-divide-by-zero,array-bounds,float-cast-overflow,shift-exponent",
  "-fsanitize=signed-integer-overflow,unsigned-integer-overflow,implicit-integer-truncation",
  "-fno-sanitize-recover=null -fno-sanitize-merge",
  "-Wuninitialized -Wno-error=return-type -Wno-error=parentheses -Wno-format-security",
);

export const TRACED_FLAGS = words(
  "-include support/trace.h -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
);

/** An unset variable must have some value, or the optimiser may drop all code that uses it. */
export const UNTRACED_FLAGS = words(
  "-ftrivial-auto-var-init=zero -ftrivial-auto-var-init-max-size=1024",
);

/** Without the headers that others bring along for old programs' sake, <iostream> takes half the time. */
export const LEAN_FLAGS = words("-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES");

/** Only a program that can catch needs to unwind. The older instructions run in every engine. */
export const CATCHING_FLAGS = words("-fwasm-exceptions -mllvm -wasm-use-legacy-eh=true -DCATCHES");

export const SUPPORT_FLAGS = [...LEAN_FLAGS, "-DIS_SUPPORT", "-fno-builtin"];

/** In a program's IR, any sign of what support/facets.c leaves out. */
const USES_FACETS =
  /@_Z\w*(?:St3__2\w*Iw[NE]|\dwc(?:in|out|err|log)E|money|time_(?:get|put)|8messages)/;

/** The files of SUPPORT that a program with this IR is linked with. */
export function supportFor(language: Dialect, catches: boolean, texts: string[]): string[] {
  const isPlain = !texts.some((text) => USES_FACETS.test(text));
  const more = language === "c" ? [] : ["c++.cpp", catches && "tag.s", isPlain && "facets.c"];
  return ["c.c", ...more].flatMap((name) => (name ? `support/${name}` : []));
}

/** With clang's errors that are only warnings to g++. */
export const LANGUAGE_FLAGS: Readonly<Record<Dialect, string[]>> = {
  c: words(
    "-x c -std=gnu17 -Wno-error=implicit-function-declaration -Wno-error=implicit-int",
    "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-return-mismatch",
  ),
  "c++": words(
    "-x c++ -std=gnu++20 -fwasm-exceptions -fno-strict-return -Wno-vla-cxx-extension -Wno-register",
    "-Wno-error=c++11-narrowing -Wno-error=non-pod-varargs -Wno-reserved-user-defined-literal",
    "-Wno-error=return-mismatch -D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
  ),
};

/** Programs that g++ takes by default, by the words of their first failure, and what mends it. */
export const SECOND_TRIES: Readonly<Record<Dialect, readonly [RegExp, string[]]>> = {
  // A function that was not declared is called with the wrong types.
  c: [
    /signature mismatch/,
    words("-include stdlib.h -include math.h -include time.h -include unistd.h"),
  ],
  // C++20 has no `cin >> pointer`, and new names that `using namespace std` brings in.
  "c++": [/istream.* and 'char \*'|is ambiguous/, ["-std=gnu++17"]],
};

/**
 * Each call of `name` goes to `__wrap_name` in support/, also from within the library. The linker
 * crashes unless something has asked for the true one too.
 */
const wrapping = (source: string): string[] =>
  [...new Set(source.match(/(?<=__wrap_)\w+/g))].map(
    (name) => `-Wl,--wrap=${name},--undefined=${name}`,
  );

const LINK = [
  ...words(
    // With the stack first in memory, an overflow runs off its start and traps.
    `-Wl,--stack-first,--fatal-warnings,--strip-all,--compress-relocations,-z,stack-size=${STACK},--max-memory=${MAX_MEMORY}`,
    "-lc-printscan-long-double -lwasi-emulated-signal -lwasi-emulated-getpid",
  ),
  ...wrapping(news + checks + trace + linux),
];

export const LINK_FLAGS: Readonly<Record<Dialect, string[]>> = {
  c: LINK,
  "c++": [...LINK, ...wrapping(exceptions + library)],
};
