import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { cli, folder, put, read } from "../../cli/cli.fixture.js";

mkdirSync(`${folder}/data`);
put("data/words.txt", "apple\n");
mkdirSync(`${folder}/data/kit/__pycache__`, { recursive: true });
put("data/kit/__init__.py", "from .box import unused");
put("data/kit/box.py", "def unused(): import turtle");
put("data/kit/__pycache__/box.cpython-311.pyc", "SECRET 0");
// Its name is that of a standard module, and it is saved as Notepad saves.
put(
  "queue.py",
  '\ufeff"""SECRET 1"""\r\ndef first():\r\n    "SECRET 2"\r\n    return open("words.txt").read()\r\n',
);
put(
  "game.py",
  'import queue  # SECRET 3\ndef later(): import kit\nname = input("Name: ")\nassert name\nprint(name, queue.first(), end="")',
);
const SAMPLE = put("game.txt", "Name: [[Ada]]\nAda apple\n");

test.runIf(tool("python"))(
  "a .py passes what python3 recorded, with a sibling and files",
  async () => {
    await cli([
      "record",
      "native.txt",
      "--files",
      "data",
      "--input",
      put("in", "Ada\n"),
      "--",
      tool("python"),
      `${folder}/game.py`,
    ]);
    expect(read("native.txt")).toBe(read(SAMPLE));
    const { code, stdout } = await cli([
      "check",
      "native.txt",
      "--files",
      "data",
      "--program",
      "game.py",
    ]);
    expect(code, stdout).toBe(0);
  },
);

test("build packs bytecode and data, keeps assert, and says that it hides little", async () => {
  const { stdout, stderr } = await cli(["build", "game.py", "--files", "data", "-o", "game.pyz"]);
  expect(stdout).toContain("hides little");
  expect(stderr).toMatch(/^warning: a page cannot import turtle: .*\n$/);
  const packed = unzipSync(readFileSync(`${folder}/game.pyz`));
  expect(Object.keys(packed).sort()).toEqual([
    "__main__.pyc",
    "__sample-run__.json",
    "game.pyc",
    "kit/",
    "kit/__init__.pyc",
    "kit/box.pyc",
    "queue.pyc",
    "words.txt",
  ]);
  expect(String(Buffer.concat(Object.values(packed)))).not.toContain("SECRET");

  const failing = put(
    "empty.txt",
    'Name: [[]]\nTraceback (most recent call last):\n  File "game.py", line 4, in <module>\nAssertionError\n[[:exit 1]]\n',
  );
  const checked = await cli(["check", SAMPLE, failing, "--program", "game.pyz"]);
  expect(checked.code, checked.stdout).toBe(0);

  // 3495, the number of Python 3.11
  packed["__main__.pyc"].set([0xa7, 0x0d]);
  const old = await cli(["play", put("old.pyz", zipSync(packed))]);
  expect([old.code, old.stderr]).toEqual([2, expect.stringMatching(/old.pyz: .*build it again/)]);
});

test("build warns of data with CRLF, and a second build starts no Python", async () => {
  mkdirSync(`${folder}/windows`);
  put("windows/words.txt", "apple\r\n");
  const args = ["build", "queue.py", "--files", "windows", "-o", "crlf.pyz"];
  expect((await cli(args)).stderr).toMatch(/^warning: words.txt has Windows line ends/);
  const built = readFileSync(`${folder}/crlf.pyz`);
  const again = spawnSync(
    process.execPath,
    [
      "--import",
      "data:text/javascript,delete WebAssembly.compile",
      resolve("dist/cli.js"),
      ...args,
    ],
    { cwd: folder },
  );
  expect(again.status, String(again.stderr)).toBe(0);
  expect(readFileSync(`${folder}/crlf.pyz`)).toEqual(built);
});

test.each([
  [
    ["build", put("bad.py", "x = 1\nif x\n"), "-o", "no.pyz"],
    "bad.py:2: SyntaxError: expected ':'",
  ],
  [["build", put("wide.py", Buffer.from("\ufeffx = 1", "utf16le")), "-o", "no.pyz"], "UTF-16"],
  [["build", "game.py", "data/words.txt", "-o", "no.pyz"], "--files"],
  [["build", "game.py", "-o", "queue.py"], "must end in .pyz"],
  [["play", put("damaged.pyz", "print(1)")], "damaged"],
  [
    [
      "play",
      put("outside.pyz", zipSync({ "__main__.py": new Uint8Array(), "../a": new Uint8Array() })),
    ],
    "leaves the folder",
  ],
])("%j is refused in one line", async (args, cause) => {
  const { code, stderr } = await cli(args);
  expect([code, stderr.split("\n")]).toEqual([2, [expect.stringContaining(cause), ""]]);
  expect(existsSync(`${folder}/no.pyz`)).toBe(false);
});
