// Puts the linker's failure in a student's words, with the line where there is one.

import type { Refused } from "../language.js";
import type { IrFunction } from "./ir.js";

/** A last argument of a template that the library fills in, once the arguments within it are gone. */
const DEFAULT_ARGUMENT =
  /, std::__2::(?:allocator|char_traits|less|hash|equal_to|default_delete)<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*> ?(?=>)/g;

/** Spells the library's types as a program does: `string`, not `std::__2::basic_string<char, …>`. */
function asWritten(text: string): string {
  const shorter = text.replace(DEFAULT_ARGUMENT, "");
  if (shorter !== text) return asWritten(shorter);
  return text.replace(/std::__2::basic_(\w+)<char>/g, "$1").replaceAll("std::__2::", "");
}

/** `linkers` are the linker's messages, and `root` goes before a path. */
export function linkError(
  linkers: string,
  program: ReadonlyMap<string, IrFunction>,
  root: string,
): Refused {
  const messages = asWritten(linkers);
  const [, kind, symbol = ""] = /(undefined|duplicate) symbol: (.*)/.exec(messages) ?? [];
  if (!kind) return { error: "the program does not link", messages };
  const error =
    kind === "duplicate"
      ? `${symbol} is defined twice, perhaps in a header or in a source file that is included`
      : symbol.startsWith("vtable for")
        ? `a virtual function of ${symbol.slice("vtable for ".length)} is declared but not defined`
        : `${symbol} is used but not defined: check that its definition has the same spelling and parameters`;

  // In C++, a function's symbol holds the length and the text of each part of its name.
  const parts = symbol.replace(/[(<[].*/, "").split("::");
  const mangled = [...new Set(parts)].map((part) => part.length + part).join("");
  const place = [...program.values()]
    .flatMap(({ body }) => body)
    .find(
      ({ callee }) => !program.has(callee) && (callee === symbol || callee.includes(mangled)),
    )?.place;
  const marked = place && `${root}${place.file}:${place.line}:${place.column}: error: ${error}\n`;
  return { error, messages: marked ?? messages };
}
