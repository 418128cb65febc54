// What may pass in the page and fail with g++, as far as a program's text shows it.

import type { Files } from "../machine/folder.js";
import { codeOf, placeOf } from "./differences.js";
import { isAllC, isSource } from "./names.js";

const KEYWORD = /^(?:if|for|while|switch|return|catch|sizeof)$/;
const DEFINITION = /\b(\w+)\s*\([^(){};]*\)\s*(?:const\s*)?\{/g;
/** Their order shows in the output. */
const EFFECTS = "rand random cin cout getline getchar scanf fscanf fgets printf puts".split(" ");
const ORDER =
  "g++ works out these arguments from right to left, and the page from left to right; give each call a statement of its own";

/** A call of one of these that is not a member's, nor a variable's declaration. */
const calls = (names: string): RegExp =>
  new RegExp(String.raw`(?<![.\w]|->|(?<!std)::|\w(?<!return|else)>? +)(${names})\s*\(`, "g");

/** What the page's library brings along unasked, and the headers that have it with g++. */
const LEAKED: readonly (readonly [use: RegExp, headers: string])[] = [
  [
    calls("sqrt|pow|floor|ceil|round|fabs|fmod|sin|cos|tan|exp|log|log10"),
    "cmath math.h random complex valarray",
  ],
  [calls("strlen|strn?(?:cpy|cmp|cat)|strtok|strchr|strstr|memset|memcpy"), "cstring string.h"],
  [/\b((?:U?INT|U?L?LONG|SHRT|CHAR)_M(?:AX|IN))\b/g, "climits limits.h"],
  [
    calls("sort|reverse|find|count|transform|unique|m(?:ax|in)_element"),
    "algorithm functional regex",
  ],
  [/\b(vector)\s*</g, "vector random queue functional regex"],
  [/\b(array)\s*<\s*[\w:]+\s*,/g, "array functional regex"],
];

/** Each as "file:line: what is wrong". */
export function pitfallsIn(sources: Files, root: string): string[] {
  const codes = [...sources].map(([path, source]) => ({ path, code: codeOf(source) }));
  const functions = functionsIn(codes.map(({ code }) => code).join("\n"));
  const effects = withEffects(functions);
  const found = codes.flatMap(({ path, code }) => {
    const at = unorderedCall(code, effects);
    return at < 0 ? [] : `${placeOf(root + path, code, at)}: ${ORDER}`;
  });
  if (isAllC([...sources.keys()].filter(isSource))) return found;

  const text = [...sources.values()].map((source) => new TextDecoder().decode(source)).join("\n");
  const included = Array.from(
    text.matchAll(/^\s*#\s*include\s*[<"](.+?)[>"]/gm),
    ([, name]) => name,
  );
  for (const [use, names] of LEAKED) {
    const headers = [...names.split(" "), "bits/stdc++.h"];
    if (headers.some((header) => included.includes(header))) continue;
    const [first] = codes.flatMap(({ path, code }) => {
      const used = [...code.matchAll(use)].find(([, name = ""]) => !functions.has(name));
      return used
        ? `${placeOf(root + path, code, used.index)}: with g++, ${used[1]} needs #include <${headers[0]}>`
        : [];
    });
    if (first) found.push(first);
  }
  return found;
}

/** The words of each function, taken to reach as far as the next one. */
function functionsIn(code: string): Map<string, string[]> {
  const starts = [...code.matchAll(DEFINITION)].filter(([, name = ""]) => !KEYWORD.test(name));
  return new Map(
    starts.map(({ 1: name = "", index }, n) => [
      name,
      code.slice(index, starts[n + 1]?.index).match(/\w+/g) ?? [],
    ]),
  );
}

/** The names that read, print or draw a number, themselves or through another function. */
function withEffects(functions: ReadonlyMap<string, string[]>): Set<string> {
  const effects = new Set(EFFECTS);
  for (const effect of effects) {
    for (const [name, words] of functions) if (words.includes(effect)) effects.add(name);
  }
  return effects;
}

/** Where a call has such a call in each of two arguments, or -1. */
function unorderedCall(code: string, effects: ReadonlySet<string>): number {
  const open: { isCall: boolean; hasEffect: boolean; earlier: boolean }[] = [];
  for (const { 0: token, 1: name, index } of code.matchAll(/\b(\w+)\s*\(|[(){},]/g)) {
    const inner = open.at(-1);
    if (token === ",") {
      if (inner) inner.earlier ||= inner.hasEffect;
    } else if (token === ")" || token === "}") open.pop();
    else {
      if (name && effects.has(name)) {
        if (open.some(({ isCall, earlier }) => isCall && earlier)) return index;
        for (const each of open) each.hasEffect = true;
      }
      open.push({ isCall: !!name && !KEYWORD.test(name), hasEffect: false, earlier: false });
    }
  }
  return -1;
}
