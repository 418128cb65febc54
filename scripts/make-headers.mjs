// Asks the real g++ which header brings in which name, and writes src/languages/c/headers.json.
// It takes a few minutes: node scripts/make-headers.mjs

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";

/** A name is listed if one of these has it. It belongs to the first that does. */
const HOMES = `cstddef climits cfloat cstdint cassert cctype cerrno cstring ctime cstdio cstdlib
  limits utility cmath exception string stdexcept string_view iostream tuple array vector list deque stack
  queue set map unordered_set unordered_map bitset iterator numeric algorithm memory functional
  sstream fstream iomanip optional variant chrono thread random complex`.split(/\s+/);
/** These only bring names along. */
const OTHERS =
  `ios istream ostream locale clocale cstdarg cinttypes csignal cwctype typeinfo new regex
  filesystem forward_list valarray numbers initializer_list type_traits stddef.h limits.h float.h
  stdint.h assert.h ctype.h errno.h string.h time.h stdio.h stdlib.h math.h stdbool.h unistd.h`.split(
    /\s+/,
  );
const HEADERS = [...HOMES, ...OTHERS];

/** <iostream> has a `find` and a `copy` for streams only, so these are tried with real arguments. */
const CALLS = ["p, p", "p, p, 1", "p, p, p", "p, p, f"];

function gxx(flags, input) {
  const args = ["-x", "c++", "-std=gnu++17", "-w", ...flags.split(" "), "-"];
  return spawnSync("g++", args, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...process.env, LC_ALL: "C" },
  });
}

const namesIn = (text, pattern) => new Set(Array.from(text.matchAll(pattern), ([, name]) => name));

/** The lines that compile after this #include. */
function accepted(include, lines) {
  const { stderr } = gxx(
    "-fsyntax-only -fno-diagnostics-show-caret",
    [include, ...lines].join("\n"),
  );
  const refused = namesIn(stderr, /^<stdin>:(\d+):\d+: error/gm);
  return lines.map((_, index) => !refused.has(String(index + 2)));
}

const facts = new Map(
  HEADERS.map((header) => {
    const include = `#include <${header}>`;
    const text = gxx("-E -P", include).stdout;
    const words = [...namesIn(text, /\b([a-z]\w+)/g)];
    // The functions of a header such as <math.h> are not in std.
    const scope = header.endsWith(".h") ? "" : "std";
    const usable = accepted(
      include,
      words.map((word, n) => `namespace n${n} { using ${scope}::${word}; }`),
    );
    const global = scope
      ? accepted(
          include,
          words.map((word, n) => `namespace n${n} { using ::${word}; }`),
        )
      : [];
    const definition = /\b(?:class|struct)\s+([a-z]\w+)\s*(?:final\s*)?(?:\{|:(?!:))/g;
    return [
      header,
      {
        include,
        inStd: new Set(words.filter((_, n) => usable[n])),
        declared: new Set(words.filter((_, n) => usable[n] || global[n])),
        classes: namesIn(text, definition),
        templates: namesIn(text, />\s*(?:class|struct)\s+([a-z]\w+)\s*(?:\{|:(?!:))/g),
        macros: namesIn(
          gxx("-E -dM", include).stdout,
          /^#define ((?:[A-Z][A-Z\d_]+|assert|errno)\b)/gm,
        ),
      },
    ];
  }),
);

const all = (kind) => new Set(HOMES.flatMap((header) => [...facts.get(header)[kind]]));
const [classes, macros] = [all("classes"), all("macros")];
const algorithms = [...facts.get("algorithm").inStd].filter((name) => !classes.has(name));
const probes = algorithms.flatMap((name) => CALLS.map((args) => [name, `std::${name}(${args})`]));
for (const each of facts.values()) {
  const tried = probes.filter(([name]) => each.inStd.has(name));
  const lines = tried.map(
    ([, call], n) => `auto t${n}(int *p, bool f(int)) -> decltype(${call}, 0);`,
  );
  const works = accepted(each.include, lines);
  each.calls = tried.filter((_, n) => works[n]);
}

function brings(header, name) {
  const has = facts.get(header);
  if (macros.has(name)) return has.macros.has(name);
  // <iostream> declares stringstream, but only <sstream> has the class behind that name.
  const behind = [name, `basic_${name}`].find((each) => classes.has(each));
  if (behind && !has.classes.has(behind)) return false;
  const calls = (of) => of.calls.filter(([each]) => each === name).length;
  return has.declared.has(name) && calls(has) >= calls(facts.get("algorithm"));
}

/** Of the many macros, those that C or POSIX's math.h has. */
const WANTED =
  /^(?:M_|(?:U?(?:INT\d*|L?LONG|SHRT|CHAR)|SCHAR|SIZE|RAND)_(?:MAX|MIN|BIT)$|FLT_|L?DBL_|EXIT_|CLOCKS_|EOF|INFINITY|NAN|HUGE_VAL$|assert|errno)/;
const names = {};
for (const name of [...all("inStd"), ...[...macros].filter((each) => WANTED.test(each))].sort()) {
  const headers = HEADERS.filter((header) => brings(header, name));
  if (headers.length === 0) continue;
  // <algorithm> brings <array> and <functional> brings <algorithm>, so the order alone can mislead.
  const home = headers.find((header) => header === name) ?? headers[0];
  const key = [...new Set([home, ...headers])].join(" ");
  names[key] = names[key] ? `${names[key]} ${name}` : name;
}
const table = {
  compiler: spawnSync("g++", ["--version"], { encoding: "utf8" }).stdout.split("\n")[0],
  headers: HEADERS.join(" "),
  templates: [...all("templates")]
    .filter((name) => all("inStd").has(name))
    .sort()
    .join(" "),
  names,
};
writeFileSync(
  new URL("../src/languages/c/headers.json", import.meta.url),
  `${JSON.stringify(table, null, 2)}\n`,
);
