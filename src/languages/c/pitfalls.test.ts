import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { pitfallsIn } from "./pitfalls.js";

const pitfalls = (text, name = "a.cpp") =>
  pitfallsIn(new Map([[name, new TextEncoder().encode(text)]]), "lab/");
const ASK = 'int read() { int n; scanf("%d", &n); return n; }\nint ask() { return read(); }\n';

test.each([
  'printf("%d %d", rand() % 6 + 1, (rand() % 6) + 1);',
  "area(ask(), 2, abs(ask()));",
  "Point p(in.ask(), in.ask());",
])("%s depends on the order of its arguments", (code) => {
  expect(pitfalls(`${ASK}int main() { ${code} }`, "a.c")).toEqual([
    expect.stringMatching(/^lab\/a\.c:3: g\+\+ works out these arguments from right to left/),
  ]);
});

test.each([
  'printf("%d %d", rand() + rand(), twice(2));',
  "area(twice(1), twice(2));",
  "int a = ask(), b = ask(), both[] = {ask(), ask()};",
  "add({ask(), ask()}); while (ask(), ask()) {}",
  'puts("f(rand(), rand())"); // f(rand(), rand())',
])("%s does not", (code) => {
  expect(pitfalls(`int twice(int n) { return 2 * n; }\n${ASK}int main() { ${code} }`)).toEqual([]);
});

test.runIf(tool("cpp")).each([
  ["", "return 2 * sqrt(16.0);", "sqrt needs #include <cmath>"],
  ["", 'return std::strlen("a");', "strlen needs #include <cstring>"],
  ["", "return INT_MAX;", "INT_MAX needs #include <climits>"],
  ["", "int a[2]; sort(a, a + 2);", "sort needs #include <algorithm>"],
  ["", "vector<int> all;", "vector needs #include <vector>"],
  ["#include <random>", "vector<int> count(2); return sqrt(16.0);"],
  ["#include <math.h>", "return pow(2, 3);"],
  ["void sort(int all[]) {}", 'int a[2]; int round(1); sort(a); return string("a").find("b");'],
])("with %j, %j lacks a header as g++ says", (head, body, warning) => {
  const input = `#include <iostream>\nusing namespace std;\n${head}\nint main() { ${body} }`;
  const { status } = spawnSync(tool("cpp"), ["-fsyntax-only", "-xc++", "-"], { input });
  expect([status === 0, pitfalls(input)]).toEqual(
    warning ? [false, [`lab/a.cpp:4: with g++, ${warning}`]] : [true, []],
  );
});
