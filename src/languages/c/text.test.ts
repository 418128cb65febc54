import { expect, test } from "vitest";
import { leadingIncludes } from "./text.js";

test.each([
  [
    "comments and blank lines",
    "/* Lab\n 1 */\n\n#include <map> // x\n#include<set>\nint n;",
    "map set",
  ],
  ["a byte-order mark and CRLF", "\ufeff#include <map>\r\n#include <set>\r\n", "map set"],
  [
    "a macro, which may change a header",
    "#include <map>\n#define NDEBUG\n#include <cassert>",
    "map",
  ],
  ["a header of the program, up to its code", '#include "own.h"\n#include <set>', "list"],
  ["a header of the program in angle brackets", "#include <map>\n#include <own.h>", "map"],
])("the includes to precompile, with %s", (_name, source, headers) => {
  const files = new Map([
    ["main.cpp", Buffer.from(source)],
    ["own.h", Buffer.from("#pragma once\n#include <list>\nint n;")],
  ]);
  expect(
    leadingIncludes("main.cpp", files)
      .match(/(?<=<)[^>]+/g)
      .join(" "),
  ).toBe(headers);
});
