// The flags and files that make a program behave as it does when g++ builds it on Linux.

import { MAX_MEMORY } from "../machine/traps.js";
import clockType from "./support/clock_t.h?raw" with { type: "text" };
import linux from "./support/linux.c?raw" with { type: "text" };
import everything from "./support/stdc++.h?raw" with { type: "text" };
import time from "./support/time.h?raw" with { type: "text" };
import unistd from "./support/unistd.h?raw" with { type: "text" };
import wait from "./support/wait.h?raw" with { type: "text" };

export type Language = "c" | "c++";

/** Linux's 8 MB, and the library's reserve in linux.c. */
const STACK = 8 * 2 ** 20 + 65_536;

/** The folder that the compiler finds the user's files in. Messages are rid of it. */
export const PROJECT = "sample-run-project/";

export const SUPPORT: Readonly<Record<string, string>> = {
  "support/linux.c": linux,
  "support/include/time.h": time,
  "support/include/__typedef_clock_t.h": clockType,
  "support/include/unistd.h": unistd,
  "support/include/sys/wait.h": wait,
  "support/include/bits/stdc++.h": everything,
  // The file system under clang skips "..", so clang is made to resolve it first.
  "support/overlay.json": JSON.stringify({
    version: 0,
    "use-external-names": false,
    roots: [{ type: "directory-remap", name: `/${PROJECT}`, "external-contents": `/${PROJECT}` }],
  }),
};

const words = (...lines: string[]): string[] => lines.join(" ").split(" ");

export const COMMON_FLAGS = words("-Os -isystem support/include -Qunused-arguments");

export const SOURCE_FLAGS = words(
  `-fmacro-prefix-map=${PROJECT}= -Wno-unknown-warning-option`,
  // An autograder does not optimise, so a leak, an endless loop or an overflow must stay one.
  "-fno-builtin -fno-finite-loops -fno-optimize-sibling-calls -fwrapv -fno-strict-aliasing",
  // linux.c checks the stack, and for address 0, which is ordinary memory in WebAssembly.
  "-finstrument-function-entry-bare",
  "-fsanitize=null -fsanitize-minimal-runtime -fno-sanitize-recover=null",
  "-Wuninitialized -Wno-error=return-type -Wno-return-mismatch",
);

/** With clang's errors that are only warnings to g++. */
export const LANGUAGE_FLAGS: Readonly<Record<Language, string[]>> = {
  c: words(
    "-x c -std=gnu17 -Wno-error=implicit-function-declaration -Wno-error=implicit-int",
    "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types",
  ),
  "c++": words(
    "-x c++ -std=gnu++20 -fno-strict-return -Wno-vla-cxx-extension -Wno-register",
    "-Wno-error=c++11-narrowing -Wno-error=non-pod-varargs -Wno-reserved-user-defined-literal",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
  ),
};

/** Programs that g++ takes by default, by the words of their first failure, and what mends it. */
export const SECOND_TRIES: Readonly<Record<Language, readonly [RegExp, string[]]>> = {
  // A function that was not declared is called with the wrong types.
  c: [
    /signature mismatch/,
    words("-include stdlib.h -include math.h -include time.h -include unistd.h"),
  ],
  // C++20 has no `cin >> pointer`, and new names that `using namespace std` brings in.
  "c++": [/istream.* and 'char \*'|is ambiguous/, ["-std=gnu++17"]],
};

// With the stack first in memory, an overflow runs off its start and traps.
const LINK = "-Wl,--stack-first,--fatal-warnings,--wrap=fflush,--wrap=vfscanf,--wrap=free";

/** `main` finds, in an object file, the symbol of a main() that can be started. */
export const TOOLCHAINS = {
  clang: {
    main: /__main_(?:void|argc_argv)/,
    compile: words(
      "-fno-exceptions -ivfsoverlay support/overlay.json",
      "-D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_GETPID -D_WASI_EMULATED_PROCESS_CLOCKS",
    ),
    link: words(
      `${LINK},--wrap=sbrk,--wrap=clock_nanosleep,--strip-all`,
      `-Wl,-z,stack-size=${STACK},--max-memory=${MAX_MEMORY}`,
      "-lc-printscan-long-double -lwasi-emulated-signal -lwasi-emulated-getpid",
    ),
  },
};
