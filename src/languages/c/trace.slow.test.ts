// What a traced build tells of its lines, and what any build knows of g++.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { cli, folder, put } from "../../cli/cli.fixture.js";
import { runThrough } from "../../core/run/run.js";
import { buildProject, gatherProject } from "../../node/build.js";
import { hostOf } from "../../node/host.js";
import { compileWasi } from "../wasi/module.js";
import { wasiProgram } from "../wasi/program.js";
import build from "./builder.js";
import { pathOf } from "./cases.fixture.js";

vi.setConfig({ testTimeout: 300_000, hookTimeout: 300_000 });

const projectOf = (texts) => ({
  files: new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)])),
  sources: Object.keys(texts).filter((path) => !path.endsWith(".h")),
  isTraced: true,
});
const { language } = await gatherProject([pathOf("lines.cpp")]);
const built = (texts) => buildProject(language, projectOf(texts), () => {});
const run = async ({ bytes }, options = {}) =>
  runThrough(wasiProgram(await compileWasi(bytes)), options);

describe("lines", () => {
  const texts = Object.fromEntries(
    ["lines.cpp", "lib/banner.h"].map((path) => [path, readFileSync(pathOf(path), "utf8")]),
  );
  const at = (comment, file = "lines.cpp") => ({
    file,
    line: 1 + texts[file].split("\n").findIndex((line) => line.endsWith(`// ${comment}`)),
  });
  let program: Awaited<ReturnType<typeof built>>;
  beforeAll(async () => {
    program = await built(texts);
    put("lines.wasm", program.bytes);
  });

  test("each piece of output has the line that printed it", async () => {
    const pieces = [];
    await run(program, {
      argv: "./a print",
      onNews: (news) => "printing" in news && pieces.push([news.printing, ""]),
      onOutput(text) {
        pieces.at(-1)[1] += text;
      },
    });
    expect(pieces).toEqual([
      [at("banner", "lib/banner.h"), "==\n"],
      [at("first half"), "one "],
      [at("second half"), "5\n"],
      [at("printf"), "49999\n"],
      [at("destructor"), "gone\n"],
      [at("handler"), "caught\n"],
    ]);
  });

  test.each([
    ["outer", /timed out/, at("outer")],
    ["inner", /timed out/, at("inner")],
    ["flood", /endless output|timed out/, at("flood")],
    ["goto", /timed out/, at("goto")],
    ["no-loop", /timed out/, undefined],
    ["recursion", /stack overflow/, at("recursion")],
    ["index", /out of range/, at("index")],
  ])("%s is blamed on its line, if it has one", async (part, message, source) => {
    const sample = put(`${part}.txt`, `[[:argv ./a ${part}]]\n[[x]]\n`);
    const args = ["--program", "lines.wasm", "--timeout", "3", "--reporter", "json"];
    const { stdout } = await cli(["check", sample, ...args]);
    expect(stdout).toMatch(message);
    expect(/"source": ?"(.*?)"/.exec(stdout)?.[1]).toBe(source && `${source.file}:${source.line}`);
  });
});

test("a function of another file need not be declared, as with gcc", async () => {
  const program = await built({
    "main.c": "int main() { stars(3); }",
    "stars.c": "#include <stdio.h>\nvoid stars(int n) { while (n--) putchar('*'); }",
  });
  expect((await run(program)).transcript.output).toBe("***");
});

test("what the course's code prints is put down to the student's call of it", async () => {
  const project = projectOf({
    "main.c": "void say(void);\nint main() {\n  say();\n}",
    "course.c": '#include <stdio.h>\nvoid say(void) { puts("hi"); }',
  });
  const program = await buildProject(language, { ...project, provided: ["course.c"] }, () => {});
  const lines = [];
  await run(program, { onNews: (news) => news.printing && lines.push(news.printing) });
  expect(lines).toEqual([{ file: "main.c", line: 3 }]);
});

test("tmpfile() links in a program that opens no other file", async () => {
  const program = await built({
    "main.c": "#include <stdio.h>\nint main() { return !tmpfile(); }",
  });
  expect((await run(program)).transcript.ending).toBe(0);
});

test("two main()s are refused, also with other parameters", async () => {
  const { error } = await built({
    "a.c": "int main() {}",
    "b.c": "int main(int n, char **all) {}",
  });
  expect(error).toContain("a main() in each of a.c, b.c");
});

test("a misspelt function is named, with the line that calls it", async () => {
  const source = "struct Bank { void pay(int); };\nint main() {\n  Bank().pay(1);\n}";
  expect(await built({ "bank.cpp": source })).toEqual({
    error: expect.stringMatching(/^Bank::pay\(int\) is used but not defined/),
    messages: expect.stringMatching(/^bank\.cpp:3:10: error: Bank::pay/),
  });
});

test.runIf(tool("cpp"))("an #include is missed exactly where g++ misses it", async () => {
  const lines = [
    "#include <iostream>",
    "using namespace std;",
    "int reverse(int n) { return -n; } struct list { int size; }; const int INT_LIMIT = 1;",
    "int main() { int count = 0, a[2] = {}; string s = to_string(max(abs(rand()), count)); remove(s.c_str());",
    "  cout << reverse(s.find('a')) << isalpha('a') << stoi(s) << list().size << uint32_t(1);",
    "  cin.ignore(numeric_limits<streamsize>::max(), '\\n');",
    "  cout << M_PI;",
    "  cout << all_of(a, a + 2, ::isdigit);",
    "  unique_ptr<int> owned;",
    "  cout << INT_MAX;",
    "  cout << strlen(s.c_str());",
    "}",
  ];
  const path = join(folder, put("lacks.cpp", lines.join("\n")));
  const { stderr } = spawnSync("g++", ["-fsyntax-only", path], { encoding: "utf8" });
  const refused = new Set(stderr.match(/lacks\.cpp:\d+(?=:\d+: error)/g));
  const { differences } = await built({ "lacks.cpp": lines.join("\n") });
  expect(differences.map((each) => each.split(": ")[0])).toEqual([...refused]);
  expect(differences.join().match(/(?<=<)\w+/g)).toEqual(
    "limits cmath algorithm memory climits cstring".split(" "),
  );
});

test("a precompiled header changes nothing in the program", async () => {
  const idle = [];
  const host = {
    ...hostOf("c"),
    onProgress() {},
    remember: (_job, _inputs, make) => make(),
    whenIdle: (work) => idle.push(work),
  };
  const project = projectOf({
    "main.cpp":
      '// Lab 1\n#include "all.h"\n#include <cstdio>\nint main() { printf("%d", INT_MAX); }',
    "all.h": "#ifndef ALL\n#define ALL\n#include <climits>\n#endif\n",
  });
  const first = await build(project, host);
  await idle.pop()();
  const second = await build(project, host);
  expect(idle, "the second build found the header").toEqual([]);
  expect(second).toEqual(first);
  expect((await run(second)).transcript.output).toBe("2147483647");
});
