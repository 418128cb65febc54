import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { MODULES } from "../languages/wasi/modules.fixture.js";
import { cli, folder, launch, put, read } from "./cli.fixture.js";

vi.setConfig({ testTimeout: 120_000 });

const mkdir = (name) => mkdirSync(join(folder, name), { recursive: true }) && name;
const build = (args, env) => launch(["build", "-o", "out.wasm", ...args], env).done;
const EXAMPLE = ["examples/todo.c", "examples/todo-files", "examples/todo.txt"].map((path) =>
  resolve(path),
);

test("the committed example is what its source builds to", async () => {
  const [source, files, transcript] = EXAMPLE;
  await cli(["build", source, "--files", files, "-o", "todo.wasm"]);
  const isCurrent = readFileSync(`${folder}/todo.wasm`).equals(readFileSync("examples/todo.wasm"));
  expect(isCurrent, "build examples/todo.c with --files examples/todo-files again").toBe(true);
  expect((await cli(["check", transcript, "--program", source, "--files", files])).code).toBe(0);
});

test("only what has changed is compiled again, and flags reach the compiler", async () => {
  mkdir("lab/headers");
  put("lab/headers/n.h", "#define N 1\n");
  // gcc lets a program call time() without declaring it.
  put("lab/main.c", "#include <n.h>\nint two(); int main() { time(0); return N + two() + MORE; }");
  put("lab/two.c", "int two() { long two = 2; return two; }");
  const args = ["lab/main.c", "lab/two.c", "-o", "lab.wasm", "--", "-Ilab/headers", "-DMORE=10"];
  const again = async () => {
    const { stderr } = await launch(["build", ...args], { XDG_CACHE_HOME: join(folder, "cache") })
      .done;
    const compiled = new Set(stderr.match(/(?<=Compiling )\S+/g));
    return [[...compiled], (await cli(["play", "lab.wasm"])).code];
  };
  expect(await again()).toEqual([["lab/main.c", "lab/two.c"], 13]);
  expect(await again()).toEqual([[], 13]);
  put("lab/two.c", "int two() { long two = 22; return two; }");
  expect(await again()).toEqual([["lab/two.c"], 33]);
});

test.each([
  ["typo.c", "int main() {\n  return x;\n}", /^typo\.c:2:10: error: .*'x'[\s\S]*does not compile/m],
  ["part.c", "int f() { return 1; }", /has no main\(\)/],
  [
    "half.c",
    "int f(void); int main() { return f(); }",
    /^half\.c:1:34: error: f is used but not defined/m,
  ],
  ["notes.txt", "", /notes\.txt: not a source file \(\.cpp, \.c,/],
  ["cut.wasm", MODULES.echo.slice(0, 50), /cut\.wasm: damaged/],
])("%s is refused, and the old output stays", async (name, content, message) => {
  put("out.wasm", "old");
  const { code, stderr } = await build([put(name, content)], { PATH: "" });
  expect(stderr).toMatch(message);
  expect([code, read("out.wasm")]).toEqual([2, "old"]);
});

test("a folder that is too large, or has a link that leaves it, is refused", async () => {
  const source = put("fine.c", "int main() {}");
  truncateSync(join(folder, put(`${mkdir("big")}/zeros`, "")), 33 * 2 ** 20);
  symlinkSync(join(folder, source), join(folder, mkdir("linked"), "source"));
  for (const [files, message] of [
    ["big", "big/zeros: the program's files are larger than the limit of 32 MB"],
    ["linked", "linked/source: this link leaves the folder"],
    ["absent", "absent: no such file or directory"],
  ]) {
    expect((await cli(["build", source, "-o", "never.wasm", "--files", files])).stderr).toContain(
      message,
    );
  }
  expect(existsSync(join(folder, "never.wasm"))).toBe(false);
  expect((await cli(["build", source, "-o", source])).stderr).toContain("must end in .wasm");
});

test("--files takes the place of a module's own folder, which is never written to", async () => {
  put(`${mkdir("other")}/home.txt`, "Rest\n");
  const args = [resolve("examples/todo.wasm"), "--files", "other", "--argv", "./todo home.txt"];
  expect((await cli(["play", ...args], "More\n\n")).stdout).toMatch(/^ 1\. Rest\n.*: 2\n$/);
  expect(read("other/home.txt")).toBe("Rest\n");
});

test("serve --program leads to the terminal, and builds a changed source again", async () => {
  const source = put("my lab.c", "int main() { return 4; }");
  const { child, done } = launch(["serve", "--program", source, "--port", "0"]);
  try {
    const url = /http:\S+/.exec(await once(child.stdout, "data"))[0];
    const page = new URL((await fetch(url)).url);
    expect(page.pathname).toBe("/embed.html");
    const module = new URL(page.searchParams.get("program"), page).href;
    expect((await cli(["play", module])).code).toBe(4);
    put(source, "int main() { return x; }");
    expect((await fetch(module)).status).toBe(500);
    expect((await fetch(new URL(source, url))).status).toBe(404);
  } finally {
    child.kill();
    await done;
  }
});

test("without the compiler, one line says what to install", () => {
  cpSync("dist", join(folder, "alone"), { recursive: true });
  put("alone/package.json", '{ "type": "module" }');
  const args = ["alone/cli.js", "play", put("fine.c", "int main() {}")];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    encoding: "utf8",
    env: {},
  });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^.*npm install .*@yowasp\/clang\n$/),
  ]);
});
